"""Train on all tagged lines, and keep the classifiers in the study's tables."""

import numpy as np

from pdevdb.classify.entries import read_entries
from pdevdb.classify.features import VECTOR_SHARES, Space
from pdevdb.classify.learning import Classifier, Trained, learn
from pdevdb.classify.lines import Tagged, tagged_lines
from pdevdb.classify.stages import describe_model
from pdevdb.nlp.encoder import Encoder
from pdevdb.store import Database


def compute(db: Database, *, model: str, encoder: str, **_: object) -> str:
    tagged = tagged_lines(db)
    if model != "paper":  # whose whole model is the view pattern_collocate and the thesaurus
        for lemma, trained in learn(read_entries(db, tagged, Encoder(encoder) if encoder else None)).items():
            _store(db, lemma, trained, tagged[lemma])
    return f"Model: {describe_model(db, model, encoder)}."


def _store(db: Database, lemma: str, trained: Trained, rows: list[Tagged]) -> None:
    classifier, held_out, tag_confidence = trained
    space, width = classifier.space, classifier.space.centre.size
    tables = {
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
    for table, columns in tables.items():
        with db.registered("trained", columns):
            db.execute(f"INSERT INTO {table} BY NAME SELECT ? AS lemma, * FROM trained", lemma)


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
