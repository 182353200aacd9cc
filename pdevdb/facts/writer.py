"""The one way to change facts: as a numbered revision that keeps the study consistent, and can be undone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line
from pdevdb.facts import checks, renumbering, rounds
from pdevdb.facts.following import note_moves
from pdevdb.facts.integrity import SLOTS
from pdevdb.facts.revision import CHANGED_BLOCKS, Revision, lemma_query
from pdevdb.facts.tables import BOOKKEEPING, NAMED_TABLES, REVISED_TABLES, of_lemmas
from pdevdb.store import Database, refresh

_BEHIND_SLOTS = {"pattern", "label_alias", "study"}
# What the writer itself may change, to keep the rest consistent.
_UPKEEP = (*NAMED_TABLES, *BOOKKEEPING, *(fact.given for fact in rounds.JUDGMENTS))


@contextmanager
def revising(
    db: Database,
    action: str,
    summary: str,
    why: str | None = None,
    *,
    lemmas: Iterable[str] | None = None,
    tables: Iterable[str] = REVISED_TABLES,
) -> Iterator[Revision]:
    """Run the block's plain SQL on the facts as one revision, or raise a PdevdbError and change nothing.

    Name the `lemmas` and `tables` that the block may change, and it costs only as much as those. Whatever new rows name
    gets a row of its own, and judgments stay with the wording that their annotators saw. A block that changes nothing
    leaves no revision.
    """
    watched = [table for table in REVISED_TABLES if table in {*tables, *_UPKEEP}]
    with revision_of(db, lemmas=lemmas, tables=watched) as revision:
        yield revision
        if revision.compare():
            _keep_consistent(revision)
        revision.close(action, summary, why)


@contextmanager
def revision_of(
    db: Database, *, lemmas: Iterable[str] | None = None, tables: Iterable[str] = REVISED_TABLES
) -> Iterator[Revision]:
    """Like `revising`, for a block that keeps the facts consistent itself, and closes the revision."""
    with db.atomic():
        with db.writing(only=tables):
            revision = Revision(db, lemmas=None if lemmas is None else lemma_query(lemmas), tables=tables)
            yield revision
        if revision.changed & _BEHIND_SLOTS:
            refresh(db, SLOTS)


def refuse_inconsistency(revision: Revision) -> None:
    """Raise an error if the changes that `compare` found break a rule, or remove something that is still in use."""
    lemmas = changed_lemmas(revision)
    checks.check_facts(revision.db, lemmas, revision.changed)
    for named in NAMED_TABLES:
        if named in revision.changed:
            checks.refuse_removing_what_is_used(revision.db, named, revision.removed(named), lemmas)


def changed_lemmas(revision: Revision) -> str | None:
    """Return SQL for a table with the lemmas to check, or None for all."""
    return revision.lemmas if revision.changed & {"study", "annotator"} else CHANGED_BLOCKS


def _keep_consistent(revision: Revision) -> None:
    db = revision.db
    judged = [fact for fact in rounds.JUDGMENTS if fact.table in revision.changed]
    reworded = _end_versions(revision) if "pattern" in revision.changed else []
    for fact in judged:  # These rows still have the old ids.
        rounds.judge_anew(db, fact, revision.removed(fact.table))
    if reworded:
        _note_new_ids(revision, reworded)
    for fact in judged:
        rounds.judge_anew(db, fact, revision.added(fact.table))
    refuse_inconsistency(revision)
    if checks.is_incomplete(db, CHANGED_BLOCKS, revision.changed):
        checks.complete(db, CHANGED_BLOCKS)
    rounds.ensure_rounds(db, CHANGED_BLOCKS)
    rounds.forget_lost_lemmas(db, CHANGED_BLOCKS)


def _end_versions(revision: Revision) -> list[str]:
    """End the version of each entry in which a pattern was reworded or removed, and return their lemmas."""
    reworded: list[str] = revision.db.value(f"""
        SELECT coalesce(list(DISTINCT lemma), []) FROM ({revision.removed("pattern")}) AS old
        LEFT JOIN pattern AS new USING (lemma, pattern_id)
        WHERE new.pattern_id IS NULL OR coalesce(old.definition, old.implicature) IS NOT NULL
            AND (old.definition, old.implicature) IS DISTINCT FROM (new.definition, new.implicature)
    """)
    if reworded:
        rounds.end_version(revision.db, f"({lemma_query(reworded)})", revision.number, rows_of=revision.before)
    return reworded


def _note_new_ids(revision: Revision, lemmas: list[str]) -> None:
    """Tell the entries' earlier versions of the patterns that are gone, and of those that have another id."""
    db = revision.db
    is_wanted = of_lemmas(f"({lemma_query(lemmas)})")
    old_entries = renumbering.entries(db, f"FROM {revision.before('pattern')} WHERE {is_wanted}")
    new_entries = renumbering.entries(db, f"FROM pattern WHERE {is_wanted}")
    for lemma, old in old_entries.items():
        new = new_entries.get(lemma, {})
        moves = renumbering.find_moves(old, new)
        if not renumbering.is_sure(old, new, moves):
            moves = {}
        if moves.keys() & new.keys():
            _refuse_leaving_judgments(revision, lemma, moves)
        gone = dict.fromkeys(id for id in old if id not in new or id in moves.values())
        if gone or moves:
            note_moves(db, lemma, gone | moves)


def _refuse_leaving_judgments(revision: Revision, lemma: str, moves: dict[str, str]) -> None:
    """Patterns that swap their ids must take their judgments along."""
    db = revision.db
    for fact in rounds.JUDGMENTS:
        is_judged = f"EXISTS (FROM {fact.table} WHERE lemma = $1 AND pattern_id IN $2::VARCHAR[])"
        is_changed = f"EXISTS (FROM {CHANGED_BLOCKS} WHERE lemma = $1 AND table_name = '{fact.table}')"
        if db.value(f"SELECT {is_judged} AND NOT {is_changed}", lemma, list(moves)):
            command = command_line(db.path, "edit", "renumber", lemma, *renumbering.as_arguments(moves))
            raise PdevdbError(
                f"This would renumber patterns of {lemma}, and leave their {fact.noun}s under the old ids",
                f"`{command}` moves them too.",
            )
