"""The lemmas, patterns, KWICs and annotators that staged rows name: each has one spelling, and gets its own row."""

from pdevdb.loading.batch import Batch
from pdevdb.loading.faults import shown
from pdevdb.loading.limits import MAX_PATTERNS
from pdevdb.loading.merge import TARGETS, tally

NO_PATTERN = "('unclassified', 'not_this_verb')"
_KEYS = {"lemma": "lemma", "pattern": "lemma, pattern_id", "kwic": "lemma, kwic_id", "annotator": "annotator"}
_NOUNS = {target.table: target.noun for target in TARGETS}


def _mentions(batch: Batch, table: str) -> list[tuple[str, str]]:
    """Each staged table and column that names a row of `table`."""
    columns = ("pattern_id", "pattern_a", "pattern_b") if table == "pattern" else (_KEYS[table].split()[-1],)
    keys = {target.table: target.key.split() for target in TARGETS} | {
        "best_pattern": "lemma kwic_id annotator pattern_id".split()
    }
    return [(f"new_{name}", column) for name in sorted(batch.staged) for column in columns if column in keys[name]]


def gather(batch: Batch) -> dict[str, str]:
    """For each of the four tables, a temporary table of the ids that staged rows use."""
    named: dict[str, str] = {}
    for table in ("pattern", "kwic", "annotator", "lemma"):
        *scope, id = _KEYS[table].split(", ")
        mentions = _mentions(batch, table)
        if table == "lemma":  # The large tables name no lemma without a pattern or a KWIC.
            mentions = [(name, "lemma") for name in (named.get("pattern"), named.get("kwic")) if name]
            mentions += [("new_lemma", "lemma")] * ("lemma" in batch.staged)
        if mentions:
            parts = (f"SELECT {', '.join([*scope, column])} AS {id} FROM {name}" for name, column in mentions)
            real = f"{id} NOT IN {NO_PATTERN}" if table == "pattern" else f"{id} IS NOT NULL"
            named[table] = batch.temporary(f"FROM (SELECT DISTINCT * FROM ({' UNION ALL '.join(parts)})) WHERE {real}")
    return named


def refuse_unsound(batch: Batch, named: dict[str, str]) -> bool:
    """Withdraw the rows of overlarge entries, and those with a second spelling of a name. Say if there were any."""
    found = [_refuse_second_spellings(batch, table, named[table]) for table in named if table != "kwic"]
    return ("pattern" in named and _refuse_large_entries(batch, named["pattern"])) or any(found)


def _refuse_second_spellings(batch: Batch, table: str, named: str) -> bool:
    """`AV` and `av`, or `2` and `2.0`, would silently split one thing's judgments between two."""
    *scope, id = _KEYS[table].split(", ")
    alike = ", ".join([*scope, rf"regexp_replace(lower({id}), '\.0?$', '')"])
    groups = batch.db.execute(f"""
        SELECT {scope[0] if scope else "NULL"}, list({id}) FROM (FROM {named} UNION SELECT {_KEYS[table]} FROM {table})
        GROUP BY {alike} HAVING count(*) > 1 ORDER BY ALL LIMIT 100""").fetchall()
    refused = False
    for lemma, spellings in groups:
        within = "lemma IS NOT DISTINCT FROM $1" if scope else "$1 IS NULL"
        uses = [f"SELECT {id} AS id, 1e9 AS weight FROM {table} WHERE {within}"]
        uses += [
            f"SELECT {column}, {1e9 if name == 'new_pattern' and scope else 1} FROM {name} WHERE {within}"
            for name, column in _mentions(batch, table)
        ]
        query = (
            f"SELECT id, sum(weight) FROM ({' UNION ALL '.join(uses)}) WHERE id IN $2 GROUP BY id ORDER BY 2 DESC, 1"
        )
        weights = batch.db.execute(query, lemma, spellings).fetchall()
        for spelling, weight in weights[1:]:
            if weight < 1e9:  # Neither in the study already, nor defined as a pattern of its own.
                cause = f"the {table} {shown(spelling)} is also written {shown(weights[0][0])}"
                remedy = "Write it one way everywhere. If they are two, give them names that differ more."
                for name, column in _mentions(batch, table):
                    _withdraw(batch, name, f"{within} AND {column} = $2", [lemma, spelling], column, cause, remedy)
                refused = True
    return refused


def _refuse_large_entries(batch: Batch, named: str) -> bool:
    large = batch.db.execute(f"""
        SELECT lemma, count(*) FROM (FROM {named} UNION SELECT lemma, pattern_id FROM pattern)
        GROUP BY lemma HAVING count(*) > {MAX_PATTERNS} ORDER BY lemma""").fetchall()
    for lemma, size in large:
        cause = f"{shown(lemma)} would have {size:,} patterns, and the limit is {MAX_PATTERNS}"
        for name, column in _mentions(batch, "pattern"):
            _withdraw(
                batch, name, "lemma = $1", [lemma], column, cause, "Check that this column holds pattern numbers."
            )
    return bool(large)


def _withdraw(
    batch: Batch, table: str, condition: str, values: list[str], column: str, cause: str, remedy: str
) -> None:
    """Delete staged rows, and report the first in each file."""
    first = batch.db.execute(
        f"SELECT origin, min(line) FROM {table} WHERE {condition} GROUP BY ALL", *values
    ).fetchall()
    batch.report_rows([(origin, line, column, cause, remedy) for origin, line in first])
    batch.db.execute(f"DELETE FROM {table} WHERE {condition}", *values)


def add_missing(batch: Batch, named: dict[str, str]) -> None:
    for table, ids in named.items():
        rest = ", false AS excluded" if table == "annotator" else ""
        query = f"SELECT *{rest} FROM {ids} ANTI JOIN {table} USING ({_KEYS[table]}) ORDER BY ALL"
        tally(batch.outcome.added, _NOUNS[table], batch.db.value(f"INSERT INTO {table} BY NAME {query}"))
