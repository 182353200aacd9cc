"""The differences between what a file gave last time and what it gives now, for the rows of one table."""

from pdevdb.facts.loading import ORIGINS, Loading
from pdevdb.facts.tables import FactTable, of_lemmas


def by_key(fact: FactTable, rows: str, also: str = "") -> str:
    """Return a query with one row for each key of these rows, and each value of the column `also`."""
    if fact.is_choice:
        values = ["list_sort(list_distinct(list({'pattern_id': pattern_id, 'exploitation': exploitation}))) AS choice"]
    else:
        values = [f"max({value}) AS {value}" for value in fact.values.split()]
    columns = ", ".join([*also.split(), fact.keys, *values])
    return f"SELECT {columns}, count(*) AS n_rows FROM ({rows}) GROUP BY ALL"


def take_differences(
    loading: Loading, fact: FactTable, had_rows: str, other_rows: str, late_rows: str | None = None
) -> dict[FactTable, str]:
    """Leave only what is new or changed staged. If anything may be lost, return a table of that under `fact`.

    `other_rows` are those of other files. `late_rows` are staged elsewhere, and are not lost either.
    """
    had = loading.batch.temporary(by_key(fact, had_rows, "source_id"))
    is_staged = fact.table in loading.batch.staged
    parts = [f"FROM {fact.staged}" if is_staged else f"FROM {fact.table} LIMIT 0", late_rows]
    staged_rows = " UNION ALL ".join(f"SELECT {', '.join(fact.columns)} FROM ({rows})" for rows in parts if rows)
    lost = _lost(loading, fact, had, staged_rows, other_rows)
    if is_staged:
        _unstage_unchanged(loading, fact, had)
    return {fact: lost} if lost else {}


def _lost(loading: Loading, fact: FactTable, had: str, staged_rows: str, other_rows: str) -> str | None:
    """Return a table with each stored key that must change, its source_id, is_dropped, and the values to give it.

    A value that a file no longer gives goes back to what another file says, or else goes. A corrected one stays.
    """
    values, dependent = fact.values.split(), fact.dependent.split()
    own = [value for value in values if value not in dependent]
    is_lost = {
        v: f"coalesce(new.{v} IS NULL AND old.{v} = had.{v} AND other.{v} IS DISTINCT FROM had.{v}, false)" for v in own
    }
    for value in dependent:
        is_lost[value] = is_lost[own[0]]
    is_unclaimed = "new.n_rows IS NULL AND other.n_rows IS NULL"
    is_as_given = " AND ".join(f"(old.{v} IS NULL OR old.{v} IS NOT DISTINCT FROM had.{v})" for v in own) or "true"
    candidates = loading.batch.temporary(f"""
        SELECT had.* FROM {had} AS had LEFT JOIN ({by_key(fact, staged_rows)}) AS new ON {fact.same_key("had", "new")}
        WHERE {" OR ".join(["new.n_rows IS NULL", *(f"(new.{v} IS NULL AND had.{v} IS NOT NULL)" for v in own)])}""")
    if not loading.batch.size(candidates):
        return None

    def wanted(rows: str) -> str:
        return f"FROM ({rows}) AS fact SEMI JOIN {candidates} AS had ON {fact.same_key('fact', 'had')}"

    is_watched = of_lemmas(loading.revision.lemmas if "lemma" in fact.ids else None)
    newest = "".join(f", arg_max({value}, source_id) AS {value}" for value in values)
    others = f"""SELECT {fact.keys}{newest}, count(*) AS n_rows
        FROM ({by_key(fact, wanted(other_rows), "source_id")}) GROUP BY ALL"""
    new_values = "".join(f", if({is_lost[value]}, other.{value}, old.{value}) AS {value}" for value in values)
    keys = ", ".join(f"had.{name}" for name in fact.key.split())
    return loading.batch.temporary(f"""
        SELECT had.source_id, {keys}, {is_unclaimed} AS is_dropped{new_values}
        FROM {candidates} AS had
        JOIN ({by_key(fact, wanted(f"FROM {fact.table} WHERE {is_watched}"))}) AS old ON {fact.same_key("had", "old")}
        LEFT JOIN ({by_key(fact, wanted(staged_rows))}) AS new ON {fact.same_key("had", "new")}
        LEFT JOIN ({others}) AS other ON {fact.same_key("had", "other")}
        WHERE if({is_unclaimed}, {is_as_given}, {" OR ".join(is_lost.values()) or "false"})
        QUALIFY row_number() OVER (PARTITION BY {keys} ORDER BY had.source_id DESC) = 1""")


def _unstage_unchanged(loading: Loading, fact: FactTable, had: str) -> None:
    """Take out the rows and cells that a file gives as it did before, so that they overrule no later change."""
    db, values = loading.db, fact.values.split()
    had = f"(FROM {had} JOIN {ORIGINS} USING (source_id)) AS had"
    same_row = f"new.origin = had.origin AND {fact.same_key('new', 'had')}"
    if fact.is_choice:
        unchanged = f"""SELECT new.* FROM ({by_key(fact, f"FROM {fact.staged}", "origin")}) AS new
            JOIN {had} ON {same_row} AND new.choice = had.choice"""
        db.execute(f"DELETE FROM {fact.staged} AS new USING ({unchanged}) AS had WHERE {same_row}")
        return
    is_same = {value: f"(new.{value} IS NULL OR new.{value} IS NOT DISTINCT FROM had.{value})" for value in values}
    db.execute(f"DELETE FROM {fact.staged} AS new USING {had} WHERE {' AND '.join([same_row, *is_same.values()])}")
    if len(values) > 1:
        for value in fact.dependent.split():
            is_same[value] += f" AND {is_same[values[0]]}"
        emptied = ", ".join(f"{value} = if({is_same[value]}, NULL, new.{value})" for value in values)
        is_stored = f"EXISTS (FROM {fact.table} AS old WHERE {fact.same_key('new', 'old')})"
        db.execute(f"UPDATE {fact.staged} AS new SET {emptied} FROM {had} WHERE {same_row} AND {is_stored}")
