"""Train on all tagged lines, and keep the classifiers in the study's tables."""

from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from pdevdb.classify.entries import read_entries
from pdevdb.classify.features import VECTOR_SHARES, Space
from pdevdb.classify.learning import Classifier, Trained, learn
from pdevdb.classify.lines import Tagged, tagged_lines
from pdevdb.classify.stages import describe_model
from pdevdb.nlp.encoder import Encoder
from pdevdb.store import Database

Tables: TypeAlias = dict[str, dict[str, Any]]

# DuckDB writes a large insert straight to the file, and small ones to its log as well.
_LEMMAS_AT_ONCE = 200


def compute(db: Database, *, model: str, encoder: str, **_: object) -> str:
    tagged = tagged_lines(db)
    if model != "paper":  # whose whole model is the view pattern_collocate and the thesaurus
        learnt = list(learn(read_entries(db, tagged, Encoder(encoder) if encoder else None)).items())
        for start in range(0, len(learnt), _LEMMAS_AT_ONCE):
            batch = learnt[start : start + _LEMMAS_AT_ONCE]
            _store(db, {lemma: _tables(trained, tagged[lemma]) for lemma, trained in batch})
    return f"Model: {describe_model(db, model, encoder)}."


def _store(db: Database, lemmas: dict[str, Tables]) -> None:
    for table, example in next(iter(lemmas.values())).items():
        parts = [tables[table] for tables in lemmas.values()]
        columns = {name: _joined([part[name] for part in parts]) for name in example}
        sizes = [len(part[next(iter(example))]) for part in parts]
        db.insert(table, {"lemma": np.repeat(np.array(list(lemmas), object), sizes), **columns})


def _joined(parts: list[Any]) -> Any:
    return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else list(chain.from_iterable(parts))


def _tables(trained: Trained, rows: list[Tagged]) -> Tables:
    classifier, held_out, tag_confidence = trained
    space, width = classifier.space, classifier.space.centre.size
    return {
        "classifier_lemma": {"centre": [space.centre.ravel().tolist()]},
        "classifier_pattern": {
            "pattern_id": classifier.patterns,
            "position": np.arange(len(classifier.patterns)) + 1,
            "n_lines": classifier.n_lines,
            "bias": classifier.bias,
            "vector_weights": classifier.weights[:width].T.tolist(),
        },
        "classifier_feature": {
            "feature": space.features,
            "n_lines": space.n_lines_with,
            "weights": classifier.weights[width:].tolist(),
        },
        "held_out_prediction": {
            "kwic_id": [row.kwic_id for row in rows],
            "predicted_pattern": [classifier.patterns[i] if p else None for i, _, p in zip(*held_out, strict=True)],
            "confidence": held_out.confidence,
            "tag_confidence": tag_confidence,
            "safe_precision": classifier.safe_precision(held_out.confidence),
        },
    }


def stored_classifier(db: Database, lemma: str) -> Classifier:
    centre = np.array(db.value("SELECT centre FROM classifier_lemma WHERE lemma = ?", lemma), np.float32)
    patterns = db.arrays("FROM classifier_pattern WHERE lemma = ? ORDER BY position", lemma)
    features = db.arrays("FROM classifier_feature WHERE lemma = ?", lemma)
    curve = db.arrays("SELECT confidence, safe_precision FROM held_out_prediction WHERE lemma = ? ORDER BY ALL", lemma)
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
