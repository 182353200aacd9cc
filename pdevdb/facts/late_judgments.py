"""Judgments that arrive after their entry was edited, or that take the place of carried-over ones."""

from pdevdb.common.wording import counted
from pdevdb.facts import rounds
from pdevdb.facts.loading import Loading
from pdevdb.facts.merge import merge
from pdevdb.facts.tables import FACT_TABLE, NO_PATTERN, FactTable


def merge_judgments(loading: Loading, fact: FactTable) -> None:
    """Put the staged ratings or best patterns into the study: those on today's version, and the late ones."""
    batch, db = loading.batch, loading.db
    has_copies = db.value(f"SELECT EXISTS (FROM {fact.given})")
    if fact.table in batch.staged:
        if has_copies:
            _make_way(loading, fact)
        merge(batch, fact)
        if has_copies:
            rounds.judge_anew(db, fact, f"FROM {fact.staged}")
    if fact.given in batch.staged:
        _merge_late(loading, FACT_TABLE[fact.given])


def _make_way(loading: Loading, fact: FactTable) -> None:
    """A carried-over judgment gives way without a conflict if it was merged, or its sheet showed today's wording.

    So does any that `sheet --changed` asked for again.
    """
    partial = sorted({origin for (origin, _), seen in loading.batch.shown.items() if seen.is_partial})
    headed = sorted({origin for (origin, _), seen in loading.batch.shown.items() if seen.wording})
    loading.db.execute(f"""
        DELETE FROM {fact.table} AS old USING (
            SELECT {fact.keys} FROM {fact.staged} JOIN {rounds.behind(fact)} USING ({fact.keys})
            WHERE change = 'merged' OR change = 'reworded' AND list_contains({headed}::INTEGER[], origin)
                OR list_contains({partial}::INTEGER[], origin)
        ) AS new WHERE {fact.same_key("old", "new")}
    """)


def _merge_late(loading: Loading, given: FactTable) -> None:
    batch, db = loading.batch, loading.db
    fact = rounds.present_table(given)
    if "detail.wording" in batch.staged:  # An export, which has the present rows too.
        merge(batch, given)
        return
    # A file may name patterns that the version did not have, or have come before the dictionary.
    db.execute(f"""
        INSERT INTO detail.wording BY NAME
        SELECT DISTINCT lemma, version, pattern_id, pattern_id AS pattern_now, pattern_id || '@' || version AS lineage
        FROM {given.staged} ANTI JOIN detail.wording USING (lemma, version, pattern_id)
        WHERE pattern_id NOT IN {NO_PATTERN}
    """)
    todays = batch.temporary(rounds.todays_keys(given, f"SELECT *, rowid AS place FROM {given.staged}", also="place"))
    judged_since = f"""
        FROM {todays} SEMI JOIN {fact.table} USING ({fact.keys}) ANTI JOIN {rounds.behind(fact)} USING ({fact.keys})"""
    n_outdone = db.value(f"DELETE FROM {given.staged} WHERE rowid IN (SELECT place {judged_since})")
    if n_outdone:
        batch.note(f"Left out {counted(n_outdone, fact.noun)} on an earlier wording, since newer ones stand.")
    merge(batch, given, noun=fact.noun)
    rounds.keep_newest_copies(db, given, loading.revision.lemmas)
    rounds.carry_over(db, fact, rounds.todays_keys(given, f"FROM {given.staged}"))
