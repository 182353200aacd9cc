"""The two stages that every result rests on: the facts are sound, and the slots follow the definitions.

The writer keeps the facts sound. The check is for rows that another tool has written.
"""

from pdevdb.facts import checks
from pdevdb.facts.tables import BOOKKEEPING, FACT_TABLES, NAMED_TABLES
from pdevdb.store import Database, Stage
from pdevdb.store.parts import table_of

COMPLETION = "complete"  # The action of the revisions that this check makes.
_CHECKED = {fact.table for fact in FACT_TABLES if "lemma" in fact.ids} - set(BOOKKEEPING)


def _check(db: Database) -> None:
    """Check the facts, and give whatever they name a row of its own, as the writer does."""
    from pdevdb.facts.revision import Revision

    digests = db.fingerprints(JUDGMENT_CHECK.reads)
    filled = _CHECKED & {table_of(part) for part, digest in digests.items() if digest != "0"}
    checks.check_facts(db, "due_lemma", filled | {"study"})
    if checks.is_incomplete(db, "due_lemma", filled):
        with db.writing(only=NAMED_TABLES):
            revision = Revision(db, lemmas="FROM due_lemma", tables=NAMED_TABLES)
            checks.complete(db, "due_lemma")
            revision.close(COMPLETION, "rows for what another program's changes name")


def _compute_slots(db: Database) -> None:
    from pdevdb.facts.slots import fill_slots

    fill_slots(db, "due_lemma")


JUDGMENT_CHECK = Stage(
    "judgment check",
    compute=_check,
    reads=(
        *sorted(_CHECKED - {"pattern", "wordnet_sense"}),
        *("pattern(lemma, pattern_id)", "wordnet_sense(lemma, pattern_id)"),
        *("study(scale_min, scale_max)", "annotator(annotator)", "lemma"),
    ),
    writes=(),
    by_lemma=True,
)
SLOTS = Stage(
    "slots",
    compute=_compute_slots,
    reads=("pattern(lemma, pattern_id, definition)", "label_alias", "study(language)"),
    writes=("slot", "slot_label"),
    needs=(JUDGMENT_CHECK,),
    by_lemma=True,
)
