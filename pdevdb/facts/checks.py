"""The rules on facts that the schema does not hold. `lemmas` names a table of the lemmas to check; None is all."""

from collections.abc import Mapping

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.facts.tables import FACT_TABLES, NAMED_TABLES, NO_PATTERN, FactTable, mentions, of_lemmas, with_rows
from pdevdb.reading.cell_sql import reversed_pairs
from pdevdb.store import Database

_REMEDY = "Mend the table with `pdevdb sql --write`."
_OVERLONG_TARGET = "target_end > length(text)"


def check_facts(db: Database, lemmas: str | None, tables: set[str]) -> None:
    """Raise an error if these tables have a rating off the scale, a row twice, or a pair in the wrong order."""
    if tables & {"study", "rating"}:
        _check_scale(db, lemmas)
    for fact in FACT_TABLES:
        if fact.table in tables and "lemma" in fact.ids:
            _check_key(db, fact, lemmas)
        if fact.table in tables and "pattern_a" in fact.ids:
            _check_pairs(db, fact, lemmas)


def _check_scale(db: Database, lemmas: str | None) -> None:
    scales = db.execute("SELECT scale_min, scale_max FROM study").fetchall()
    if len(scales) != 1:
        raise PdevdbError(f"The table study must have one row, and has {len(scales)}", _REMEDY)
    [(low, high)] = scales
    off_scale = f"FROM rating WHERE {of_lemmas(lemmas)} AND NOT coalesce(score BETWEEN ? AND ?, false)"
    rating = _first(db, off_scale, low, high)
    if rating and (low is None or high is None):
        raise PdevdbError("The study has ratings but no scale", "Set scale_min and scale_max in the table study.")
    if rating:
        raise PdevdbError(f"A rating is off the scale of {low:g} to {high:g}: {rating}", _REMEDY)


def _check_key(db: Database, fact: FactTable, lemmas: str | None) -> None:
    """An index on the larger tables' keys would take more time and memory than the whole analysis."""
    key = ", ".join(fact.ids)
    rows = f"FROM {fact.table} WHERE {of_lemmas(lemmas)}"
    if db.value(f"SELECT count(*) = count(DISTINCT hash({key})) {rows}"):  # far cheaper than the exact search
        return
    repeated = _first(db, f"SELECT {key} {rows} GROUP BY ALL HAVING count(*) > 1")
    if repeated:
        noun = "judgment" if "annotator" in fact.ids else fact.noun
        raise PdevdbError(f"The table {fact.table} has the same {noun} twice: {repeated}", _REMEDY)


def _check_pairs(db: Database, fact: FactTable, lemmas: str | None) -> None:
    pair = _first(db, reversed_pairs("pattern_a", "pattern_b", f"{fact.table} WHERE {of_lemmas(lemmas)}"))
    if pair:
        raise PdevdbError(f"The table {fact.table} has a pair with the later pattern first: {pair}", _REMEDY)


def _first(db: Database, query: str, *parameters: object) -> str:
    """Return the query's first row in words, or nothing."""
    rows = db.records(f"{query} LIMIT 1", *parameters)
    return ", ".join(f"{column} {value}" for row in rows for column, value in row.items())


def uses(named: str, lemmas: str | None, tables: Mapping[str, str] | None = None) -> str:
    """Return a query for each use of a pattern, KWIC, annotator or lemma by another table, with that table's name.

    With `tables`, only those fact tables are searched, each in the table that it maps to.
    """
    tables = tables or {fact.table: fact.table for fact in FACT_TABLES}
    *scope, id = NAMED_TABLES[named].split(", ")
    is_real = f"NOT IN {NO_PATTERN}" if named == "pattern" else "IS NOT NULL"
    return " UNION ALL ".join(
        f"""SELECT '{fact.table}' AS table_name, {", ".join([*scope, column])} AS {id} FROM {tables[fact.table]}
        WHERE {of_lemmas(lemmas)} AND {column} {is_real}"""
        for fact, column in mentions(named)
        if fact.table != named and fact.table in tables
    )


def is_incomplete(db: Database, lemmas: str | None, tables: set[str]) -> bool:
    """Say whether these tables give `complete` anything to do."""
    lacks = [f"EXISTS ({_missing(named, used)})" for named, used in _uses_in(tables, lemmas).items()]
    lacks.append(f"EXISTS (FROM kwic WHERE {of_lemmas(lemmas)} AND {_OVERLONG_TARGET})")
    return bool(db.value(f"SELECT {' OR '.join(lacks)}"))


def complete(db: Database, lemmas: str | None) -> None:
    """Give whatever the facts name a row of its own, and forget targets that lie past the end of a new text."""
    for named, used in _uses_in(with_rows(db), lemmas).items():
        db.execute(f"INSERT INTO {named} BY NAME {_missing(named, used)} ORDER BY ALL")
    db.execute(
        f"UPDATE kwic SET target_start = NULL, target_end = NULL WHERE {of_lemmas(lemmas)} AND {_OVERLONG_TARGET}"
    )


def _uses_in(tables: set[str], lemmas: str | None) -> dict[str, str]:
    """Return, for each of NAMED_TABLES that these tables name, a query for its uses."""
    searched = {table: table for table in {*tables, "kwic", "pattern"}}
    used = {named: uses(named, lemmas, searched) for named in NAMED_TABLES}
    # A judgment's lemma is also that of its KWIC, which gets its row first.
    unjudged = {table: table for table in searched if table not in ("rating", "best_pattern")}
    used["lemma"] = uses("lemma", lemmas, unjudged)
    return {named: query for named, query in used.items() if query}


def _missing(named: str, used: str) -> str:
    key = NAMED_TABLES[named]
    return f"FROM (SELECT DISTINCT {key} FROM ({used})) ANTI JOIN {named} USING ({key})"


def refuse_removing_what_is_used(db: Database, named: str, removed: str, lemmas: str | None) -> None:
    """Raise an error if other tables still name one of these rows, which `named` no longer has."""
    key = NAMED_TABLES[named]
    gone = f"SELECT {key} FROM ({removed}) ANTI JOIN {named} USING ({key})"
    still_used = db.execute(f"""
        SELECT [{key}] AS ids, histogram(table_name) FROM ({uses(named, lemmas)}) SEMI JOIN ({gone}) USING ({key})
        GROUP BY ids ORDER BY ids LIMIT 1
    """).fetchall()
    if not still_used:
        return
    [(ids, counts)] = still_used
    what = {"pattern": "Pattern {1} of {0}", "kwic": "KWIC {1} of {0}"}.get(named, f"The {named} {{0}}").format(*ids)
    remedy = f"Delete or change its rows of {listed(sorted(counts))} in the same query."
    if named == "pattern":
        retire = command_line(db.path, "edit", "retire", *ids)
        remedy = f"`{retire}` removes it with them, and `edit merge` and `edit renumber` move them."
    if named == "annotator":
        remedy += f" `{command_line(db.path, 'exclude', *ids)}` leaves their judgments out of the results."
    raise PdevdbError(f"{what} cannot be removed, since it has {in_words(counts)}", remedy)


def in_words(counts: dict[str, int]) -> str:
    """Return numbers of rows by table as in `60 ratings and 4 best-pattern choices`."""
    return listed([counted(counts[fact.table], fact.noun) for fact in FACT_TABLES if counts.get(fact.table)])
