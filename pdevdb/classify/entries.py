"""A study's lines and dictionary, made ready for learning."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from pdevdb.classify.features import Examples
from pdevdb.classify.learning import Dictionary
from pdevdb.classify.lines import Line, descriptions
from pdevdb.classify.vectors import fill_cache, line_vectors
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder

_LEMMAS_AT_ONCE = 50  # One query serves them all, and only their vectors are in memory.


def read_entries(
    db: Database, lines: Mapping[str, Sequence[Line]], encoder: Encoder | None
) -> Iterator[tuple[str, Examples, Dictionary]]:
    """Yield each lemma with its lines and its dictionary. Lines that are not in the cache are encoded and added."""
    described = descriptions(db, list(lines))
    wanted = {lemma: [*lines[lemma], *(row.line for row in described[lemma])] for lemma in lines}
    if encoder and wanted:
        fill_cache(db, encoder, [line for own in wanted.values() for line in own])
    lemmas = iter(lines)
    for batch in iter(lambda: list(islice(lemmas, _LEMMAS_AT_ONCE)), []):
        vectors = line_vectors(db, encoder, [line for lemma in batch for line in wanted[lemma]])
        ends = np.cumsum([len(wanted[lemma]) for lemma in batch])
        for lemma, own_vectors in zip(batch, np.split(vectors, ends[:-1]), strict=True):
            examples = Examples.of(wanted[lemma], own_vectors)
            of_lines, of_dictionary = np.split(np.arange(len(own_vectors)), [len(lines[lemma])])
            pattern_ids = np.array([row.pattern_id for row in described[lemma]], object)
            is_example = np.array([row.is_example for row in described[lemma]], bool)
            yield lemma, examples.take(of_lines), Dictionary(examples.take(of_dictionary), pattern_ids, is_example)
