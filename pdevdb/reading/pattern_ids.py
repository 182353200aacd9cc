"""Read the pattern ids of staged judgments in the light of their entries."""

from pdevdb.common.wording import counted
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.raw_rows import NUMBER_CELLS
from pdevdb.store import quote_text

# The staged tables that name patterns without defining them, and the columns that do.
NAMING = {
    "rating": ["pattern_id"],
    "best_pattern": ["pattern_id"],
    "entailment": ["pattern_a", "pattern_b"],
    "pattern_example": ["pattern_id"],
    "extra_value": ["pattern_id", "pattern_b"],
}
# A sense key such as sow%2:35:00::, perhaps without its word or its last colons. The group is what all forms share.
_SENSE_KEY = r"^(?:[^%]*%)?(\d:\d\d:\d\d(?::[^:]+:\d+)?):*$"


def settle_pattern_ids(batch: Batch) -> None:
    _refuse_lost_zeros(batch)
    _warn_of_zeros_lost_earlier(batch)
    _expand_sense_keys(batch)


def staged_mentions(batch: Batch) -> list[tuple[str, str]]:
    """Return each staged table and column that names patterns."""
    return [(f"new_{table}", column) for table in NAMING if table in batch.staged for column in NAMING[table]]


def ids_in(mentions: list[tuple[str, str]]) -> str:
    return " UNION ".join(f"SELECT DISTINCT lemma, {column} AS id FROM {table}" for table, column in mentions)


def _defining(batch: Batch) -> list[tuple[str, str]]:
    tables = [*batch.stored_and_staged("pattern"), *batch.stored_and_staged("wordnet_sense")]
    return [(table, "pattern_id") for table in tables]


def _refuse_lost_zeros(batch: Batch) -> None:
    """Refuse 1.1 from a number cell where the entry has 1.10, which a spreadsheet stores as the same number."""
    number_cells = batch.shared.get(NUMBER_CELLS)
    mentions = staged_mentions(batch)
    if not (number_cells and mentions):
        return
    with batch.db.registered("given", by_column("origin line heading id", number_cells)):
        numbers = batch.temporary("FROM given")
    uses = " UNION ".join(f"SELECT origin, lemma, line, {column} AS id FROM {table}" for table, column in mentions)
    twins = rf"""
        SELECT lemma, rtrim(id, '0') AS id, id AS twin FROM ({ids_in(_defining(batch) + mentions)})
        WHERE regexp_full_match(id, '\d+\.\d+0')"""
    unsure = batch.temporary(f"FROM {numbers} JOIN ({uses}) USING (origin, line, id) JOIN ({twins}) USING (lemma, id)")
    cause = "the cell holds the number {}, which may stand for pattern {} of {}"
    remedy = "Format the column as text, and type the id again."
    for (heading,) in batch.db.execute(f"SELECT DISTINCT heading FROM {unsure} ORDER BY heading").fetchall():
        rows = f"SELECT origin, line, id, twin, lemma FROM {unsure} WHERE heading = {quote_text(heading)}"
        batch.refuse(rows, heading, cause, remedy)
    for table, column in mentions:
        is_unsure = f"(origin, line, {column}) IN (SELECT origin, line, id FROM {unsure})"
        batch.db.execute(f"DELETE FROM {table} WHERE {is_unsure}")


def _warn_of_zeros_lost_earlier(batch: Batch) -> None:
    """Ask about a judged 1.1 when the dictionary comes later and has 1.10. The cells' types are no longer known."""
    if "pattern" not in batch.staged:
        return
    twins = batch.db.execute(r"""
        SELECT DISTINCT old.lemma, old.pattern_id, new.pattern_id
        FROM (FROM new_pattern ANTI JOIN pattern USING (lemma, pattern_id)) AS new
        JOIN pattern AS old ON old.lemma = new.lemma AND old.pattern_id = rtrim(new.pattern_id, '0')
        WHERE regexp_full_match(new.pattern_id, '\d+\.\d+0') AND coalesce(old.definition, old.implicature) IS NULL
        ORDER BY ALL LIMIT 5""")
    for lemma, short, long in twins.fetchall():
        batch.note(
            f"The judgments of {lemma} have pattern {short} and never {long}, which a spreadsheet turns into {short}. "
            "If they came from one, check them."
        )


def _expand_sense_keys(batch: Batch) -> None:
    """Take an id that is not in the entry, but is the short form of one sense key there, for that key."""
    mentions = staged_mentions(batch)
    has_keys = " OR ".join(f"EXISTS (FROM {table} WHERE contains(pattern_id, '%'))" for table, _ in _defining(batch))
    if not (mentions and batch.db.value(f"SELECT {has_keys}")):
        return
    defined = " UNION ALL ".join(f"SELECT lemma, pattern_id AS id FROM {table}" for table, _ in _defining(batch))
    unknown = batch.temporary(f"FROM ({ids_in(mentions)}) ANTI JOIN ({defined}) USING (lemma, id)")
    if not batch.size(unknown):
        return
    keys = f"""
        SELECT lemma, regexp_extract(id, '{_SENSE_KEY}', 1) AS short, min(id) AS key,
            min(split_part(id, '%', 1)) AS word
        FROM ({defined}) SEMI JOIN {unknown} USING (lemma) WHERE contains(id, '%')
        GROUP BY lemma, short HAVING count(DISTINCT id) = 1 AND short <> ''"""
    expanded = batch.temporary(f"""
        SELECT used.lemma, id, key
        FROM {unknown} AS used
        JOIN ({keys}) AS keys ON keys.lemma = used.lemma AND short = regexp_extract(id, '{_SENSE_KEY}', 1)
        WHERE NOT contains(id, '%') OR lower(split_part(id, '%', 1)) IN ('', lower(word))""")
    found = batch.db.execute(f"SELECT id, key FROM {expanded} ORDER BY ALL").fetchall()
    if not found:
        return
    for table, column in mentions:
        batch.db.execute(f"""
            UPDATE {table} AS new SET {column} = key FROM {expanded} AS short
            WHERE new.lemma = short.lemma AND new.{column} = short.id""")
    batch.may_repeat.add("rating")
    short, key = found[0]
    batch.note(f"Read {counted(len(found), 'short id')} as the entry's sense keys, such as {short} as {key}.")
