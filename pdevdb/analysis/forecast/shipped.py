"""The model that ships with pdevdb, and its recipe: `python -m pdevdb.analysis.forecast.shipped STUDY.duckdb`.

The study is WSsim-2 with WordNet's verbs, as `pdevdb fetch wssim` downloads them.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from pdevdb.analysis.forecast.model import Model, fit
from pdevdb.analysis.forecast.pairs import TERMS, Pairs
from pdevdb.analysis.forecast.stages import NO_ENCODER, refresh_predictors
from pdevdb.store import Database
from pdevdb.text.encoder import DEFAULT_ENCODER

_ENCODER = Path(DEFAULT_ENCODER).name
FILE = Path(__file__).with_name("shipped.json")
CREDIT = (
    "WSsim-2, the graded sense ratings of Erk, McCarthy and Gaylord and their annotators, and Princeton's WordNet 3.0"
)


def shipped_model(encoder: str) -> Model | None:
    """The weights for an encoder, by its name or folder, or for none. Another encoder's cosines have another scale."""
    found = _stored()["models"].get(_ENCODER if _ENCODER in encoder else encoder)
    if not found:
        return None
    weights, centres = (np.array([found[part][term] for term in TERMS]) for part in ("weights", "centres"))
    return Model(found["intercept"], weights, centres)


def shipped_lemmas() -> set[str]:
    """The lemmas that it was fitted to, and on which it is therefore never scored."""
    return set(_stored()["lemmas"])


def recipe(db: Database) -> dict[str, Any]:
    models = {}
    for encoder in (NO_ENCODER, DEFAULT_ENCODER):
        refresh_predictors(db, encoder)
        pairs = Pairs.read(db)
        model = fit(pairs)
        models[Path(encoder).name] = {
            "intercept": round(model.intercept, 4),
            "weights": dict(zip(TERMS, model.weights.round(4), strict=True)),
            "centres": dict(zip(TERMS, model.centres.round(4) + 0, strict=True)),
        }
    return {"fitted_to": CREDIT, "lemmas": pairs.rated_lemmas, "models": models}


def _stored() -> Any:
    return json.loads(FILE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    with Database(Path(sys.argv[1])) as study:
        FILE.write_text(json.dumps(recipe(study), indent=2) + "\n", encoding="utf-8")
