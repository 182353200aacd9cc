"""Whether a stored result still follows from its tables, and its removal when it does not.

The table `result` says what each result was made from, so nothing here needs to know the stages.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from pdevdb.store.digests import Digests
from pdevdb.store.parts import Part, overlap
from pdevdb.store.quoting import quote_text

# The release that last changed what a stage computes. Other results outlive an upgrade, since the file of vectors or
# the model that they were made with may be gone.
CHANGED_IN = {
    "agreement": (0, 3),
    "classifier": (0, 3),
    "comparison": (0, 3),
    "diagnosis": (0, 4),
    "evaluation": (0, 3),
    "forecast": (0, 4),
    "forecast predictors": (0, 3),
    "formula": (0, 3),
    "groups": (0, 4),
    "regressions": (0, 3),
    "rounds": (0, 4),
}


class Result(NamedTuple):
    """A row of the table `result`."""

    stage: str
    stale: bool
    by_lemma: bool
    settings: str  # as JSON
    outputs: list[str]
    fingerprints: dict[str, str]
    release: str

    @property
    def superseded(self) -> bool:
        """Whether this release computes it differently from the one that made it."""
        release = tuple(int(number) for number in re.findall(r"\d+", self.release))
        return release < CHANGED_IN.get(self.stage, ())

    @property
    def inputs(self) -> list[str]:
        return [part for part in self.fingerprints if not any(overlap(part, output) for output in self.outputs)]


def stored_results(connection: DuckDBPyConnection) -> dict[str, Result]:
    rows = connection.execute("""
        SELECT stage, stale, by_lemma, settings, outputs, fingerprints, coalesce(versions['pdevdb'], '') FROM result
    """).fetchall()
    return {row[0]: Result(*row) for row in rows}


def changed_results(connection: DuckDBPyConnection, digests: Digests, results: Iterable[Result]) -> list[Result]:
    """Return the results that still have rows although their own tables have changed."""
    standing = [result for result in results if result.by_lemma or not result.stale]
    present = digests.totals(part for result in standing for part in result.fingerprints)
    changed = []
    for result in standing:
        is_same = all(present[part] == digest for part, digest in result.fingerprints.items())
        if is_same and not result.stale:
            continue
        if not result.stale:
            changed.append(result)
            continue
        # It works by lemma, and has lost some lemmas' rows already.
        [(n_lemmas,)] = connection.execute(f"SELECT count(*) FROM ({_unretired(digests, result)})").fetchall()
        if n_lemmas:
            changed.append(result)
    return changed


def with_dependants(changed: Iterable[Result], results: Iterable[Result]) -> set[str]:
    """Return the names of the changed results, and of all that were made from those."""
    others = [result for result in results if not result.stale]
    found = set()
    waiting = list(changed)
    while waiting:
        result = waiting.pop()
        found.add(result.stage)
        for other in others:
            reads_it = any(overlap(read, output) for read in other.inputs for output in result.outputs)
            if reads_it and other.stage not in found:
                waiting.append(other)
    return found


def due_lemmas(digests: Digests, result: Result) -> str:
    """Return a query for the lemmas whose rows of a by-lemma result are missing or outdated."""
    return f"""
        SELECT lemma, stored.lemma IS NOT NULL AND stored.fingerprint IS NULL AS is_retired
        FROM ({digests.by_lemma(result.fingerprints)}) AS present
        FULL JOIN (FROM detail.result_lemma WHERE stage = {quote_text(result.stage)}) AS stored USING (lemma)
        WHERE stored.fingerprint IS NULL OR stored.fingerprint IS DISTINCT FROM present.fingerprint
    """


def retire(connection: DuckDBPyConnection, digests: Digests, result: Result) -> None:
    """Remove the result's outdated rows, and mark it as stale."""
    stage = quote_text(result.stage)
    connection.execute(f"UPDATE result SET stale = true WHERE stage = {stage}")
    if not result.by_lemma:
        clear(connection, result.outputs)
        return
    connection.execute(f"CREATE TEMP TABLE retired_lemma AS {_unretired(digests, result)}")
    clear(connection, result.outputs, lemmas="retired_lemma")
    connection.execute(f"""
        DELETE FROM detail.result_lemma WHERE stage = {stage} AND lemma IN (SELECT lemma FROM retired_lemma);
        INSERT INTO detail.result_lemma SELECT {stage}, lemma, NULL FROM retired_lemma;
        DROP TABLE retired_lemma
    """)


def clear(connection: DuckDBPyConnection, outputs: Iterable[str], *, lemmas: str | None = None) -> None:
    """Delete the outputs' rows, or only those of the lemmas in the table named."""
    condition = f"AND lemma IN (SELECT lemma FROM {lemmas})" if lemmas else ""
    for part in outputs:
        connection.execute(f"DELETE {Part.parse(part).source} {condition}")


def _unretired(digests: Digests, result: Result) -> str:
    return f"SELECT lemma FROM ({due_lemmas(digests, result)}) WHERE NOT is_retired"
