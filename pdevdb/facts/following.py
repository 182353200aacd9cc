"""Let facts follow their patterns when those are merged, renumbered or retired."""

from collections.abc import Mapping

from pdevdb.facts.tables import FACT_TABLES, FactTable, with_rows
from pdevdb.store import Database, quote_text

# Each pattern's new id, or None if it is retired. In a merge, the pattern that is kept is listed under its own id.
Moves = Mapping[str, str | None]


def move_patterns(db: Database, lemma: str, moves: Moves) -> dict[str, int]:
    """Move the patterns with all that names them. Return how many rows of each table had an id that is given up."""
    facts = {fact.table: fact for fact in FACT_TABLES if fact.pattern_columns}
    filled = with_rows(db, facts)
    counts = {table: _move_rows(db, fact, lemma, moves) for table, fact in facts.items() if table in filled}
    note_moves(db, lemma, moves)
    return {table: n_rows for table, n_rows in counts.items() if n_rows}


def _move_rows(db: Database, fact: FactTable, lemma: str, moves: Moves) -> int:
    """Move one table's rows, which is searched only once, and count those whose id is given up."""
    affected = f"SELECT *, rowid AS place FROM {fact.table} WHERE {_names(fact, lemma, list(moves))}"
    db.execute(f"CREATE TEMP TABLE pdevdb_moved AS {affected}")
    given_up = [old for old, new in moves.items() if old != new]
    n_rows: int = db.value(f"SELECT count(*) FROM pdevdb_moved WHERE {_names(fact, lemma, given_up)}")
    if n_rows:
        rows = followed(fact, "FROM pdevdb_moved", _as_query(lemma, moves), order="place")
        db.execute(f"""
            DELETE FROM {fact.table} WHERE rowid IN (SELECT place FROM pdevdb_moved);
            INSERT INTO {fact.table} BY NAME SELECT * EXCLUDE (place) FROM ({rows}) ORDER BY place
        """)
    db.execute("DROP TABLE pdevdb_moved")
    return n_rows


def note_moves(db: Database, lemma: str, moves: Moves) -> None:
    """Tell the entry's earlier versions what their patterns have become."""
    db.execute(f"""
        UPDATE detail.wording SET pattern_now = new_id FROM ({_as_query(lemma, moves)}) AS move
        WHERE wording.lemma = move.lemma AND pattern_now = old_id
    """)


def followed(fact: FactTable, rows: str, moves: str, *, order: str, by: str = "lemma", apart: str = "") -> str:
    """Return a query for the rows under their patterns' new ids, without those of retired patterns, each key once.

    `moves` has the columns `by`, old_id and new_id. Rows that differ in the column `apart` never displace each other.
    """
    joins, new_ids = [], []
    for column in fact.pattern_columns:
        move = f"move_{column}"
        same = " AND ".join(f"fact.{name} = {move}.{name}" for name in by.split())
        joins.append(f"LEFT JOIN ({moves}) AS {move} ON {same} AND fact.{column} = {move}.old_id")
        new_ids.append(f"if({move}.old_id IS NULL, fact.{column}, {move}.new_id) AS {column}")
    is_kept = " AND ".join(f"(move_{c}.old_id IS NULL OR move_{c}.new_id IS NOT NULL)" for c in fact.pattern_columns)
    has_moved = " OR ".join(f"move_{c}.old_id <> move_{c}.new_id" for c in fact.pattern_columns)
    query = f"""
        SELECT fact.* REPLACE ({", ".join(new_ids)}), coalesce({has_moved}, false) AS has_moved
        FROM ({rows}) AS fact {" ".join(joins)} WHERE {is_kept}"""
    if len(fact.pattern_columns) == 2:
        query = _in_order(query, *fact.pattern_columns)
    partition = ", ".join([*fact.ids, *apart.split()])
    preference = ", ".join(filter(None, [fact.prefer, "has_moved", order]))
    return f"""
        SELECT * EXCLUDE (has_moved) FROM ({query})
        QUALIFY row_number() OVER (PARTITION BY {partition} ORDER BY {preference}) = 1"""


def _in_order(pairs: str, first: str, second: str) -> str:
    """Put each pair in natural order. One that has become a single pattern says nothing any more."""
    return f"""
        SELECT * EXCLUDE (is_reversed) REPLACE (
            if(is_reversed, {second}, {first}) AS {first}, if(is_reversed, {first}, {second}) AS {second}
        ) FROM (SELECT *, natural_key({first}) > natural_key({second}) AS is_reversed FROM ({pairs}))
        WHERE coalesce({first} <> {second}, true)"""


def _names(fact: FactTable, lemma: str, ids: list[str]) -> str:
    """Return SQL that tells the rows which name one of the lemma's patterns."""
    listed = ", ".join(map(quote_text, ids)) or "NULL"
    names_one = " OR ".join(f"{column} IN ({listed})" for column in fact.pattern_columns)
    return f"lemma = {quote_text(lemma)} AND ({names_one})"


def _as_query(lemma: str, moves: Moves) -> str:
    rows = ", ".join(
        f"({quote_text(old)}, {quote_text(new) if new else 'NULL::VARCHAR'})" for old, new in moves.items()
    )
    return f"SELECT {quote_text(lemma)} AS lemma, * FROM (VALUES {rows}) AS move(old_id, new_id)"
