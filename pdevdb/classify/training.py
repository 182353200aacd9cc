"""Train on all tagged lines, and keep the classifiers in the study's tables."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np

from pdevdb.classify.entries import read_entries
from pdevdb.classify.features import VECTOR_SHARES, Space
from pdevdb.classify.learning import Classifier, Trained, learn
from pdevdb.classify.lines import Tagged, tagged_lines
from pdevdb.classify.models import describe_model, tagging_encoder
from pdevdb.store import Database

Columns: TypeAlias = dict[str, Any]
Tables: TypeAlias = dict[str, Columns]

# DuckDB writes a large insert straight to the file, and small ones to its log as well.
_LEMMAS_AT_ONCE = 200


def compute(db: Database, *, model: str, encoder: str, **_: object) -> str:
    """Learn the lemmas that are due. The paper's whole model is the view pattern_collocate and the thesaurus."""
    if model != "paper":
        tagged = tagged_lines(db, "due_lemma")
        learnt = _learn_each(db, tagged, encoder)
        for batch in iter(lambda: dict(islice(learnt, _LEMMAS_AT_ONCE)), {}):
            _store(db, {lemma: _tables(trained, tagged[lemma]) for lemma, trained in batch.items()})
            _store_features(db, {lemma: trained.classifier for lemma, trained in batch.items()})
    return f"Model: {describe_model(db, model, encoder)}."


def _learn_each(db: Database, tagged: dict[str, list[Tagged]], encoder: str) -> Iterator[tuple[str, Trained]]:
    lines = {lemma: [row.line for row in rows] for lemma, rows in tagged.items()}
    for lemma, examples, dictionary in read_entries(db, lines, tagging_encoder(encoder) if encoder else None):
        tags = np.array([row.pattern_id for row in tagged[lemma]], object)
        yield lemma, learn(examples, tags, dictionary)


def _store(db: Database, lemmas: dict[str, Tables]) -> None:
    for table in next(iter(lemmas.values())):
        db.insert(table, _joined({lemma: tables[table] for lemma, tables in lemmas.items()}))


def _store_features(db: Database, classifiers: dict[str, Classifier]) -> None:
    """Let SQL make each feature's list of weights from a column for each pattern: Python's lists take a gigabyte."""
    spaces = {lemma: classifier.space for lemma, classifier in classifiers.items()}
    columns = _joined({lemma: {"feature": s.features, "n_lines": s.n_lines_with} for lemma, s in spaces.items()})
    blocks = [classifier.weights[classifier.space.centre.size :].T for classifier in classifiers.values()]
    widths, sizes = np.array([block.shape for block in blocks]).T
    weights = np.zeros((widths.max(), sizes.sum()), np.float32)
    for block, width, size, end in zip(blocks, widths, sizes, sizes.cumsum(), strict=True):
        weights[:width, end - size : end] = block
    columns["width"] = np.repeat(widths, sizes)
    with db.registered("learnt", columns | {f"weight_{n}": column for n, column in enumerate(weights)}):
        db.execute("""
            INSERT INTO detail.classifier_feature
            SELECT lemma, feature, n_lines, padded[:width] FROM (SELECT *, [*COLUMNS('weight_')] AS padded FROM learnt)
        """)


def _joined(lemmas: dict[str, Columns]) -> Columns:
    """Return the lemmas' rows, one after another, with a column for the lemma."""
    parts = list(lemmas.values())
    columns: Columns = {}
    for name in parts[0]:
        pieces = [part[name] for part in parts]
        is_array = isinstance(pieces[0], np.ndarray)
        columns[name] = np.concatenate(pieces) if is_array else list(chain.from_iterable(pieces))
    n_rows = [len(piece) for piece in pieces]
    return {"lemma": np.repeat(np.array(list(lemmas), object), n_rows), **columns}


def _tables(trained: Trained, rows: list[Tagged]) -> Tables:
    classifier, held_out, tag_confidence = trained
    centre = classifier.space.centre
    predicted = [classifier.patterns[best] if chance else None for best, _, chance in zip(*held_out, strict=True)]
    return {
        "detail.classifier_lemma": {"centre": [centre.ravel().tolist()]},
        "detail.classifier_pattern": {
            "pattern_id": classifier.patterns,
            "position": np.arange(len(classifier.patterns)) + 1,
            "n_lines": classifier.n_lines,
            "bias": classifier.bias,
            "vector_weights": classifier.weights[: centre.size].T.tolist(),
        },
        "detail.held_out_prediction": {
            "kwic_id": [row.kwic_id for row in rows],
            "predicted_pattern": predicted,
            "confidence": held_out.confidence,
            "tag_confidence": tag_confidence,
            "safe_precision": classifier.safe_precision(held_out.confidence),
        },
    }


def stored_classifier(db: Database, lemma: str) -> Classifier:
    centre = np.array(db.value("SELECT centre FROM detail.classifier_lemma WHERE lemma = ?", lemma), np.float32)
    patterns = db.arrays("FROM detail.classifier_pattern WHERE lemma = ? ORDER BY position", lemma)
    features = db.arrays("FROM detail.classifier_feature WHERE lemma = ?", lemma)
    curve = db.arrays(
        "SELECT confidence, safe_precision FROM detail.held_out_prediction WHERE lemma = ? ORDER BY ALL", lemma
    )
    space = Space(
        centre.reshape(len(VECTOR_SHARES), centre.size // len(VECTOR_SHARES)),
        list(features["feature"]),
        features["n_lines"],
        patterns["n_lines"].sum(),
    )
    weights = np.vstack([np.array(list(patterns["vector_weights"])).T, np.array(list(features["weights"]))])
    return Classifier(
        list(patterns["pattern_id"]), patterns["n_lines"], space, weights, patterns["bias"], *curve.values()
    )
