"""What the table `result` says about stored results: their notes, and which are stale."""

import re

from pdevdb.store import Database, Stage
from pdevdb.store.ddl import bare_name
from pdevdb.store.parts import table_of

_SOURCE = re.compile(r'(?:\bfrom|\bjoin| ,) (?:detail\.)?"?(\w+)')  # as DuckDB writes a view's SQL back


def note_of(db: Database, stage: Stage) -> str:
    """Return what the stage had to tell the user, if it has a result."""
    return db.value("SELECT note FROM result WHERE stage = ? AND NOT stale", stage.name) or ""


def stale_stages(db: Database, query: str | None = None) -> list[str]:
    """Return the stages whose rows are missing or out of date; with `query`, only those that it reads."""
    return _stale_stages(db, query, db.outdated())


def _stale_stages(db: Database, query: str | None, outdated: set[str]) -> list[str]:
    results = [result for result in db.results().values() if result.outputs]
    stale = [result for result in results if result.stale or result.superseded or result.stage in outdated]
    if query is not None and stale:
        read = _names_behind(db, query)
        stale = [result for result in stale if any(bare_name(table_of(part)) in read for part in result.outputs)]
    return sorted(result.stage for result in stale)


def stale_notes(db: Database, query: str) -> list[str]:
    """Return what to tell a user about stale results, beside the rows of their own query."""
    results = db.results()
    changed = db.outdated()
    # Results that another tool has outdated still have their rows, so those are named whatever the query.
    outdated = sorted(name for name in changed if results[name].outputs)
    others = [name for name in _stale_stages(db, query, changed) if name not in changed]
    superseded = [name for name in others if not results[name].stale]
    emptied = [name for name in others if results[name].stale]
    reasons = {
        "since another program changed the data": outdated,
        "since an earlier pdevdb computed them differently": superseded,
        "and empty where the data changed": emptied,
    }
    notes = [f"Stale, {reason}: {', '.join(names)}." for reason, names in reasons.items() if names]
    if notes:
        notes.append("Run `pdevdb analyze`, or the command that made them.")
    return notes


def _names_behind(db: Database, query: str) -> set[str]:
    """Return the words of the query, and the tables behind those that are views."""
    views = dict(db.execute("SELECT lower(view_name), lower(sql) FROM duckdb_views() WHERE NOT internal").fetchall())
    views["classifier_score_at"] = "from test_prediction"  # a macro; DuckDB is slow to list those
    names = set(re.findall(r"\w+", query.lower()))
    unread = names & views.keys()
    while unread:
        for view in unread:
            names.update(_SOURCE.findall(views.pop(view)))
        unread = names & views.keys()
    return names
