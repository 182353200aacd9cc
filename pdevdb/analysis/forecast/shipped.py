"""The model that ships with pdevdb, and its recipe: `python -m pdevdb.analysis.forecast.shipped STUDY.duckdb`.

The study is WSsim-2 with WordNet's verbs, as `pdevdb fetch wssim` downloads them.
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from pdevdb.analysis.forecast.model import Model, fit
from pdevdb.analysis.forecast.pairs import TERMS, Pairs
from pdevdb.analysis.forecast.stages import NO_ENCODER, identity_in_use, refresh_terms
from pdevdb.store import Database
from pdevdb.text.encoder import SMALL_ENCODER

FILE = Path(__file__).with_name("shipped.json")
_PARTS = ("weights", "centres", "ceilings")
CREDIT = (
    "WSsim-2, the graded sense ratings of Erk, McCarthy and Gaylord and their annotators, and Princeton's WordNet 3.0"
)


def shipped_model(identity: str) -> Model | None:
    """Return the weights for an encoder's identity, or for none. Other vectors' cosines have another scale."""
    found = _stored()["models"].get(identity)
    if not found:
        return None
    arrays = [np.array([found[part][term] for term in TERMS]) for part in _PARTS]
    return Model(found["intercept"], *arrays)


def shipped_lemmas() -> set[str]:
    """Return the lemmas that it was fitted to, and on which it is therefore never scored."""
    return set(_stored()["lemmas"])


def recipe(db: Database, encoders: Iterable[str] = (NO_ENCODER, SMALL_ENCODER)) -> dict[str, Any]:
    """Return what the shipped file holds."""
    models = {}
    for encoder in encoders:
        refresh_terms(db, encoder)
        pairs = Pairs.read(db)
        model = fit(pairs)
        by_term = {part: dict(zip(TERMS, getattr(model, part).round(4) + 0, strict=True)) for part in _PARTS}
        models[identity_in_use(db)] = {"intercept": round(model.intercept, 4), **by_term}
    return {"fitted_to": CREDIT, "lemmas": pairs.rated_lemmas, "models": models}


def _stored() -> Any:
    return json.loads(FILE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    with Database(Path(sys.argv[1])) as study:
        FILE.write_text(json.dumps(recipe(study), indent=2) + "\n", encoding="utf-8")
