"""The stages that run an encoder or a parser over a study."""

from pdevdb.store import Stage

MEANING_SOURCES = ("pattern(lemma, pattern_id, definition, implicature)", "wordnet_sense")
# Every command checks the digests of results, and a digest of the vectors themselves would slow it down.
ENCODED = "meaning_vector(text, encoder)"

MEANING_VECTORS = Stage(
    "meaning vectors",
    compute="pdevdb.nlp.meanings:compute",
    reads=(*MEANING_SOURCES, "study(language)"),
    writes=(ENCODED,),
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
    defaults={"parser": ""},
)
