"""The lemmas, patterns, KWICs and annotators that staged rows name: each has one spelling, and gets its own row."""

from pdevdb.facts.merge import tally
from pdevdb.facts.tables import NAMED_TABLES, NOUNS
from pdevdb.facts.tables import mentions as all_mentions
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import shown
from pdevdb.reading.limits import MAX_PATTERNS
from pdevdb.store import quote_text

_ASCII = "".join(map(chr, range(0x21, 0x7F)))
_FULL_WIDTH = "".join(chr(ord(character) + 0xFEE0) for character in _ASCII)
# SQL for what the spellings of one name share.
_PLAIN_NAME = r"regexp_replace(lower({}), '\.0?$', '')"
_PLAIN = {
    "lemma": _PLAIN_NAME,
    "annotator": _PLAIN_NAME,
    "pattern": _PLAIN_NAME.format(r"regexp_replace({}, '^(?i)(?:p|pattern)?[ _]?0*(\d)', '\1')"),
    "kwic": r"regexp_replace({}, '^0*(\d+)(?:\.0+|(\.\d+))?$', '\1\2')",
}


def plain_pattern_id(column: str) -> str:
    """Return SQL for what the spellings of one pattern id share, such as 2, 02, 2.0 and P2."""
    return _PLAIN["pattern"].format(column)


def _mentions(batch: Batch, table: str) -> list[tuple[str, str]]:
    """Each staged table and column that names a row of `table`."""
    return [(fact.staged, column) for fact, column in all_mentions(table) if fact.table in batch.staged]


def gather(batch: Batch) -> dict[str, str]:
    """For each of the four tables, a temporary table of the ids that staged rows use."""
    _respell_caseless(batch)
    named: dict[str, str] = {}
    for table, key in NAMED_TABLES.items():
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
    if "kwic" in named and _has_padded_ids(batch, named["kwic"]):
        _refuse_second_spellings(batch, "kwic", named["kwic"])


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
    db, key, mentions = batch.db, NAMED_TABLES[table], _mentions(batch, table)
    id, scope = key.split()[-1], "lemma" if table in ("pattern", "kwic") else "''"
    narrow = f"if(strlen({id}) = length({id}), {id}, translate({id}, '{_FULL_WIDTH}', {quote_text(_ASCII)}))"
    alike = f"""
        SELECT {scope} AS scope, {id} AS id, {_PLAIN[table].format(narrow)} AS plain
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
    if table == "kwic":
        _spare_distinct_kwics(batch, second)
    remedy = "Write it one way everywhere. If they are two, give them names that differ more."
    for column in dict.fromkeys(column for _, column in mentions):
        tables = [name for name, each in mentions if each == column]  # One line may have rows in several.
        is_second = f"{second}.scope = {scope} AND {second}.id = {column}"
        rows = " UNION ALL ".join(
            f"SELECT origin, line, id, usual FROM {t} JOIN {second} ON {is_second}" for t in tables
        )
        first_uses = f"SELECT origin, min(line), id, usual FROM ({rows}) GROUP BY ALL"
        if batch.refuse(first_uses, column, f"the {NOUNS[table]} {{}} is also written {{}}", remedy):
            for name in tables:
                db.execute(f"DELETE FROM {name} USING {second} WHERE {is_second}")


def _has_padded_ids(batch: Batch, named: str) -> bool:
    """A quick test, since KWICs are many and most studies have no id such as `01` or `1.0`."""
    is_padded = "prefix(kwic_id, '0') OR contains(kwic_id, '.0') OR strlen(kwic_id) > length(kwic_id)"
    ids = f"SELECT kwic_id FROM {named} UNION ALL SELECT kwic_id FROM kwic"
    return bool(batch.db.value(f"SELECT count(*) FROM ({ids}) WHERE {is_padded}"))


def _spare_distinct_kwics(batch: Batch, second: str) -> None:
    """`1` and `01` are two KWICs if one file has both, or if their texts differ."""
    files = " UNION ".join(f"SELECT lemma, kwic_id, origin FROM {name}" for name, _ in _mentions(batch, "kwic"))
    tables = batch.stored_and_staged("kwic")
    texts = " UNION ".join(f"SELECT lemma, kwic_id, lower(text) AS text FROM {name}" for name in tables)
    for rows, are_two in ((files, "a.origin = b.origin"), (texts, "a.text <> b.text")):
        batch.db.execute(f"""
            DELETE FROM {second} USING ({rows}) AS a, ({rows}) AS b
            WHERE a.lemma = scope AND b.lemma = scope AND a.kwic_id = id AND b.kwic_id = usual AND {are_two}""")


def _withdraw(batch: Batch, table: str, column: str, condition: str, cause: str, remedy: str) -> None:
    """Delete staged rows, and report the first in each file."""
    first = batch.db.execute(f"SELECT origin, min(line) FROM {table} WHERE {condition} GROUP BY ALL").fetchall()
    batch.report_rows([(origin, line, column, cause, remedy) for origin, line in first])
    batch.db.execute(f"DELETE FROM {table} WHERE {condition}")


# What a new row has besides its ids. Giving WordNet's wording at once is much quicker than filling it in afterwards.
_NEW_ROWS = {
    "annotator": ", false AS excluded, false AS anonymous FROM {}",
    "pattern": """FROM {} LEFT JOIN (SELECT lemma, pattern_id, definition, gloss AS implicature FROM wordnet_sense)
        USING (lemma, pattern_id)""",
}


def add_missing(batch: Batch, named: dict[str, str]) -> None:
    for table, ids in named.items():
        key = NAMED_TABLES[table]
        query = f"SELECT * {_NEW_ROWS.get(table, 'FROM {}').format(ids)} ANTI JOIN {table} USING ({key}) ORDER BY {key}"
        tally(batch.outcome.added, NOUNS[table], batch.db.value(f"INSERT INTO {table} BY NAME {query}"))
