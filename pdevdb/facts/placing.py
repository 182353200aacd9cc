"""Decide, for each file and lemma of a load, the round of its judgments and the version of the entry that it means."""

from pdevdb.common.wording import listed
from pdevdb.facts import rounds
from pdevdb.facts.loading import FILE_LEMMAS, FILES, ORIGINS, Loading
from pdevdb.facts.revision import lemma_query
from pdevdb.facts.stated_rounds import stated_rounds

# A temporary table: source_id, lemma, round (NULL without judgments), version (NULL for today's) and stated_round.
PLACED = "loading_placed"

_HAS_NUMBERS = r"bool_and(regexp_full_match(round, '\d{1,18}')) OVER (PARTITION BY lemma)"


def place_in_rounds(loading: Loading) -> None:
    """A file's round is the one that it states, or --round, or the one that it was in before, or else the latest."""
    batch, db = loading.batch, loading.db
    stated = stated_rounds(loading)
    exported = "FROM new_round WHERE is_latest" if "round" in batch.staged else "FROM round LIMIT 0"
    batch.temporary("FROM detail.source_lemma LIMIT 0", name=PLACED)
    db.execute(
        f"""INSERT INTO {PLACED}
        SELECT file.source_id, lemma,
            if(is_judged, coalesce(stated.round, $1, exported.round, earlier.round, present.round, $2), NULL) AS chosen,
            if(coalesce(chosen = earlier.round, true), earlier.version, NULL), stated.stated_round
        FROM (FROM {FILE_LEMMAS} JOIN {FILES} USING (source_id)) AS file
        LEFT JOIN (SELECT source_id AS like_id, * EXCLUDE (source_id) FROM detail.source_lemma) AS earlier
            USING (like_id, lemma)
        LEFT JOIN {stated} AS stated USING (source_id, lemma)
        LEFT JOIN (SELECT lemma, min(round) AS round FROM ({exported}) GROUP BY lemma) AS exported USING (lemma)
        LEFT JOIN detail.present_version AS present USING (lemma)""",
        *(batch.options.round, rounds.FIRST_ROUND),
    )
    if _is_judged(loading.revision.had_rows):
        rounds.ensure_rounds(db, loading.revision.lemmas)
    if _is_judged(batch.staged) or "round" in batch.staged:
        _open_rounds(loading)
        _say_which_are_earlier(loading)


def _is_judged(tables: set[str]) -> bool:
    return any(fact.table in tables for fact in rounds.JUDGMENTS)


def _open_rounds(loading: Loading) -> None:
    """Add the rounds that are new. They come last, unless all of a lemma's rounds are numbered."""
    batch, db = loading.batch, loading.db
    named = f"SELECT lemma, round, NULL::INTEGER AS position FROM {PLACED} WHERE round IS NOT NULL"
    if "round" in batch.staged:  # From an export.
        named += " UNION ALL SELECT lemma, round, position FROM new_round"
        batch.staged.remove("round")
    new = (
        f"SELECT lemma, round, min(position) AS place FROM ({named}) ANTI JOIN round USING (lemma, round) GROUP BY ALL"
    )
    ranked = batch.temporary(f"""
        SELECT lemma, round, row_number() OVER in_order AS position, lead(round) OVER in_order IS NULL AS is_latest
        FROM (
            SELECT *, if({_HAS_NUMBERS}, try_cast(round AS BIGINT), NULL) AS number FROM (
                FROM ({new}) UNION ALL BY NAME
                SELECT lemma, round, position AS old_place FROM round WHERE lemma IN (SELECT lemma FROM ({new}))
            )
        ) WINDOW in_order AS (PARTITION BY lemma ORDER BY number, old_place, place, natural_key(round))""")
    if not batch.size(ranked):
        return
    ended = db.execute(f"""
        SELECT lemma, new.round FROM {ranked} AS new JOIN round AS old USING (lemma)
        WHERE new.is_latest AND old.is_latest AND new.round <> old.round ORDER BY lemma
    """).fetchall()
    building = _building_on(loading)
    for builds_on in (False, True):
        _end_rounds(loading, dict(pair for pair in ended if (pair in building) == builds_on), builds_on=builds_on)
    db.execute(f"""
        DELETE FROM round WHERE lemma IN (SELECT lemma FROM {ranked});
        INSERT INTO round BY NAME FROM {ranked} ORDER BY lemma, position
    """)


def _building_on(loading: Loading) -> set[tuple[str, str]]:
    """Return each lemma and round that has a workbook which asked only for what edits had made necessary."""
    partial = {place for place, seen in loading.batch.shown.items() if seen.is_partial}
    if not partial:
        return set()
    placed = loading.db.execute(f"SELECT origin, lemma, round FROM {PLACED} JOIN {ORIGINS} USING (source_id)")
    return {(lemma, round) for origin, lemma, round in placed.fetchall() if (origin, lemma) in partial}


def _end_rounds(loading: Loading, next_rounds: dict[str, str], *, builds_on: bool) -> None:
    """End the latest round of these lemmas. A next round that `builds_on` it starts with its judgments."""
    if not next_rounds:
        return
    db, lemmas = loading.db, list(next_rounds)
    rounds.end_round(db, f"({lemma_query(lemmas)})", loading.revision.number, keep_judgments=builds_on)
    names = listed(sorted(set(next_rounds.values())), 3)
    note = f"The results of {listed(lemmas, 5)} now come from round {names}. Earlier rounds are kept."
    if builds_on:
        rounds.hand_on(db, next_rounds)
        note += " This one asked only for what had changed, so it keeps each judgment that has no new answer."
    loading.batch.note(note)


def _say_which_are_earlier(loading: Loading) -> None:
    earlier = loading.db.execute(f"""
        SELECT round, list(DISTINCT lemma ORDER BY lemma) FROM {PLACED} JOIN round USING (lemma, round)
        WHERE NOT is_latest GROUP BY round ORDER BY round
    """)
    for round, lemmas in earlier.fetchall():
        loading.has_earlier_rounds = True
        loading.batch.note(
            f"Round {round} is not the latest of {listed(lemmas, 5)}, so it is kept apart from the results."
        )
