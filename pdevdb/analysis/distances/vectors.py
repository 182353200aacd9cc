"""The stage that gives semlabels their vectors."""

import re
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pdevdb.analysis.distances.vector_file import read_vectors
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import counted, listed
from pdevdb.store import Database
from pdevdb.store.language import language_of
from pdevdb.text.training import lemmas_of, train_vectors
from pdevdb.text.training.embeddings import DIMENSIONS, MIN_COUNT


def compute(db: Database, *, embedding: str, seed: int, file: str, file_stamp: str) -> str | None:
    is_type = dict(db.execute("SELECT label, bool_or(kind = 'type') FROM slot_label GROUP BY label").fetchall())
    if not is_type:
        return "There are no distances, because the study has no pattern definitions."
    if file:
        return _read(db, Path(file), sorted(is_type))
    return _train(db, is_type, embedding, seed)


def _read(db: Database, path: Path, labels: list[str]) -> str | None:
    """Store the file's vectors. A label of several words that it lacks gets the mean of theirs, if it has them all."""
    words_of = {label: re.split("[_ -]", label) for label in labels}
    given = read_vectors(path, {*labels, *chain.from_iterable(words_of.values())})
    vectors: dict[str, ArrayLike] = {}
    for label, words in words_of.items():
        if label in given:
            vectors[label] = given[label]
        elif all(word in given for word in words):
            vectors[label] = np.mean([given[word] for word in words], axis=0)
    if not _store(db, vectors):
        raise PdevdbError(
            f"{path}: it has vectors for fewer than two of the dictionary's semlabels",
            f"Its words must be written as semlabels are, such as {labels[0]!r}.",
        )
    missing = db.value("SELECT list(DISTINCT label ORDER BY label) FROM detail.semlabel WHERE NOT has_vector")
    if not missing:
        return None
    return (
        f"{path.name} has no vector for {len(missing):,} of {counted(len(labels), 'semlabel')}: "
        f"{listed(missing, most=5)}. The mean distance stands in for theirs."
    )


def _train(db: Database, is_type: dict[str, bool], embedding: str, seed: int) -> str | None:
    language = language_of(db)
    aliases = dict(db.execute("SELECT alias, label FROM label_alias").fetchall())
    words, trained = train_vectors(training_texts(db), aliases, language, embedding, seed)
    # A semantic type stands in the corpus as it is, and any other semlabel as its lemma.
    lemmas = lemmas_of([label for label in is_type if not is_type[label]], language)
    vector_of = {} if trained is None else dict(zip(words, trained, strict=True))
    word_of = {label: label for label in is_type} | (lemmas or {})
    if _store(db, {label: vector_of[word] for label, word in word_of.items() if word in vector_of}):
        return f"The vectors are of word forms: there is no lemmatiser for {language!r}." if lemmas is None else None
    return (
        f"There are no distances, because the dictionary is too small to train vectors on: {len(words)} of its "
        f"words occur {MIN_COUNT} times or more, and it takes over {DIMENSIONS}, two of them "
        "semlabels. Load more entries, rated or not, or give --vectors FILE."
    )


def training_texts(db: Database) -> tuple[str, ...]:
    texts = "SELECT unnest([definition, implicature]) AS text FROM pattern"
    return tuple(db.arrays(f"FROM ({texts}) WHERE text IS NOT NULL ORDER BY text")["text"])


def _store(db: Database, vectors: Mapping[str, ArrayLike]) -> bool:
    """Store the vectors at length 1, if there are enough to measure a distance."""
    labels = np.array(sorted(vectors), object)
    rows = np.array([vectors[label] for label in labels], float, ndmin=2)
    lengths = np.linalg.norm(rows, axis=1)
    kept = lengths > 1e-9
    if kept.sum() < 2:
        return False
    columns = np.ascontiguousarray(rows[kept].T / lengths[kept])  # far quicker to hand over than a list for each label
    dimensions = {f"d{n}": column for n, column in enumerate(columns)}
    with db.registered("unit", {"label": labels[kept], **dimensions}):
        db.execute("INSERT INTO detail.semlabel_vector SELECT label, list_value(*COLUMNS('^d')) FROM unit")
    return True
