"""The study's revisions, and taking the last one back."""

import textwrap
from functools import partial

from pdevdb.analysis.diagnosis.names import labelled_texts
from pdevdb.api.answer import Answer
from pdevdb.common.tables import Table
from pdevdb.common.wording import listed
from pdevdb.facts import undo as undoing
from pdevdb.facts.tables import BOOKKEEPING, FACT_TABLES
from pdevdb.store import Database, Rows
from pdevdb.store.lookup import find_lemma

# Copies and bookkeeping would swell the counts of an edit that changed one cell.
_UNCOUNTED = [*BOOKKEEPING, *(fact.given for fact in FACT_TABLES if fact.given)]
_LONGEST = 70  # characters of a summary in a terminal's table
_LONGEST_LINE = 200


def history(db: Database, lemma: str | None = None) -> Answer:
    """A row for each revision, or for each that changed one lemma. The view `history` has the facts themselves."""
    rows = _revisions(db, "true", find_lemma(db, lemma) if lemma else None)
    has_none = not db.value("SELECT count(*) FROM revision")

    return Answer(rows, ["The study has no revisions yet."] if has_none else [], brief=partial(_brief, db, rows))


def _brief(db: Database, revisions: Rows) -> Table:
    rows = revisions.select("revision, made_at, action, summary, why, undone_by")
    records = rows.to_dicts()
    summaries = labelled_texts(db, [record["summary"] for record in records])
    for record, summary in zip(records, summaries, strict=True):
        record["summary"] = summary if len(summary) <= _LONGEST else f"{summary[: _LONGEST - 3]}..."
    return Table(rows.columns, [list(record.values()) for record in records])


def undo(db: Database, *, why: str | None = None, dry_run: bool = False) -> Answer:
    """Take back the last load, edit or write by SQL that still stands, and return its row."""
    number = undoing.to_undo(db) if dry_run else undoing.undo(db, why)
    [(action, summary)] = db.execute("SELECT action, summary FROM revision WHERE revision = ?", number).fetchall()
    [summary] = labelled_texts(db, [summary])
    summary = textwrap.shorten(summary, _LONGEST_LINE, placeholder=" ...")
    line = f"{'Would take' if dry_run else 'Took'} back revision {number} ({action}): {summary}"
    notes = _workbook_notes(db, number)
    if dry_run:
        notes.append("This was a dry run: nothing was changed.")
    return Answer(_revisions(db, f"revision = {number}", None), notes, lambda: [line])


def _workbook_notes(db: Database, number: int) -> list[str]:
    """Name those whose workbooks were written after the revision, and show patterns that it changed."""
    names = db.value(
        """SELECT list(DISTINCT annotator ORDER BY annotator) FROM detail.request
        WHERE written_at >= (SELECT made_at FROM revision WHERE revision = $1)
            AND lemma IN (SELECT lemma FROM detail.change WHERE revision = $1 AND table_name = 'pattern')""",
        number,
    )
    if not names:
        return []
    return [f"The workbooks of {listed(names, 5)} show the patterns as that revision left them. Write them again."]


def _revisions(db: Database, condition: str, lemma: str | None) -> Rows:
    return db.sql(
        f"""SELECT * REPLACE (coalesce(n_added, 0) AS n_added, coalesce(n_removed, 0) AS n_removed) FROM revision JOIN (
            SELECT
                revision,
                count(DISTINCT lemma) AS n_lemmas,
                sum(n_rows) FILTER (change = 'added' AND table_name NOT IN $2::VARCHAR[])::BIGINT AS n_added,
                sum(n_rows) FILTER (change = 'removed' AND table_name NOT IN $2::VARCHAR[])::BIGINT AS n_removed
            FROM history WHERE {condition} AND ($1::VARCHAR IS NULL OR lemma = $1) GROUP BY revision
        ) USING (revision) ORDER BY revision""",
        *(lemma, _UNCOUNTED),
    )
