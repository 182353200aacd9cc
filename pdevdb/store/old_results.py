"""Carry the results of a format 1 file over: its fingerprints were DuckDB's own hashes, of tables' older names."""

from duckdb import DuckDBPyConnection

from pdevdb.store import freshness
from pdevdb.store.digests import Digests
from pdevdb.store.parts import Part


def retire_changed(connection: DuckDBPyConnection) -> None:
    """Remove the results that another tool's edit had outdated, so that new fingerprints do not make them current."""
    query = "SELECT stage, stale, false, settings, outputs, fingerprints, '' FROM result WHERE NOT stale"
    results = [freshness.Result(*row) for row in connection.execute(query).fetchall()]
    parts = {part for result in results for part in result.fingerprints}
    present = {part: _old_fingerprint(connection, Part.parse(part)) for part in parts}
    changed = [result for result in results if not result.fingerprints.items() <= present.items()]
    outdated = freshness.with_dependants(changed, results)
    for result in results:
        if result.stage in outdated:
            freshness.retire(connection, Digests(connection), result)


def take_new_fingerprints(connection: DuckDBPyConnection, moved: dict[str, str]) -> None:
    """Give every result today's fingerprints, under today's names of its tables."""

    def renamed(part: str) -> str:
        parsed = Part.parse(part)
        return str(parsed._replace(table=moved.get(parsed.table, parsed.table)))

    digests = Digests(connection)
    for result in freshness.stored_results(connection).values():
        present = digests.totals(digests.spell_out(renamed(part)) for part in result.fingerprints)
        connection.execute(
            "UPDATE result SET outputs = ?, fingerprints = map(?, ?) WHERE stage = ?",
            [[renamed(part) for part in result.outputs], list(present), list(present.values()), result.stage],
        )
    digests.save()
    digests.drop()


def _old_fingerprint(connection: DuckDBPyConnection, part: Part) -> str:
    columns = ", ".join(f'"{name}"' for name in part.columns) or "*COLUMNS(*)"
    [(digest,)] = connection.execute(
        f"SELECT concat(count(*), ':', sum(hash(hash({columns})))) {part.source}"
    ).fetchall()
    return str(digest)
