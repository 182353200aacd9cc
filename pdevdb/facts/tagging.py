"""An annotator's tags, as a page sets them a few at a time. Each call is one revision."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, listed
from pdevdb.facts import rounds
from pdevdb.facts.tables import FACT_TABLE, NO_PATTERN
from pdevdb.facts.writer import revising
from pdevdb.store import Database, quote_text


class Tag(NamedTuple):
    pattern_id: str  # Or unclassified, or not_this_verb.
    exploitation: str | None = None


def set_tags(
    db: Database, lemma: str, annotator: str, tags: Mapping[str, Sequence[Tag]], why: str | None = None
) -> None:
    """Make these the annotator's best patterns for each KWIC, in the lemma's latest round. No tags clear a KWIC."""
    rows = [(lemma, kwic_id, annotator, *tag) for kwic_id, chosen in tags.items() for tag in chosen]
    if not tags:
        return
    if not annotator.strip():
        raise PdevdbError("The annotator has no name", "Give one.")
    require_kwics(db, lemma, list(tags))
    patterns = [tag.pattern_id for chosen in tags.values() for tag in chosen if tag.pattern_id not in NO_PATTERN]
    unknown = _unknown(db, "pattern", "pattern_id", lemma, patterns)
    if unknown:
        raise PdevdbError(f"{lemma} has no pattern {unknown[0]!r}", "Add it first with `pdevdb edit add`.")

    keys = f"""SELECT {quote_text(lemma)} AS lemma, {quote_text(annotator)} AS annotator,
        unnest([{", ".join(map(quote_text, tags))}]) AS kwic_id"""
    summary = f"{annotator} tagged {lemma} {listed(list(tags), 5)}"
    with revising(db, "tag", summary, why, lemmas=[lemma], tables=["best_pattern"]):
        db.execute(f"DELETE FROM best_pattern WHERE (lemma, annotator, kwic_id) IN ({keys})")
        # Also where the tag stays the same: it has now been given on today's wording.
        rounds.judge_anew(db, FACT_TABLE["best_pattern"], keys)
        _insert(db, "best_pattern", ["lemma", "kwic_id", "annotator", *Tag._fields], rows)


def require_kwics(db: Database, lemma: str, kwic_ids: Sequence[str]) -> None:
    for id in kwic_ids:
        if not isinstance(id, str):
            raise PdevdbError(f"The KWIC id {id!r} is not text", f'Put it in quotes: "{id}".')
    unknown = _unknown(db, "kwic", "kwic_id", lemma, kwic_ids)
    if unknown:
        lines = command_line(db.path, "lines", lemma)
        raise PdevdbError(f"{lemma} has no KWIC {unknown[0]!r}", f"`{lines}` lists the ids.")


def _unknown(db: Database, table: str, column: str, lemma: str, ids: Sequence[str]) -> list[str]:
    known = set(db.value(f"SELECT list({column}) FROM {table} WHERE lemma = ?", lemma) or ())
    return [id for id in ids if id not in known]


def _insert(db: Database, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        lists = [list(column) for column in zip(*rows, strict=True)]
        db.execute(f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(['unnest(?)'] * len(lists))}", *lists)
