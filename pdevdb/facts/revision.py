"""One revision: it copies the rows that may change, and at its end puts the difference into the history."""

from collections.abc import Iterable

from pdevdb.facts.packing import shapes
from pdevdb.facts.tables import REVISED_TABLES, of_lemmas, with_rows
from pdevdb.store import Database, quote_text
from pdevdb.store.ddl import bare_name

# Temporary tables. They would hide a user's table of the same name, hence the prefix.
WATCHED_LEMMAS = "pdevdb_watched_lemma"
# Each watched block: table_name, lemma, annotator, n_before, n_now, its digest now, and is_changed.
BLOCKS = "pdevdb_block"
CHANGED_BLOCKS = f"(FROM {BLOCKS} WHERE is_changed)"


class Revision:
    """Make it before the facts change, and `close` it after. `lemmas` is a query; without it, all are watched."""

    def __init__(self, db: Database, *, lemmas: str | None = None, tables: Iterable[str] = REVISED_TABLES) -> None:
        self.db = db
        self.number: int = db.value("SELECT coalesce(max(revision), 0) + 1 FROM revision")
        self.shapes = shapes(db, tables)
        self.lemmas = WATCHED_LEMMAS if lemmas else None
        self.had_rows = with_rows(db, self.shapes)
        self.changed: set[str] = set()  # The tables that differ, as `compare` last found.
        self._altered: set[str] = set()  # Those in which a block that was there before differs.
        if lemmas:
            db.execute(f"CREATE TEMP TABLE {WATCHED_LEMMAS} AS SELECT DISTINCT lemma::VARCHAR AS lemma FROM ({lemmas})")
        for table in self.had_rows:
            db.execute(f"CREATE TEMP TABLE {self.before(table)} AS {self.now(table)}")

    def before(self, table: str) -> str:
        """Return SQL for a table with the watched rows as they were. One that is not watched is its own."""
        if table in self.had_rows:
            return f"pdevdb_before_{bare_name(table)}"
        return f"(FROM {table} WHERE false)" if table in self.shapes else table

    def now(self, table: str) -> str:
        """Return a query for the watched rows as they are."""
        return f"FROM {table} WHERE {of_lemmas(self.lemmas if self.shapes[table].has_lemma else None)}"

    def compare(self) -> set[str]:
        """Find the blocks that have changed so far, and return their tables."""
        filled = self.had_rows | with_rows(self.db, self.shapes.keys() - self.had_rows)
        sums = [self._sums(table, is_now=False) for table in self.had_rows]
        sums += [self._sums(table, is_now=True) for table in filled or self.shapes]
        self.db.execute(f"""
            CREATE OR REPLACE TEMP TABLE {BLOCKS} AS
            SELECT table_name, lemma, annotator, sum(if(is_now, 0, n)) AS n_before, sum(if(is_now, n, 0)) AS n_now,
                sum(if(is_now, total, 0)) AS digest, digest <> sum(if(is_now, 0, total)) AS is_changed
            FROM ({" UNION ALL ".join(sums)}) GROUP BY table_name, lemma, annotator
        """)
        found = self.db.execute(f"SELECT table_name, max(n_before) FROM {CHANGED_BLOCKS} GROUP BY ALL").fetchall()
        self.changed = {table for table, _ in found}
        self._altered = {table for table, n_before in found if n_before}
        return self.changed

    def removed(self, table: str) -> str:
        """Return a query for the rows that have gone or changed, as they were. It needs `compare`."""
        return self._only_in(table, self.before(table), table)

    def added(self, table: str, blocks: str = "true") -> str:
        """Return a query for the rows that are new or changed, as they are. It needs `compare`."""
        return self._only_in(table, table, self.before(table), blocks)

    def rows_of_blocks(self, table: str, blocks: str) -> str:
        """Return a query for the rows, as they were, that these counted rows of detail.source_row stand for."""
        same_block = self.shapes[table].same_block("fact", "block")
        # If another program has changed their number, nothing tells which rows the file gave.
        return f"""
            SELECT block.source_id, fact.* FROM {self.before(table)} AS fact JOIN ({blocks}) AS block ON {same_block}
            QUALIFY block.n_rows = count(*) OVER (PARTITION BY block.source_id, block.lemma, block.annotator)"""

    def close(self, action: str, summary: str, why: str | None = None) -> None:
        """Record the revision, if it changed anything, and drop its temporary tables."""
        self.record(action, summary, why)
        self.drop_copies()

    def record(self, action: str, summary: str, why: str | None = None, *, in_blocks: bool = False) -> None:
        """Put any changes into the history. With `in_blocks`, wholly new blocks are only counted."""
        if not self.compare():
            return
        into = f"INSERT INTO detail.change BY NAME SELECT {self.number} AS revision"
        for table, shape in self.shapes.items():
            packed = f"{into}, {quote_text(table)} AS table_name, {shape.packed}"
            if table in self._altered:
                self.db.execute(f"{packed}, false AS is_added FROM ({self.removed(table)})")
            if table in (self._altered if in_blocks else self.changed):
                added = self.added(table, "n_before > 0" if in_blocks else "true")
                self.db.execute(f"{packed}, true AS is_added FROM ({added})")
        if in_blocks:
            new_blocks = f"FROM {CHANGED_BLOCKS} WHERE n_before = 0 ORDER BY ALL"
            self.db.execute(f"{into}, table_name, true AS is_added, lemma, annotator, n_now AS n_rows {new_blocks}")
        self._list_sourced_rows()
        self.db.execute(
            "INSERT INTO revision VALUES (?, date_trunc('second', timezone('UTC', now())), ?, ?, ?, NULL)",
            *(self.number, action, summary, why or None),
        )

    def drop_copies(self) -> None:
        temporary = [WATCHED_LEMMAS, BLOCKS, *map(self.before, self.had_rows)]
        self.db.execute(";".join(f"DROP TABLE IF EXISTS temp.{name}" for name in temporary))

    def _list_sourced_rows(self) -> None:
        """List the rows that files gave in the changed blocks, since a count no longer says which they are."""
        n_due = self.db.value(f"""
            CREATE TEMP TABLE pdevdb_counted AS SELECT counted.rowid AS place, counted.*
            FROM detail.source_row AS counted SEMI JOIN {CHANGED_BLOCKS} AS changed
                ON counted.table_name = changed.table_name AND counted.lemma IS NOT DISTINCT FROM changed.lemma
                AND counted.annotator IS NOT DISTINCT FROM changed.annotator
            WHERE cells IS NULL AND source_id NOT IN (SELECT source_id FROM source WHERE replaced_in IS NOT NULL)
        """)
        if n_due:
            for table in sorted(self.db.value("SELECT list(DISTINCT table_name) FROM pdevdb_counted")):
                rows = self.rows_of_blocks(table, f"FROM pdevdb_counted WHERE table_name = {quote_text(table)}")
                self.db.execute(f"""
                    INSERT INTO detail.source_row BY NAME
                    SELECT source_id, {quote_text(table)} AS table_name, {self.shapes[table].packed} FROM ({rows})
                """)
            self.db.execute("DELETE FROM detail.source_row WHERE rowid IN (SELECT place FROM pdevdb_counted)")
        self.db.execute("DROP TABLE pdevdb_counted")

    def _sums(self, table: str, *, is_now: bool) -> str:
        """Return a query for the size and digest of each block, as it is now or as it was."""
        shape = self.shapes[table]
        rows = self.now(table) if is_now else f"FROM {self.before(table)}"
        return f"""
            SELECT {shape.block}, {quote_text(table)} AS table_name, {is_now} AS is_now,
                count(*) AS n, sum({shape.digest}) AS total
            {rows} GROUP BY 1, 2"""

    def _only_in(self, table: str, one: str, other: str, blocks: str = "true") -> str:
        """Return a query for the rows of the changed blocks that `one` table has and the `other` lacks."""
        shape = self.shapes[table]
        changed = f"(FROM {BLOCKS} WHERE is_changed AND table_name = {quote_text(table)} AND {blocks})"
        in_blocks = f"AS fact SEMI JOIN {changed} AS block ON {shape.same_block('fact', 'block')}"
        if table not in self._altered:  # No block has rows on both sides.
            return f"FROM {one} {in_blocks}"
        return f"""
            FROM (FROM {one} {in_blocks}) AS one
            ANTI JOIN (FROM {other} {in_blocks}) AS other ON {shape.same_row("one", "other")}"""


def lemma_query(lemmas: Iterable[str]) -> str:
    """Return a query with a row for each of these lemmas."""
    return f"SELECT unnest([{', '.join(map(quote_text, lemmas))}]::VARCHAR[]) AS lemma"
