"""The stages that run an encoder or a parser over a study."""

from pathlib import Path

from pdevdb.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Rows, Stage, refresh

MEANING_SOURCES = ("pattern(lemma, pattern_id, definition, implicature)", "wordnet_sense")
# Every command checks the digests of results, and a digest of the vectors themselves would slow it down.
ENCODED = "meaning_vector(text, encoder)"

MEANING_VECTORS = Stage(
    "meaning vectors",
    compute="pdevdb.nlp.meanings:compute",
    reads=(*MEANING_SOURCES, "study(language)"),
    writes=(ENCODED,),
    needs=(JUDGMENT_CHECK,),
    defaults={"encoder": ""},
)
SLOT_FILLERS = Stage(
    "slot fillers",
    compute="pdevdb.nlp.fillers:compute",
    reads=(
        *MEANING_SOURCES,
        *("pattern_example", "kwic", "best_pattern", "rating(lemma, kwic_id)", "annotator(annotator, excluded)"),
        ENCODED,
    ),
    writes=("slot_filler",),
    needs=(MEANING_VECTORS,),
)
FEATURES = Stage(
    "automatic features",
    compute="pdevdb.nlp.features:compute",
    reads=("kwic", "kwic_feature", "study(language)"),
    writes=("automatic_feature",),
    needs=(JUDGMENT_CHECK,),
    defaults={"parser": ""},
)


def features(db: Database, *, parser: str | None = None) -> Rows:
    """Fill automatic_feature, and give each KWIC's finiteness and opacity, marked where a parser gave them."""
    refresh(db, FEATURES, parser=parser and anchored(parser))
    return db.sql("FROM kwic_predictor ORDER BY lemma, natural_key(kwic_id)")


def anchored(model: str) -> str:
    """A model's name, or its folder in a form that later commands can find from anywhere."""
    return str(Path(model).absolute() if model and Path(model).is_dir() else model)
