"""The round that a workbook's judgments belong to, when the workbook states one."""

from collections import defaultdict

from pdevdb.common.wording import listed
from pdevdb.facts.loading import FILES, ORIGINS, Loading
from pdevdb.reading.batch import by_column
from pdevdb.reading.faults import readable_name


def stated_rounds(loading: Loading) -> str:
    """Return SQL for a table with source_id, lemma, the round that the file states, and the round that this means.

    --round overrules a workbook, unless other workbooks were written for that round: this one is then late.
    Without the option, a file stays in the round that it was put in, and a round keeps the name that it was given.
    """
    batch, db = loading.batch, loading.db
    empty = "SELECT 0 AS source_id, '' AS lemma, '' AS stated_round, '' AS round LIMIT 0"
    rows = [(*place, seen.round) for place, seen in batch.shown.items() if seen.round]
    if not rows:
        return f"({empty})"
    with db.registered("given", by_column("origin lemma stated_round", rows)):
        shown = batch.temporary("FROM given")
    stated = batch.temporary(empty)
    db.execute(
        f"""INSERT INTO {stated}
        WITH file AS (
            SELECT source_id, like_id, lemma, min(stated_round) AS stated_round
            FROM {shown} JOIN {ORIGINS} USING (origin) JOIN {FILES} USING (source_id) GROUP BY ALL
        ), with_own_workbooks AS (
            SELECT lemma FROM (FROM file UNION ALL BY NAME FROM detail.source_lemma) WHERE stated_round = $1
        )
        SELECT source_id, lemma, stated_round, coalesce(
            if(stated_round <> $1 AND lemma IN (FROM with_own_workbooks), NULL, $1),
            earlier.round, renamed.round, stated_round
        )
        FROM file
        LEFT JOIN (SELECT source_id AS like_id, lemma, stated_round, round FROM detail.source_lemma) AS earlier
            USING (like_id, lemma, stated_round)
        LEFT JOIN detail.renamed_round AS renamed USING (lemma, stated_round)""",
        batch.options.round,
    )
    if batch.options.round:
        _say_which_differ(loading, stated, batch.options.round)
    return stated


def _say_which_differ(loading: Loading, stated: str, option: str) -> None:
    query = f"SELECT DISTINCT stated_round, round, source_id FROM {stated} WHERE stated_round <> ? ORDER BY ALL"
    names = defaultdict(list)
    for stated_round, round, source_id in loading.db.execute(query, option).fetchall():
        names[stated_round, round].append(readable_name(loading.files[source_id].source.path.name))
    for (stated_round, round), files in names.items():
        why = "as --round says" if round == option else f"since round {option} has workbooks of its own"
        loading.batch.note(
            f"Written for round {stated_round}, and loaded into round {round} {why}: {listed(files, 4)}."
        )
