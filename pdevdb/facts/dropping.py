"""Rows that a reloaded file has lost: ask what is meant, or take them out of the study."""

from collections import defaultdict

from pdevdb.common.wording import command_line, counted, listed
from pdevdb.facts import checks, rounds
from pdevdb.facts.loading import File, Loading
from pdevdb.facts.merge import key_in_words, tally
from pdevdb.facts.tables import FACT_TABLE, NAMED_TABLES, NOUNS, FactTable, mentions, of_lemmas

_QUESTION = "Add --replace to take them out of the study too (its history keeps them), or --keep-dropped to keep them."
# What a row that is only there because others name it looks like.
_IS_BARE = {
    "pattern": "coalesce(definition, implicature, percent::VARCHAR) IS NULL",
    "kwic": "coalesce(text, reference) IS NULL",
    "annotator": "true",
    "lemma": "true",
}


def may_drop(loading: Loading, file: File) -> bool:
    """Say whether a row that the file no longer gives was taken out of it, and not just left unread."""
    source, options = file.source, loading.batch.options
    if not file.earlier or options.keep_dropped or options.is_corpus or source.n_faults or not source.read_as:
        return False
    is_read_otherwise = file.earlier.checksum == source.checksum and file.earlier.kind != source.kinds
    return not is_read_otherwise and file.earlier.kind != "corpus"


def settle_losses(loading: Loading, lost: dict[FactTable, str], droppers: list[int]) -> None:
    """`lost` has a table from `take_differences` for each fact table. Only the files `droppers` may lose rows."""
    db, batch = loading.db, loading.batch
    for source_id, (what, _) in _describe(loading, lost).items():
        source = loading.files[source_id].source
        if source_id not in droppers and source.n_faults and batch.options.skip_invalid:
            batch.note(f"{source.path} has faults, so the study keeps {what} that could not be read from it again.")
    for table in lost.values():
        db.execute(f"DELETE FROM {table} WHERE NOT list_contains(?::INTEGER[], source_id)", droppers)
    lost = {fact: table for fact, table in lost.items() if db.value(f"SELECT count(*) FROM {table}")}
    if not batch.options.replace:
        _drop_cells_given_a_meaning(loading, lost)
        for source_id, (what, example) in _describe(loading, lost).items():
            loading.fault(source_id, f"the file no longer has {what} that it gave before, such as {example}", _QUESTION)
        return
    for fact, table in lost.items():
        if fact.table not in NAMED_TABLES:
            _drop(loading, fact, table)
    for fact, table in lost.items():
        if fact.table in NAMED_TABLES:
            _spare_what_is_used(loading, fact, table)
            _drop(loading, fact, table)
    if lost:
        _drop_unused_names(loading)


def _drop_cells_given_a_meaning(loading: Loading, lost: dict[FactTable, str]) -> None:
    """An unchanged file has lost nothing. If it gives fewer other cells, --column now says what they are."""
    files = loading.files.items()
    unchanged = [str(id) for id, file in files if file.earlier and file.earlier.checksum == file.source.checksum]
    for fact, table in lost.items():
        if unchanged and fact.table.endswith("extra_value"):
            cells = f"FROM {table} WHERE source_id IN ({', '.join(unchanged)})"
            _drop(loading, fact, loading.batch.temporary(cells))
            loading.db.execute(f"DELETE {cells}")


def _describe(loading: Loading, lost: dict[FactTable, str]) -> dict[int, tuple[str, str]]:
    """Return, by file, its losses in words, and the first of them."""
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    examples: dict[int, str] = {}
    for fact, table in lost.items():
        first = f"min([{', '.join(f'{name}::VARCHAR' for name in fact.key.split())}])"
        query = f"SELECT source_id, is_dropped, count(*), {first} FROM {table} GROUP BY ALL ORDER BY ALL"
        for source_id, is_dropped, n_rows, key in loading.db.execute(query).fetchall():
            noun = rounds.present_table(fact).noun
            tally(counts[source_id], noun if is_dropped or " " not in fact.values else f"{noun} cell", n_rows)
            examples.setdefault(source_id, key_in_words(fact, key))
    return {id: (listed([counted(n, noun) for noun, n in counts[id].items()]), examples[id]) for id in sorted(counts)}


