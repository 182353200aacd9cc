"""One revision: it copies the rows that may change, and at its end puts the difference into the history."""

from collections.abc import Iterable

from pdevdb.facts.packing import shapes
from pdevdb.facts.tables import REVISED_TABLES, of_lemmas
from pdevdb.store import Database, quote_text
from pdevdb.store.ddl import bare_name

# Temporary tables. They would hide a user's table of the same name, hence the prefix.
WATCHED_LEMMAS = "pdevdb_watched_lemma"
CHANGED_BLOCKS = "pdevdb_changed_block"


class Revision:
    """Make it before the facts change, and `close` it after. `lemmas` is a query; without it, all are watched."""

    def __init__(self, db: Database, *, lemmas: str | None = None, tables: Iterable[str] = REVISED_TABLES) -> None:
        self.db = db
        self.number: int = db.value("SELECT coalesce(max(revision), 0) + 1 FROM revision")
        self.shapes = shapes(db, tables)
        self.lemmas = WATCHED_LEMMAS if lemmas else None
        self.changed: set[str] = set()  # The tables that differ, as `compare` last found.
        if lemmas:
            db.execute(f"CREATE TEMP TABLE {WATCHED_LEMMAS} AS SELECT DISTINCT lemma::VARCHAR AS lemma FROM ({lemmas})")
        db.execute(";".join(f"CREATE TEMP TABLE {self.before(table)} AS {self.now(table)}" for table in self.shapes))

    def before(self, table: str) -> str:
        """Return the name of a table with the watched rows as they were. One that is not watched is its own."""
        return f"pdevdb_before_{bare_name(table)}" if table in self.shapes else table

    def now(self, table: str) -> str:
        """Return a query for the watched rows as they are."""
        return f"FROM {table} WHERE {of_lemmas(self.lemmas if self.shapes[table].has_lemma else None)}"

    def compare(self) -> set[str]:
        """Find the blocks that have changed so far, and return their tables."""
        blocks = " UNION ALL ".join(map(self._changed_blocks, self.shapes))
        self.db.execute(f"CREATE OR REPLACE TEMP TABLE {CHANGED_BLOCKS} AS {blocks}")
        self.changed = set(self.db.value(f"SELECT list(DISTINCT table_name) FROM {CHANGED_BLOCKS}") or ())
        return self.changed

    def removed(self, table: str) -> str:
        """Return a query for the rows that have gone or changed, as they were. It needs `compare`."""
        return self._only_in(table, f"FROM {self.before(table)}", self.now(table))

    def added(self, table: str, blocks: str = "true") -> str:
        """Return a query for the rows that are new or changed, as they are. It needs `compare`."""
        return self._only_in(table, self.now(table), f"FROM {self.before(table)}", blocks)

    def rows_of_blocks(self, table: str, blocks: str) -> str:
        """Return a query for the rows, as they were, that these counted rows of detail.source_row stand for."""
        same_block = self.shapes[table].same_block("fact", "block")
        # If another program has changed their number, nothing tells which rows the file gave.
        return f"""
            SELECT block.source_id, fact.* FROM {self.before(table)} AS fact JOIN ({blocks}) AS block ON {same_block}
            QUALIFY block.n_rows = count(*) OVER (PARTITION BY block.source_id, block.lemma, block.annotator)"""

    def close(self, action: str, summary: str, why: str | None = None, *, in_blocks: bool = False) -> None:
        """Record the revision, if it changed anything. With `in_blocks`, wholly new blocks are only counted."""
        changed = self.compare()
        for table in self.shapes:
            if table in changed:
                self._record(table, in_blocks=in_blocks)
                self._list_sourced_rows(table)
        if changed:
            self.db.execute(
                "INSERT INTO revision VALUES (?, date_trunc('second', timezone('UTC', now())), ?, ?, ?, NULL)",
                *(self.number, action, summary, why or None),
            )
        temporary = [WATCHED_LEMMAS, CHANGED_BLOCKS, *map(self.before, self.shapes)]
        self.db.execute(";".join(f"DROP TABLE IF EXISTS temp.{name}" for name in temporary))

    def _record(self, table: str, *, in_blocks: bool) -> None:
        into = f"INSERT INTO detail.change BY NAME SELECT {self.number} AS revision, {quote_text(table)} AS table_name"
        packed = self.shapes[table].packed
        listed = "n_before > 0" if in_blocks else "true"
        of_table = f"FROM {CHANGED_BLOCKS} WHERE table_name = {quote_text(table)}"
        if self.db.value(f"SELECT count(*) {of_table} AND {listed}"):
            self.db.execute(f"{into}, false AS is_added, {packed} FROM ({self.removed(table)})")
            self.db.execute(f"{into}, true AS is_added, {packed} FROM ({self.added(table, listed)})")
        if in_blocks:
            self.db.execute(f"{into}, true AS is_added, lemma, annotator, n_now AS n_rows {of_table} AND n_before = 0")

    def _list_sourced_rows(self, table: str) -> None:
        """List the rows that files gave in the changed blocks, since a count no longer says which they are."""
        shape, name = self.shapes[table], quote_text(table)
        is_due = f"""table_name = {name} AND cells IS NULL
            AND source_id NOT IN (SELECT source_id FROM source WHERE replaced_in IS NOT NULL) AND EXISTS (
                FROM {CHANGED_BLOCKS} AS changed
                WHERE changed.table_name = {name} AND {shape.same_block("changed", "source_row")}
            )"""
        if self.db.value(f"SELECT count(*) FROM detail.source_row WHERE {is_due}"):
            rows = self.rows_of_blocks(table, f"FROM detail.source_row WHERE {is_due}")
            self.db.execute(f"""
                INSERT INTO detail.source_row BY NAME
                SELECT source_id, {name} AS table_name, {shape.packed} FROM ({rows});
                DELETE FROM detail.source_row WHERE {is_due}
            """)

    def _changed_blocks(self, table: str) -> str:
        shape = self.shapes[table]
        # The outer hash mixes the columns, or values swapped between two rows could leave the sum as it was.
        row = f"{shape.block}, hash(hash({', '.join(shape.names)}))::HUGEINT AS digest"
        return f"""
            SELECT {quote_text(table)} AS table_name, lemma, annotator,
                count(*) FILTER (side < 0) AS n_before, count(*) FILTER (side > 0) AS n_now
            FROM (
                SELECT -1 AS side, {row} FROM {self.before(table)}
                UNION ALL
                SELECT 1 AS side, {row} {self.now(table)}
            ) GROUP BY lemma, annotator HAVING sum(if(side > 0, digest, -digest)) <> 0"""

    def _only_in(self, table: str, rows: str, other_rows: str, blocks: str = "true") -> str:
        shape = self.shapes[table]
        changed = f"(FROM {CHANGED_BLOCKS} WHERE table_name = {quote_text(table)} AND {blocks})"
        in_blocks = f"AS fact SEMI JOIN {changed} AS block ON {shape.same_block('fact', 'block')}"
        return f"""
            FROM (FROM ({rows}) {in_blocks}) AS one
            ANTI JOIN (FROM ({other_rows}) {in_blocks}) AS other ON {shape.same_row("one", "other")}"""


def lemma_query(lemmas: Iterable[str]) -> str:
    """Return a query with a row for each of these lemmas."""
    return f"SELECT unnest([{', '.join(map(quote_text, lemmas))}]::VARCHAR[]) AS lemma"
