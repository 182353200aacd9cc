"""A study's tagged lines and dictionary, made ready for learning."""

from collections.abc import Mapping

import numpy as np

from pdevdb.classify.features import Examples
from pdevdb.classify.learning import Entry
from pdevdb.classify.lines import Description, Tagged, descriptions
from pdevdb.classify.vectors import fill_cache, line_vectors
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder


def read_entries(db: Database, tagged: Mapping[str, list[Tagged]], encoder: Encoder | None) -> dict[str, Entry]:
    described = descriptions(db)
    groups = [(rows, described.get(lemma, [])) for lemma, rows in tagged.items()]
    lines = [row.line for group in groups for rows in group for row in rows]
    if encoder:
        fill_cache(db, encoder, lines)
    everything = Examples.of(lines, line_vectors(db, encoder, lines))
    entries, first = {}, 0
    for lemma, (rows, dictionary) in zip(tagged, groups, strict=True):
        entries[lemma] = _entry(rows, dictionary, everything.take(np.arange(len(rows) + len(dictionary)) + first))
        first += len(rows) + len(dictionary)
    return entries


def _entry(rows: list[Tagged], dictionary: list[Description], examples: Examples) -> Entry:
    ids = [row.pattern_id for row in rows] + [description.pattern_id for description in dictionary]
    patterns, tags = np.unique(np.array(ids, object), return_inverse=True)
    own, others = np.split(np.arange(len(ids)), [len(rows)])
    is_example = np.array([description.is_example for description in dictionary], bool)
    return Entry(list(patterns), examples.take(own), tags[own], examples.take(others), tags[others], is_example)
