"""What a load says of files that were made before their entries were edited."""

from pdevdb.common.wording import listed
from pdevdb.facts.loading import Loading
from pdevdb.facts.placing import PLACED
from pdevdb.facts.versions import MOVED


def say_which_are_outdated(loading: Loading) -> None:
    """Call it while the staged rows still have their files' own ids."""
    if not loading.has_earlier_versions:
        return
    outdated = f"(FROM {PLACED} SEMI JOIN {MOVED} USING (lemma, version))"
    groups = loading.db.execute(f"""
        SELECT list(source_id ORDER BY source_id), lemmas
        FROM (SELECT source_id, list(lemma ORDER BY lemma) AS lemmas FROM {outdated} GROUP BY source_id)
        GROUP BY lemmas ORDER BY min(source_id)
    """).fetchall()
    for source_ids, lemmas in groups:
        paths = listed([str(loading.files[source_id].source.path) for source_id in source_ids], 3)
        numbers, its = ("numbers", "its") if len(source_ids) == 1 else ("number", "their")
        loading.batch.note(
            f"{paths} {numbers} the patterns of {listed(lemmas, 5)} otherwise than the study, "
            f"so {its} rows follow their patterns."
        )
    if groups:
        _say_which_are_retired(loading, outdated)


def _say_which_are_retired(loading: Loading, outdated: str) -> None:
    uses = [
        f"SELECT source_id, lemma, {column} AS pattern_id {loading.with_source(fact)}"
        for fact in loading.staged()
        for column in fact.pattern_columns
    ]
    if not uses:
        return
    retired = loading.db.value(f"""
        SELECT list(DISTINCT lemma || ' ' || pattern_id ORDER BY lemma || ' ' || pattern_id)
        FROM ({" UNION ".join(uses)}) JOIN {outdated} USING (source_id, lemma)
        JOIN detail.wording USING (lemma, version, pattern_id) WHERE pattern_now IS NULL
    """)
    if retired:
        loading.batch.note(f"Retired since, so the rows that name them are not in the results: {listed(retired, 5)}.")
