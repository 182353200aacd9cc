"""Compare a file with what it gave last time: what is unchanged is left alone, and what it has lost is dropped.

Judgments of an earlier round or version are staged for the tables detail.given_*, under the file's own ids. All other
rows are staged under today's ids. What a file has lost is looked for in the present, unless its round has ended or an
edit has merged, moved or retired it.
"""

from pdevdb.facts import rounds
from pdevdb.facts.differences import take_differences
from pdevdb.facts.following import followed
from pdevdb.facts.loading import FILES, ORIGINS, Loading
from pdevdb.facts.placing import PLACED
from pdevdb.facts.tables import FACT_TABLE, FACT_TABLES, FactTable
from pdevdb.facts.tracing import recorded_rows
from pdevdb.facts.versions import MOVED
from pdevdb.store import quote_text

_PRESENT = "(SELECT lemma, round AS latest, version AS today FROM detail.present_version)"


def rows_given_before(loading: Loading) -> dict[FactTable, str]:
    """Return, for each fact table, a table of the rows that the files' last versions gave, under their new numbers."""
    if not loading.is_reload:
        return {}
    earlier_ids = f"SELECT earlier_id FROM {FILES}"
    tables = loading.db.value(
        f"SELECT list(DISTINCT table_name) FROM detail.source_row WHERE source_id IN ({earlier_ids})"
    )
    had = {}
    for fact in FACT_TABLES:
        if fact.table in (tables or ()):
            had[fact] = loading.batch.temporary(f"""
                SELECT old.* REPLACE (file.source_id AS source_id)
                FROM ({recorded_rows(loading, fact, earlier_ids)}) AS old
                JOIN {FILES} AS file ON file.earlier_id = old.source_id""")
    return had


def forget_other_rounds(loading: Loading, had: dict[FactTable, str]) -> None:
    """A file that now holds another round, or a sheet with another wording, has not lost the rows of the first."""
    is_other = "placed.round <> old.round OR placed.version <> old.version"
    if loading.batch.options.round:
        is_other += f" OR coalesce(placed.round, {quote_text(loading.batch.options.round)}) <> old.round"
    for fact, table in had.items():
        if "lemma" in fact.ids:
            loading.db.execute(f"""
                DELETE FROM {table} WHERE rowid IN (
                    SELECT old.rowid FROM {table} AS old LEFT JOIN {PLACED} AS placed USING (source_id, lemma)
                    WHERE {is_other}
                )
            """)


def compare(loading: Loading, fact: FactTable, had: str | None) -> dict[FactTable, str]:
    """Leave only the new and changed rows staged, each for the table that keeps it. Return tables of what is lost."""
    if fact.table in loading.batch.staged and loading.rewritten and "lemma" in fact.ids:
        _sort_staged(loading, fact)
    if not had:
        return {}
    others = recorded_rows(loading, fact, _other_files(loading))
    if "lemma" not in fact.ids:
        return take_differences(loading, fact, f"FROM {had}", others)

    had = f"FROM {had} LEFT JOIN {_PRESENT} USING (lemma)"
    others = f"FROM ({others}) LEFT JOIN {_PRESENT} USING (lemma)"
    is_latest = f"NOT {_is_past(fact, by_version=False)}"
    # A file that has taken over today's ids is compared under those.
    is_switched = f"(source_id, lemma) IN (SELECT source_id, lemma FROM {PLACED} WHERE version IS NULL)"
    as_given = f"{had} WHERE {_is_past(fact)} AND NOT {is_switched}"
    is_direct = f"{is_latest} AND ({is_switched} OR {_is_intact(fact)})"
    present = _in_todays_ids(fact, f"{had} WHERE {is_direct}", apart="source_id")
    present_others = _in_todays_ids(fact, f"{others} WHERE {is_latest}", apart="source_id")
    lost = take_differences(loading, fact, present, present_others, _staged_late(loading, fact))

    if fact.given and loading.db.value(f"SELECT EXISTS ({as_given})"):
        given = FACT_TABLE[fact.given]
        lost |= take_differences(loading, given, as_given, f"{others} WHERE {_is_past(fact)}")
        in_latest = "(lemma, round) IN (SELECT lemma, round FROM round WHERE is_latest)"
        if given in lost:
            loading.db.execute(f"DELETE FROM {lost[given]} WHERE {in_latest} AND {_is_intact(fact)}")
    return lost


def _is_intact(fact: FactTable) -> str:
    """Return SQL that tells the rows which the present has as they were given, if under other ids."""
    if fact not in rounds.JUDGMENTS:
        return "true"
    if fact.is_choice:
        moved = f"FROM {rounds.behind(fact)} ANTI JOIN {fact.table} USING ({', '.join(fact.ids)})"
        return f"({fact.keys}) NOT IN (SELECT {fact.keys} FROM ({moved}))"
    ended = "SELECT lemma, version, old_id FROM detail.wording_change WHERE change IN ('merged', 'retired')"
    return f"(lemma, version, pattern_id) NOT IN ({ended})"


