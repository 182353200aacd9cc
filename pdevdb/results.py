"""What the table `result` says about stored results: their notes, and which are stale."""

import re

from pdevdb.store import Database, Stage
from pdevdb.store.freshness import table_of

_SOURCE = re.compile(r'(?:\bfrom|\bjoin| ,) "?(\w+)')  # as DuckDB writes a view's SQL back


def note_of(db: Database, stage: Stage) -> str:
    """What the stage had to tell the user, if it has a result."""
    return db.value("SELECT note FROM result WHERE stage = ? AND NOT stale", stage.name) or ""


def stale_stages(db: Database, query: str | None = None) -> list[str]:
    """The stages whose tables are empty until they run again; with `query`, only those that it reads."""
    stale = db.execute("SELECT stage, outputs FROM result WHERE stale AND len(outputs) > 0 ORDER BY stage").fetchall()
    if query is not None and stale:
        read = _names_behind(db, query)
        stale = [(stage, parts) for stage, parts in stale if read & set(map(table_of, parts))]
    return [stage for stage, _ in stale]


def _names_behind(db: Database, query: str) -> set[str]:
    """The words of the query, and the tables behind those that are views."""
    views = dict(db.execute("SELECT lower(view_name), lower(sql) FROM duckdb_views() WHERE NOT internal").fetchall())
    views["classifier_score_at"] = "from test_prediction"  # a macro; DuckDB is slow to list those
    names = set(re.findall(r"\w+", query.lower()))
    while unread := names & views.keys():
        names.update(source for view in unread for source in _SOURCE.findall(views.pop(view)))
    return names