def _drop(loading: Loading, fact: FactTable, lost: str) -> None:
    db, outcome = loading.db, loading.batch.outcome
    same_key = fact.same_key("old", "lost")
    present = rounds.present_table(fact)
    keys = loading.batch.temporary(rounds.todays_keys(fact, f"FROM {lost}")) if rounds.is_copy(fact) else None
    if fact in rounds.JUDGMENTS:
        rounds.judge_anew(db, fact, f"FROM {lost}")
    if fact.is_choice:
        db.execute(f"""
            DELETE FROM {fact.table} AS old USING {lost} AS lost WHERE {same_key};
            INSERT INTO {fact.table} BY NAME
            SELECT {fact.keys}, unnest(choice, recursive := true) FROM {lost} WHERE NOT is_dropped
        """)
    else:
        db.execute(f"DELETE FROM {fact.table} AS old USING {lost} AS lost WHERE {same_key} AND is_dropped")
        settings = ", ".join(f"{value} = lost.{value}" for value in fact.values.split())
        if settings:
            db.execute(f"UPDATE {fact.table} AS old SET {settings} FROM {lost} AS lost WHERE {same_key}")
    if keys:
        rounds.carry_over(db, present, f"FROM {keys}")
    tally(outcome.removed, present.noun, db.value(f"SELECT count(*) FROM {lost} WHERE is_dropped"))
    tally(outcome.updated, present.noun, db.value(f"SELECT count(*) FROM {lost} WHERE NOT is_dropped"))


def _spare_what_is_used(loading: Loading, fact: FactTable, lost: str) -> None:
    """A KWIC that other facts name stays. Such a pattern is a fault, since only the user knows where they belong."""
    db = loading.db
    uses = _uses(loading, fact.table)
    used = db.execute(f"""
        SELECT source_id, {fact.keys}, histogram(table_name) FROM {lost} JOIN ({uses}) USING ({fact.keys})
        WHERE is_dropped GROUP BY ALL ORDER BY source_id, {fact.keys}
    """).fetchall()
    db.execute(f"DELETE FROM {lost} WHERE is_dropped AND ({fact.keys}) IN (SELECT {fact.keys} FROM ({uses}))")
    if used and fact.table == "kwic":
        loading.batch.note(f"Kept {counted(len(used), 'KWIC')} that a file has lost, for the sake of their judgments.")
        return
    for source_id, lemma, pattern_id, counts in used:
        retire = command_line(db.path, "edit", "retire", lemma, pattern_id)
        cause = f"the file no longer has pattern {pattern_id} of {lemma}, which has {checks.in_words(counts)}"
        loading.fault(source_id, cause, f"Run `{retire}` or `edit merge` first, or add --keep-dropped to keep it.")


def _uses(loading: Loading, named: str) -> str:
    """Return a query for the uses of a pattern, KWIC, annotator or lemma by stored and by staged rows."""
    lemmas = None if named == "annotator" else loading.revision.lemmas
    stored = checks.uses(named, lemmas)
    if not any(fact.table in loading.batch.staged and fact.table != named for fact, _ in mentions(named)):
        return stored
    staged = {table: FACT_TABLE[table].staged for table in loading.batch.staged}
    return f"{stored} UNION ALL {checks.uses(named, lemmas, tables=staged)}"


def _drop_unused_names(loading: Loading) -> None:
    """Remove the annotators, lemmas and bare ids that only the dropped rows named."""
    db, revision = loading.db, loading.revision
    as_before = {table: revision.before(table) for table in FACT_TABLE}
    for named, key in NAMED_TABLES.items():
        unused = f"""SELECT {key} FROM ({checks.uses(named, None, tables=as_before)})
            EXCEPT SELECT {key} FROM ({_uses(loading, named)})"""
        if named == "annotator":
            _say_who_was_set_apart(loading, unused)
        n_rows = db.value(f"DELETE FROM {named} WHERE {_IS_BARE[named]} AND ({key}) IN ({unused})")
        tally(loading.batch.outcome.removed, NOUNS[named], n_rows)
    db.execute(f"""
        UPDATE detail.wording SET pattern_now = NULL WHERE {of_lemmas(revision.lemmas)}
            AND (lemma, pattern_now) NOT IN (SELECT lemma, pattern_id FROM pattern) AND pattern_now IS NOT NULL
            AND (lemma, pattern_now) IN (SELECT lemma, pattern_id FROM {revision.before("pattern")})
    """)


def _say_who_was_set_apart(loading: Loading, annotators: str) -> None:
    """An annotator who was only renamed would otherwise come back into the results unnoticed."""
    names = loading.db.value(f"""
        SELECT list(annotator ORDER BY annotator) FROM annotator
        WHERE (excluded OR annotator_group IS NOT NULL) AND annotator IN ({annotators})
    """)
    if names:
        loading.batch.note(
            f"Gone, with their exclusion or group: {listed(names, 5)}. "
            "If they only have new names, run `pdevdb exclude` or `pdevdb assign` for those."
        )