def _staged_late(loading: Loading, fact: FactTable) -> str | None:
    """Return a query for the staged judgments of latest rounds that are on an earlier version, under today's ids."""
    if fact not in rounds.JUDGMENTS or fact.given not in loading.batch.staged:
        return None
    rows = f"FROM {FACT_TABLE[fact.given].staged} SEMI JOIN (FROM round WHERE is_latest) USING (lemma, round)"
    return _in_todays_ids(fact, rows, apart="origin")


def _is_past(fact: FactTable, *, by_version: bool = True) -> str:
    """Return SQL that tells the rows which are kept as they were given."""
    if not fact.given:
        return "false"
    if fact in rounds.JUDGMENTS and by_version:
        return "coalesce(round <> latest OR version < today, false)"
    return f"coalesce(round <> latest AND {rounds.IN_A_ROUND}, false)"


def _other_files(loading: Loading) -> str:
    """Return a query for the files that are not being read again."""
    others = f"""SELECT source_id FROM source WHERE replaced_in IS NULL
        AND source_id NOT IN (SELECT earlier_id FROM {FILES} WHERE earlier_id IS NOT NULL)"""
    # Source 0 stands for the files that pdevdb 0.2 loaded, unless this is one of them.
    paths = [file.source.location for file in loading.files.values() if file.earlier]
    if loading.db.value("SELECT count(*) FROM source WHERE NOT is_traced AND path IN ?::VARCHAR[]", paths):
        return others
    return f"{others} UNION ALL SELECT 0"


def _sort_staged(loading: Loading, fact: FactTable) -> None:
    """Stage past judgments for the table that keeps them as given, and put the other rows under today's ids."""
    db, batch = loading.db, loading.batch
    placed = f"""(
        SELECT origin, lemma, round, coalesce(version, today) AS version, latest, today
        FROM {PLACED} JOIN {ORIGINS} USING (source_id) JOIN {_PRESENT} USING (lemma))"""
    rows = f"SELECT new.*, new.rowid AS place, placed.* EXCLUDE (origin, lemma) FROM {fact.staged} AS new"
    rows += f" JOIN {placed} AS placed USING (origin, lemma)"
    is_past = _is_past(fact)
    is_moved = f"(lemma, version) IN {MOVED}" if fact.pattern_columns else "false"
    sorted_rows = batch.temporary(f"SELECT *, {is_past} AS is_past FROM ({rows}) WHERE is_past OR {is_moved}")
    n_past, n_rows = db.execute(f"SELECT count(*) FILTER (is_past), count(*) FROM {sorted_rows}").fetchall()[0]
    db.execute(f"DELETE FROM {fact.staged} WHERE rowid IN (SELECT place FROM {sorted_rows})")
    if n_past:
        columns = ", ".join(FACT_TABLE[fact.given].columns)
        batch.stage(fact.given, f"SELECT origin, line, {columns} FROM {sorted_rows} WHERE is_past ORDER BY place")
    if n_rows > n_past:
        today = _in_todays_ids(fact, f"FROM {sorted_rows} WHERE NOT is_past", apart="origin")
        batch.stage(fact.table, f"SELECT origin, line, {', '.join(fact.columns)} FROM ({today}) ORDER BY place")


def _in_todays_ids(fact: FactTable, rows: str, *, apart: str) -> str:
    """Return a query for rows, which have a column version, under the ids that their patterns have today."""
    if not fact.pattern_columns:
        return rows
    new_id = "pattern_now"
    if fact.table in ("pattern", "wordnet_sense"):  # What is said of a pattern does not hold for one that absorbed it.
        is_alone = "count(*) OVER (PARTITION BY lemma, version, pattern_now) = 1"
        new_id = f"if(pattern_id = pattern_now OR {is_alone}, pattern_now, NULL)"
    moves = f"SELECT lemma, version, pattern_id AS old_id, {new_id} AS new_id FROM detail.wording"
    is_moved = f"coalesce((lemma, version) IN {MOVED}, false)"
    order = ", ".join(f"fact_{column}" for column in fact.pattern_columns)
    old_ids = ", ".join(f"{column} AS fact_{column}" for column in fact.pattern_columns)
    moved = f"SELECT *, {old_ids} FROM ({rows}) WHERE {is_moved}"
    moved = followed(fact, moved, moves, order=order, by="lemma version", apart=apart)
    return f"FROM ({rows}) WHERE NOT {is_moved} UNION ALL SELECT * EXCLUDE ({order}) FROM ({moved})"
