"""The stage that gives semlabels their vectors."""

from collections.abc import Mapping
from functools import partial
from operator import call
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pdevdb.distances import Run
from pdevdb.distances.embeddings import DIMENSIONS, MIN_COUNT
from pdevdb.distances.training import Trained, train
from pdevdb.distances.vector_file import read_vectors
from pdevdb.errors import PdevdbError
from pdevdb.language import language_of
from pdevdb.store import Database


def compute(db: Database, *, embedding: str, seed: int, file: str, file_stamp: str, run: Run = call) -> str | None:
    is_type = dict(db.execute("SELECT label, bool_or(kind = 'type') FROM slot_label GROUP BY label").fetchall())
    if not is_type:
        return "There are no distances, because the study has no pattern definitions."
    if file:
        given = read_vectors(Path(file), is_type.keys())
        if not _store(db, {label: vector for label, vector in given.items() if label in is_type}):
            raise PdevdbError(
                f"{file}: it has vectors for fewer than two of the dictionary's semlabels",
                f"Its words must be written as semlabels are, such as {min(is_type)!r}.",
            )
        return None

    language = language_of(db)
    aliases = dict(db.execute("SELECT alias, label FROM label_alias").fetchall())
    trained: Trained = run(partial(train, training_texts(db), is_type, aliases, language, embedding, seed))
    if _store(db, trained.vectors):
        word_forms = f"The vectors are of word forms: there is no lemmatiser for {language!r}."
        return None if trained.is_lemmatised else word_forms
    return (
        f"There are no distances, because the dictionary is too small to train vectors on: {trained.n_words} of its "
        f"words occur {MIN_COUNT} times or more, and it takes over {DIMENSIONS}, two of them "
        "semlabels. Load more entries, rated or not, or give --vectors FILE."
    )


def training_texts(db: Database) -> list[str]:
    texts = db.sql("SELECT unnest([definition, implicature]) AS text FROM pattern").filter("text IS NOT NULL")
    return [text for (text,) in texts.order("text").fetchall()]


def _store(db: Database, vectors: Mapping[str, ArrayLike]) -> bool:
    """Store the vectors at length 1, if there are enough to measure a distance."""
    lengths = {label: float(np.linalg.norm(vectors[label])) for label in sorted(vectors)}
    units = {label: np.asarray(vectors[label]) / length for label, length in lengths.items() if length > 1e-9}
    if len(units) > 1:
        db.insert("semlabel_vector", {"label": units.keys(), "vector": [unit.tolist() for unit in units.values()]})
    return len(units) > 1
