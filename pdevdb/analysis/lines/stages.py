"""The stages that run an encoder or a parser over a study."""

import zlib
from pathlib import Path
from typing import Any

from pdevdb.analysis.included import LEFT_OUT
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Rows, Stage, last_settings, refresh
from pdevdb.store.language import require_english

MEANING_SOURCES = ("pattern(lemma, pattern_id, definition, implicature)", "wordnet_sense")
# Every command checks the digests of results, and a digest of the vectors themselves would slow it down.
ENCODED = "detail.meaning_vector(text, encoder, identity)"


def _compute_meaning_vectors(db: Database, **settings: Any) -> None:
    from pdevdb.analysis.lines.meanings import compute

    compute(db, **settings)


def _compute_slot_fillers(db: Database, **settings: Any) -> None:
    from pdevdb.analysis.lines.fillers import compute

    compute(db, **settings)


def _compute_features(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.lines.features import compute

    return compute(db, **settings)


MEANING_VECTORS = Stage(
    "meaning vectors",
    compute=_compute_meaning_vectors,
    reads=(*MEANING_SOURCES, "study(language)"),
    writes=(ENCODED,),
    needs=(JUDGMENT_CHECK,),
    defaults={"encoder": "", "identity": ""},
)
SLOT_FILLERS = Stage(
    "slot fillers",
    compute=_compute_slot_fillers,
    reads=(
        *MEANING_SOURCES,
        *("pattern_example", "kwic", "best_pattern", "rating(lemma, kwic_id)", *LEFT_OUT),
        "study(language)",
        ENCODED,
    ),
    writes=("detail.slot_filler",),
    needs=(MEANING_VECTORS,),
)
FEATURES = Stage(
    "automatic features",
    compute=_compute_features,
    reads=("kwic", "kwic_feature", "study(language)"),
    writes=("detail.automatic_feature",),
    needs=(JUDGMENT_CHECK,),
    defaults={"parser": "", "stamp": ""},
)


def refresh_meanings(db: Database, encoder: str | None = None) -> None:
    """Make meaning_vector current, for this encoder or the last one, as its files now are."""
    from pdevdb.text.encoder import SMALL_ENCODER, Encoder

    last = last_settings(db, MEANING_VECTORS)
    name = last.get("encoder", "") if encoder is None else encoder
    if not name:
        require_english(db, "The default encoder", "Name a multilingual one with `pdevdb forecast --encoder NAME`.")
    # Vectors outlive the folder that they came from, until a text changes.
    is_gone = name == last.get("encoder") and Path(name).is_absolute() and not Path(name).is_dir()
    identity = None if is_gone else Encoder(name or SMALL_ENCODER).identity
    refresh(db, MEANING_VECTORS, encoder=name, identity=identity)


def features(db: Database, *, parser: str | None = None) -> Rows:
    """Fill automatic_feature, and return each KWIC's finiteness and opacity, marked where a parser gave them."""
    from pdevdb.text.parser import model_name

    parser = last_settings(db, FEATURES).get("parser", "") if parser is None else anchored(parser)
    refresh(db, FEATURES, parser=parser, stamp=folder_stamp(model_name(parser)))
    return db.sql("FROM detail.kwic_predictor ORDER BY lemma, natural_key(kwic_id)")


def anchored(model: str) -> str:
    """Return a model's name, or its folder in a form that later commands can find from anywhere."""
    return str(Path(model).absolute() if model and Path(model).is_dir() else model)


def folder_stamp(model: str) -> str | None:
    """Return what changes when any file of a model's folder does. A name has none, nor has a folder that is gone."""
    if not (model and Path(model).is_dir()):
        return None
    files = sorted((path.relative_to(model), path.stat()) for path in Path(model).rglob("*") if path.is_file())
    return f"{zlib.crc32(repr([(str(name), file.st_size, file.st_mtime_ns) for name, file in files]).encode()):08x}"
