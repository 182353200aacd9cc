"""Fingerprints of tables, and what happens to a result when one of its tables changes.

The table `result` says what each result was made from, so nothing here needs to know the stages.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from pdevdb.store.quoting import quote_name, quote_text

_PART = re.compile(r"(\w+)(?:\((.+)\))?(?:\[(\w+)=(.+)\])?")

# The release that last changed what a stage computes. Other results outlive an upgrade, since the file of vectors or
# the model that they were made with may be gone.
CHANGED_IN = dict.fromkeys(("formula", "classifier", "evaluation"), (0, 2))


class Result(NamedTuple):
    stale: bool
    superseded: bool  # by a release that computes it otherwise
    settings: str  # as JSON
    outputs: list[str]
    fingerprints: dict[str, str]


def _split(part: str) -> tuple[str, ...]:
    """The table, columns, key and value of `table`, `table(column, ...)` or `table[key=value]`."""
    match = _PART.fullmatch(part)
    if not match:
        raise ValueError(f"not a part of a table: {part!r}")
    return match.groups("")


def _select(part: str) -> tuple[str, str]:
    """A part's columns and its FROM clause."""
    table, columns, key, value = _split(part)
    selected = ", ".join(quote_name(column.strip()) for column in columns.split(",")) if columns else "*COLUMNS(*)"
    return selected, f"FROM main.{table}" + (f" WHERE {quote_name(key)} = {quote_text(value)}" if key else "")


def table_of(part: str) -> str:
    return _split(part)[0]


def fingerprints(connection: DuckDBPyConnection, parts: Iterable[str]) -> dict[str, str]:
    """A digest of each part's rows, whatever their order."""
    queries = []
    for part in set(parts):
        columns, source = _select(part)
        # The outer hash mixes the columns, or values swapped between two rows could leave the sum as it was.
        queries.append(f"SELECT {quote_text(part)}, concat(count(*), ':', sum(hash(hash({columns})))) {source}")
    return dict(connection.execute(" UNION ALL ".join(queries)).fetchall()) if queries else {}


def stored_results(connection: DuckDBPyConnection) -> dict[str, Result]:
    query = "SELECT stage, stale, coalesce(versions['pdevdb'], ''), settings, outputs, fingerprints FROM result"
    return {
        stage: Result(stale, tuple(map(int, re.findall(r"\d+", release))) < CHANGED_IN.get(stage, ()), *rest)
        for stage, stale, release, *rest in connection.execute(query).fetchall()
    }


def outdated(stored: dict[str, Result], digests: Callable[[Iterable[str]], dict[str, str]]) -> dict[str, list[str]]:
    """The stages that pass for current although their tables changed, each with its outputs."""
    results = [(stage, each.outputs, each.fingerprints) for stage, each in stored.items() if not each.stale]
    now = digests(part for _, _, then in results for part in then)
    found: dict[str, list[str]] = {}
    changed = {stage for stage, _, then in results if any(now[part] != digest for part, digest in then.items())}
    while changed:
        found |= {stage: outputs for stage, outputs, _ in results if stage in changed}
        spoilt = [part for outputs in found.values() for part in outputs]
        changed = {
            stage
            for stage, outputs, then in results
            if stage not in found and any(overlap(read, part) for read in then.keys() - outputs for part in spoilt)
        }
    return found


def overlap(one: str, other: str) -> bool:
    """Whether two parts may have a row in common."""
    (table, _, key, value), (other_table, _, other_key, other_value) = _split(one), _split(other)
    return table == other_table and (key != other_key or value == other_value)


def clear(connection: DuckDBPyConnection, outputs: Iterable[str]) -> None:
    for part in outputs:
        connection.execute(f"DELETE {_select(part)[1]}")
