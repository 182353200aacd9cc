"""The record of which file gave which fact. A reload compares a file with its record, and not with the study."""

from pdevdb.facts.loading import FILES, Loading, is_among_files
from pdevdb.facts.placing import PLACED
from pdevdb.facts.revision import BLOCKS
from pdevdb.facts.tables import FactTable, of_lemmas
from pdevdb.reading.batch import by_column
from pdevdb.store import quote_text


def recorded_rows(loading: Loading, fact: FactTable, sources: str) -> str:
    """Return a query for the rows that these files gave, with source_id and their lemma's round and version."""
    revision = loading.revision
    shape = revision.shapes[fact.table]
    is_watched = of_lemmas(revision.lemmas if shape.has_lemma else None)
    record = f"""FROM detail.source_row
        WHERE table_name = {quote_text(fact.table)} AND source_id IN ({sources}) AND {is_watched}"""
    rows = f"""
        SELECT source_id, {shape.unpacked} {record} AND cells IS NOT NULL
        UNION ALL BY NAME
        {revision.rows_of_blocks(fact.table, f"{record} AND cells IS NULL")}"""
    columns = f"source_id, {', '.join(fact.columns)}"
    if not shape.has_lemma:
        return f"SELECT {columns}, NULL::VARCHAR AS round, NULL::INTEGER AS version FROM ({rows})"
    return f"SELECT {columns}, round, version FROM ({rows}) JOIN detail.source_lemma USING (source_id, lemma)"


def keep_as_read(loading: Loading) -> None:
    """Copy the staged rows of the files that a reload or an earlier version of an entry is about to alter."""
    loading.rewritten = {file.source_id for file in loading.files.values() if file.earlier}
    placed_earlier = f"""
        SELECT DISTINCT source_id FROM {PLACED} AS placed JOIN detail.present_version AS present USING (lemma)
        WHERE placed.version IS NOT NULL OR placed.round <> present.round"""
    if loading.has_earlier_rounds or loading.has_earlier_versions:
        loading.rewritten |= {source_id for (source_id,) in loading.db.execute(placed_earlier).fetchall()}
    for fact in _traced(loading) if loading.rewritten else ():
        rows = f"{loading.with_source(fact)} WHERE {_is_rewritten(loading)}"
        loading.batch.temporary(rows, name=f"read_{fact.staged}")


def record_files(loading: Loading, revision: int) -> None:
    """Note the files as loaded, with their rows. Call it once the revision is recorded."""
    db, files = loading.db, loading.files.values()
    if not files:
        return
    rows = [
        (
            *(file.source_id, file.source.location, loading.loaded.relative_path(file.source), file.source.checksum),
            *(file.source.kinds, file.source.n_rows, file.source.n_faults),
        )
        for file in files
    ]
    with db.registered("given", by_column("source_id path relative_path checksum kind n_rows n_faults", rows)):
        db.execute(
            f"""INSERT INTO source BY NAME SELECT *, ?::VARCHAR[] AS options, {revision} AS revision, true AS is_traced,
                date_trunc('second', timezone('UTC', now())) AS loaded_at FROM given""",
            loading.batch.options.about_files(),
        )
    if loading.is_reload:
        db.execute(f"UPDATE source SET replaced_in = {revision} WHERE source_id IN (SELECT earlier_id FROM {FILES})")

    # Nothing tells which rows of such a file were taken, so it keeps the record that it had.
    faulty = [file.source_id for file in files if file.source.n_faults and file.source_id in loading.rewritten]
    is_faulty = is_among_files(faulty)
    for table in ("detail.source_row", "detail.source_lemma") if faulty else ():
        db.execute(f"""
            INSERT INTO {table} BY NAME SELECT old.* REPLACE (file.source_id AS source_id)
            FROM {table} AS old JOIN (FROM {FILES} WHERE {is_faulty}) AS file ON old.source_id = file.earlier_id
        """)
    db.execute(f"""
        INSERT INTO detail.source_lemma
        SELECT source_id, lemma, placed.round, coalesce(placed.version, present.version), stated_round
        FROM {PLACED} AS placed JOIN detail.present_version AS present USING (lemma) WHERE NOT {is_faulty} ORDER BY ALL
    """)
    for fact in _traced(loading):
        given = f"{loading.with_source(fact)} WHERE NOT {_is_rewritten(loading)}"
        if loading.rewritten and loading.batch.has_temporary(f"read_{fact.staged}"):
            given += f" UNION ALL FROM read_{fact.staged} WHERE NOT {is_faulty}"
        _record_rows(loading, fact, given)


def _record_rows(loading: Loading, fact: FactTable, given: str) -> None:
    """Count the blocks that the study has just as a file gives them, and list the rows of the others."""
    db, shape = loading.db, loading.revision.shapes[fact.table]
    name = quote_text(fact.table)
    distinct = "DISTINCT" if fact.table in loading.batch.may_repeat else ""
    digests = f"SELECT {distinct} source_id, {shape.block}, {shape.digest} AS digest FROM ({given})"
    blocks = loading.batch.temporary(f"""
        SELECT file.*, stored.digest IS NOT NULL AS is_stored FROM (
            SELECT source_id, lemma, annotator, count(*) AS n_rows, sum(digest) AS total FROM ({digests}) GROUP BY ALL
        ) AS file LEFT JOIN (FROM {BLOCKS} WHERE table_name = {name}) AS stored
            ON {shape.same_block("file", "stored")} AND file.total = stored.digest""")
    into = f"INSERT INTO detail.source_row BY NAME SELECT {name} AS table_name, source_id"
    n_counted = db.value(f"{into}, lemma, annotator, n_rows FROM {blocks} WHERE is_stored ORDER BY ALL")
    if n_counted < loading.batch.size(blocks):
        db.execute(f"""
            {into}, {shape.packed} FROM (
                SELECT {distinct} * EXCLUDE (origin, line) FROM ({given}) AS fact
                SEMI JOIN (FROM {blocks} WHERE NOT is_stored) AS block
                    ON fact.source_id = block.source_id AND {shape.same_block("fact", "block")}
            )
        """)


def _traced(loading: Loading) -> list[FactTable]:
    return [fact for fact in loading.staged() if fact.is_traced]


def _is_rewritten(loading: Loading) -> str:
    return is_among_files(loading.rewritten)
