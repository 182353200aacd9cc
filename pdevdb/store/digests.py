"""Digests of the rows of tables, lemma by lemma, whatever the rows' order.

A digest is the sum of the rows' MD5 numbers, so it is the same in every version of DuckDB. MD5 is fifty times as slow
as DuckDB's own hash, which is not. So the table detail.digest keeps each digest beside that quick hash, and MD5 runs
only on a lemma whose quick hash is new.
"""

import re
from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from pdevdb.store.parts import Part, overlap
from pdevdb.store.quoting import quote_text

# The digests of the rows as they are now. A temporary table works on a read-only file too.
PRESENT = "temp.present_digest"


class Digests:
    """Those of one connection. Each is computed once, and again after `forget`."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._known: dict[str, int] = {}  # The parts whose rows in PRESENT are up to date, with their totals.
        self._unsaved: set[str] = set()
        self._columns: dict[str, list[str]] = {}

    def spell_out(self, part: str) -> str:
        """Name the part's columns, so that its digest stays the same when the table gains another."""
        parsed = Part.parse(part)
        if parsed.columns:
            return part
        plain_names = [name for name in self._columns_of(parsed.table) if re.fullmatch(r"\w+", name)]
        return str(parsed._replace(columns=tuple(plain_names)))

    def totals(self, parts: Iterable[str]) -> dict[str, str]:
        """Return one digest for each part. An empty part's is 0."""
        spelt = {part: self.spell_out(part) for part in parts}
        self.update(spelt.values())
        return {part: str(self._known[name]) for part, name in spelt.items()}

    def by_lemma(self, parts: Iterable[str]) -> str:
        """Return a query for each lemma's digest of these parts. Rows that belong to no lemma count for every one."""
        spelt = [self.spell_out(part) for part in parts]
        self.update(spelt)
        rows = f"FROM {PRESENT} WHERE part IN ({_listed(spelt)})"
        return f"""
            SELECT lemma, sum(lasting) + (SELECT coalesce(sum(lasting), 0) {rows} AND lemma = '') AS fingerprint
            {rows} AND lemma <> '' GROUP BY lemma
        """

    def update(self, parts: Iterable[str]) -> None:
        """Bring the parts' rows in PRESENT up to date."""
        wanted = sorted(set(parts) - self._known.keys())
        if not wanted:
            return
        self._connection.execute(f"""
            CREATE TEMP TABLE IF NOT EXISTS present_digest AS FROM detail.digest LIMIT 0;
            DELETE FROM {PRESENT} WHERE part IN ({_listed(wanted)});
            INSERT INTO {PRESENT} BY NAME
            FROM ({" UNION ALL ".join(map(self._quick_hashes, wanted))})
            LEFT JOIN detail.digest USING (part, lemma, quick)
        """)
        self._fill_in_md5()
        query = f"SELECT part, sum(lasting) FROM {PRESENT} WHERE part IN ({_listed(wanted)}) GROUP BY part"
        sums = dict(self._connection.execute(query).fetchall())
        self._known |= {part: sums.get(part, 0) for part in wanted}

    def forget(self, changed: Iterable[str] | None = None) -> None:
        """Take note that these parts, or any, may have changed."""
        if changed is None:
            self._known.clear()
            self._columns.clear()
            return
        for part in changed:
            self._known = {known: total for known, total in self._known.items() if not overlap(known, part)}

    def save(self) -> None:
        """Store the digests that took MD5, within the caller's transaction."""
        if not self._unsaved:
            return
        present = f"(FROM {PRESENT} WHERE part IN ({_listed(self._unsaved)}))"
        self._connection.execute(f"""
            DELETE FROM detail.digest WHERE rowid IN (
                SELECT old.rowid FROM detail.digest AS old ANTI JOIN {present} USING (part, lemma, quick)
                WHERE part IN ({_listed(self._unsaved)})
            );
            INSERT INTO detail.digest FROM {present} ANTI JOIN detail.digest USING (part, lemma, quick)
        """)
        self._unsaved.clear()

    def drop(self) -> None:
        """Remove the temporary table, which a user's SHOW TABLES would list."""
        self._connection.execute(f"DROP TABLE IF EXISTS {PRESENT}")
        self._known.clear()
        self._unsaved.clear()

    def _quick_hashes(self, part: str) -> str:
        lemma, columns, source = self._clauses(part)
        quick = f"sum({row_digest(columns)})"
        return f"SELECT {quote_text(part)} AS part, {lemma} AS lemma, {quick} AS quick {source} GROUP BY {lemma}"

    def _fill_in_md5(self) -> None:
        query = f"SELECT part, min(lemma), max(lemma) FROM {PRESENT} WHERE lasting IS NULL GROUP BY part"
        changed = self._connection.execute(query).fetchall()
        if not changed:
            return
        sums = " UNION ALL ".join(self._md5_sums(*each) for each in changed)
        self._connection.execute(f"""
            UPDATE {PRESENT} AS present SET lasting = summed.lasting FROM ({sums}) AS summed
            WHERE present.part = summed.part AND present.lemma = summed.owner
        """)
        self._unsaved.update(part for part, _, _ in changed)

    def _md5_sums(self, part: str, first: str, last: str) -> str:
        """Return a query for the digests that the part lacks. Their lemmas run from `first` to `last`."""
        lemma, columns, source = self._clauses(part)
        changed = f"SELECT lemma FROM {PRESENT} WHERE part = {quote_text(part)} AND lasting IS NULL"
        # DuckDB applies a range as it reads the table, and a list only afterwards.
        in_range = f"lemma BETWEEN {quote_text(first)} AND {quote_text(last)}" if first else "true"
        is_due = in_range if first and first == last else f"{in_range} AND {lemma} IN ({changed})"
        # This is md5_number_lower, which takes three times as long, as it spells out the bits.
        md5 = f"(md5_number(json_array({columns})) >> 64)::UBIGINT"
        return f"""
            SELECT {quote_text(part)} AS part, {lemma} AS owner, sum({md5}) AS lasting
            {source} AND {is_due} GROUP BY owner
        """

    def _clauses(self, part: str) -> tuple[str, str, str]:
        """Return SQL for a row's lemma if the part names it, for its columns that still exist, and for its rows."""
        parsed = Part.parse(part)
        existing = self._columns_of(parsed.table)
        lemma = "coalesce(lemma, '')" if "lemma" in existing and "lemma" in parsed.columns else "''::VARCHAR"
        columns = ", ".join(f'"{name}"' for name in parsed.columns if name in existing)
        return lemma, columns, parsed.source

    def _columns_of(self, table: str) -> list[str]:
        if table not in self._columns:
            self._columns[table] = self._connection.sql(Part.parse(table).source).columns
        return self._columns[table]


def row_digest(columns: str) -> str:
    """Return SQL for a row's quick hash. Their sum stands for rows in any order, within one version of DuckDB."""
    # The outer hash mixes the columns, or values swapped between two rows could leave the sum as it was.
    return f"hash(hash({columns}))"


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(map(quote_text, parts))
