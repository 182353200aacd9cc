"""The lemmas, patterns, KWICs and annotators that staged rows name: each has one spelling, and gets its own row."""

from pdevdb.loading.batch import Batch
from pdevdb.loading.faults import shown
from pdevdb.loading.limits import MAX_PATTERNS
from pdevdb.loading.merge import NOUNS, TARGETS, tally
from pdevdb.store import quote_text

_KEYS = {"pattern": "lemma, pattern_id", "kwic": "lemma, kwic_id", "annotator": "annotator", "lemma": "lemma"}
_ID_COLUMNS = {target.table: target.key.split() for target in TARGETS}
_ID_COLUMNS["best_pattern"].append("pattern_id")


def _mentions(batch: Batch, table: str) -> list[tuple[str, str]]:
    """Each staged table and column that names a row of `table`."""
    columns = ("pattern_id", "pattern_a", "pattern_b") if table == "pattern" else _KEYS[table].split()[-1:]
    return [(f"new_{name}", each) for name in sorted(batch.staged) for each in columns if each in _ID_COLUMNS[name]]


def gather(batch: Batch) -> dict[str, str]:
    """For each of the four tables, a temporary table of the ids that staged rows use."""
    _respell_caseless(batch)
    named: dict[str, str] = {}
    for table, key in _KEYS.items():
        *scope, id = key.split(", ")
        mentions = _mentions(batch, table)
        if table == "lemma":  # Quicker than the staged tables, in which a lemma always has a pattern or a KWIC.
            mentions = [(named[other], "lemma") for other in ("pattern", "kwic") if other in named]
        if mentions:
            uses = " UNION ALL ".join(
                f"SELECT {', '.join([*scope, each])} AS {id} FROM {name}" for name, each in mentions
            )
            is_real = f"{id} NOT IN ('unclassified', 'not_this_verb')" if table == "pattern" else f"{id} IS NOT NULL"
            named[table] = batch.temporary(f"SELECT DISTINCT * FROM ({uses}) WHERE {is_real}")
    return named


def _respell_caseless(batch: Batch) -> None:
    """An annotator whose header is in one letter case is written as in the study, or else as in the other files."""
    caseless = sorted(batch.shared.pop("caseless", ()))
    tables = [name for name, _ in _mentions(batch, "annotator")]
    uses = " UNION ".join(
        ["SELECT 0 AS origin, annotator FROM annotator", *(f"SELECT origin, annotator FROM {each}" for each in tables)]
    )
    for origin, name in caseless:
        is_same = f"lower(annotator) = {quote_text(name)}"
        doubtful = [each for each, other in caseless if other == name]
        usual = batch.db.value(f"SELECT annotator FROM ({uses}) WHERE {is_same} ORDER BY origin IN {doubtful}, origin")
        for table in tables:
            batch.db.execute(f"UPDATE {table} SET annotator = ? WHERE origin = {origin} AND {is_same}", usual)


def refuse_unsound(batch: Batch, named: dict[str, str]) -> None:
    """Withdraw the rows of overlarge entries, and those with a second spelling of a name."""
    if "pattern" in named:
        _refuse_large_entries(batch, named["pattern"])
    for table in ("lemma", "annotator", "pattern"):  # Each withdraws rows, so the order decides what the next finds.
        if table in named:
            _refuse_second_spellings(batch, table, named[table])


def _refuse_large_entries(batch: Batch, named: str) -> None:
    large = batch.db.execute(f"""
        SELECT lemma, count(*) FROM (FROM {named} UNION SELECT lemma, pattern_id FROM pattern)
        GROUP BY lemma HAVING count(*) > {MAX_PATTERNS}""")
    for lemma, size in large.fetchall():
        cause = f"{shown(lemma)} would have {size:,} patterns, and the limit is {MAX_PATTERNS}"
        for name, column in _mentions(batch, "pattern"):
            _withdraw(batch, name, column, f"lemma = {quote_text(lemma)}", cause, "Check that these are pattern ids.")


def _refuse_second_spellings(batch: Batch, table: str, named: str) -> None:
    """`AV` and `av`, or `2`, `2.0` and `P2`, would silently split one thing's judgments between two."""
    db, key, mentions = batch.db, _KEYS[table], _mentions(batch, table)
    id, scope = key.split()[-1], "lemma" if table == "pattern" else "''"
    bare = rf"regexp_replace(lower({id}), '^(?:p|pattern)?[ _]?0*(\d)', '\1')" if table == "pattern" else f"lower({id})"
    alike = rf"""
        SELECT {scope} AS scope, {id} AS id, regexp_replace({bare}, '\.0?$', '') AS plain
        FROM (FROM {named} UNION SELECT {key} FROM {table}) QUALIFY count(*) OVER (PARTITION BY scope, plain) > 1"""
    if not db.value(f"SELECT count(*) FROM ({alike})"):
        return
    # A spelling stands if the study has it, or a dictionary defines it as a pattern. Otherwise the commonest does.
    standing = (table, "new_pattern") if table == "pattern" else (table,)
    uses = " UNION ALL ".join(
        f"SELECT {scope} AS scope, {column} AS id, {name in standing} AS stands FROM {name}"
        for name, column in [(table, id), *mentions]
    )
    second = batch.temporary(f"""
        SELECT scope, id, first(id) OVER (PARTITION BY scope, plain ORDER BY stands DESC, n DESC, id) AS usual
        FROM (
            SELECT scope, id, plain, bool_or(stands) AS stands, count(*) AS n
            FROM ({alike}) JOIN ({uses}) USING (scope, id) GROUP BY ALL
        ) QUALIFY id <> usual AND NOT stands""")
    remedy = "Write it one way everywhere. If they are two, give them names that differ more."
    for name, column in mentions:
        is_second = f"{second}.scope = {scope} AND {second}.id = {column}"
        first_uses = f"SELECT origin, min(line), id, usual FROM {name} JOIN {second} ON {is_second} GROUP BY ALL"
        if batch.refuse(first_uses, column, f"the {table} {{}} is also written {{}}", remedy):
            db.execute(f"DELETE FROM {name} USING {second} WHERE {is_second}")


def _withdraw(batch: Batch, table: str, column: str, condition: str, cause: str, remedy: str) -> None:
    """Delete staged rows, and report the first in each file."""
    first = batch.db.execute(f"SELECT origin, min(line) FROM {table} WHERE {condition} GROUP BY ALL").fetchall()
    batch.report_rows([(origin, line, column, cause, remedy) for origin, line in first])
    batch.db.execute(f"DELETE FROM {table} WHERE {condition}")


def add_missing(batch: Batch, named: dict[str, str]) -> None:
    for table, ids in named.items():
        rest = ", false AS excluded" if table == "annotator" else ""
        query = f"SELECT *{rest} FROM {ids} ANTI JOIN {table} USING ({_KEYS[table]}) ORDER BY ALL"
        tally(batch.outcome.added, NOUNS[table], batch.db.value(f"INSERT INTO {table} BY NAME {query}"))
