"""Which model and encoder a command runs."""

import os
from typing import TYPE_CHECKING, get_args

from pdevdb.analysis.lines.stages import anchored
from pdevdb.classify.stages import CLASSIFIER
from pdevdb.common.choices import ClassifierModel, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, last_settings
from pdevdb.store.language import is_english, require_english
from pdevdb.text.hub import SMALL_ENCODER, TAGGING_ENCODER

if TYPE_CHECKING:
    from pdevdb.text.encoder import Encoder

_SHORT_NAMES = {"small": SMALL_ENCODER, "default": TAGGING_ENCODER}
_NO_ENCODER = "none"


def default_model(db: Database, encoder: str | None) -> str:
    """Return `encoder` if one is named or can serve, and otherwise `lexical`."""
    from pdevdb.text.encoder import encoder_installed

    if encoder:
        return "lexical" if encoder == _NO_ENCODER else "encoder"
    chosen = _chosen_encoder(db)
    can_serve = chosen != _NO_ENCODER if chosen else is_english(db)
    return "encoder" if can_serve and encoder_installed() else "lexical"


def model_settings(db: Database, models: list[str], encoder: str | None) -> dict[str, str]:
    """Return the name and identity of the encoder that these models use: the one named, or else the usual one."""
    for model in models:
        check_choice("model", model, get_args(ClassifierModel))
    if "encoder" not in models:
        if encoder and encoder != _NO_ENCODER:
            raise PdevdbError("Only the model `encoder` uses an encoder", "Leave out --encoder or --model.")
        return {"encoder": "", "encoder_digest": ""}
    name = _encoder_name(db, encoder)
    return {"encoder": name, "encoder_digest": tagging_encoder(name).identity}


def usual_encoder(db: Database, encoder: str | None = None) -> str:
    """Return the name of the encoder for the study's untagged lines, or "" for the lexical model."""
    if encoder == _NO_ENCODER or (not encoder and last_settings(db, CLASSIFIER).get("model") == "lexical"):
        return ""
    return _encoder_name(db, encoder) if default_model(db, encoder) == "encoder" else ""


def tagging_encoder(name: str) -> "Encoder":
    """Return the encoder, set up for telling a word's uses apart."""
    from pdevdb.text.encoder import Encoder, Recipe

    return Encoder(name, Recipe(max_tokens=64, depths=(8 / 12, 9 / 12, 10 / 12), in_bytes=True))


def describe_model(db: Database, model: str, encoder: str) -> str:
    from pdevdb.text.encoder import encoder_installed

    if model == "encoder":
        return f"encoder ({encoder} with lexical features)"
    if model == "lexical" and not encoder_installed():
        return 'lexical (the words around the verb; pip install ".[encoder]" in the clone adds a better one)'
    if model == "lexical" and not is_english(db):
        return "lexical (the words around the verb; --encoder can name a model that knows the language)"
    if model == "lexical":
        return "lexical (the words around the verb)"
    if db.value("SELECT count(*) FROM detail.triple"):
        return "paper (a vote of collocates, through the thesaurus)"
    return "paper (a vote of collocates, with no thesaurus: `pdevdb classify corpus FILE` builds one)"


def _encoder_name(db: Database, encoder: str | None) -> str:
    name = encoder or _chosen_encoder(db)
    if name in ("", _NO_ENCODER):
        require_english(db, "The default encoder", "Name another, as in --encoder FacebookAI/xlm-roberta-base.")
        name = "default"
    return anchored(_SHORT_NAMES.get(name, name))


def _chosen_encoder(db: Database) -> str:
    """Return the encoder that the study was last trained with, or else the one that the user prefers, if any."""
    return str(last_settings(db, CLASSIFIER).get("encoder") or os.environ.get("PDEVDB_ENCODER", ""))
