"""Judgments that arrive after their entry was edited, or that take the place of carried-over ones."""

from pdevdb.common.wording import counted
from pdevdb.facts import rounds
from pdevdb.facts.differences import by_key
from pdevdb.facts.loading import Loading
from pdevdb.facts.merge import merge
from pdevdb.facts.tables import FACT_TABLE, NO_PATTERN, FactTable


def merge_judgments(loading: Loading, fact: FactTable) -> None:
    """Put the staged ratings or best patterns into the study: those on today's version, and the late ones."""
    batch, db, given = loading.batch, loading.db, FACT_TABLE[fact.given]
    is_export = "detail.wording" in batch.staged  # It has the present rows as well as their copies.
    has_late = given.table in batch.staged and not is_export
    if has_late:
        _add_missing_wordings(loading, given)
        _meet_other_versions(loading, fact, given)
    if fact.table in batch.staged:
        has_copies = db.value(f"SELECT EXISTS (FROM {given.table})") and not is_export
        if has_copies:
            _make_way(loading, fact)
        merge(batch, fact)
        if has_copies:
            rounds.judge_anew(db, fact, f"FROM {fact.staged}")
    if given.table in batch.staged:
        merge(batch, given, noun=fact.noun if has_late else None)
    if has_late:
        rounds.keep_newest_copies(db, given, loading.revision.lemmas)
        rounds.carry_over(db, fact, rounds.todays_keys(given, f"FROM {given.staged}"))


def _is_superseded(loading: Loading) -> str:
    """Return SQL that tells where two judgments are known to be of different wordings, and so cannot conflict."""
    headed = sorted({origin for (origin, _), seen in loading.batch.shown.items() if seen.wording})
    return f"coalesce(change = 'merged' OR change = 'reworded' AND list_contains({headed}::INTEGER[], origin), false)"


def _is_asked_again(loading: Loading) -> str:
    """Return SQL that tells the answers to `sheet --changed`."""
    partial = sorted({origin for (origin, _), seen in loading.batch.shown.items() if seen.is_partial})
    return f"list_contains({partial}::INTEGER[], origin)"


def _make_way(loading: Loading, fact: FactTable) -> None:
    """Remove the carried-over judgments that staged ones take the place of, and any that were asked for again."""
    superseded = f"""SELECT {fact.keys} FROM {fact.staged} JOIN {rounds.behind(fact)} USING ({fact.keys})
        WHERE {_is_superseded(loading)} OR {_is_asked_again(loading)}"""
    loading.db.execute(
        f"DELETE FROM {fact.table} AS old USING ({superseded}) AS new WHERE {fact.same_key('old', 'new')}"
    )


def _add_missing_wordings(loading: Loading, given: FactTable) -> None:
    """A file may name patterns that its version did not have, or have come before the dictionary."""
    loading.db.execute(f"""
        INSERT INTO detail.wording BY NAME
        SELECT DISTINCT lemma, version, pattern_id, pattern_id AS pattern_now, pattern_id || '@' || version AS lineage
        FROM {given.staged} ANTI JOIN detail.wording USING (lemma, version, pattern_id)
        WHERE pattern_id NOT IN {NO_PATTERN}
    """)


def _meet_other_versions(loading: Loading, fact: FactTable, given: FactTable) -> None:
    """Settle the late judgments of things that their annotators have also judged on another version."""
    batch, db = loading.batch, loading.db
    late = f"""
        SELECT late.* REPLACE (if(seen.old_id IS NULL, late.pattern_id, seen.pattern_id) AS pattern_id),
            late.rowid AS place, change
        FROM {given.staged} AS late
        JOIN round ON round.lemma = late.lemma AND round.round = late.round AND is_latest
        LEFT JOIN detail.wording_change AS seen
            ON seen.lemma = late.lemma AND seen.version = late.version AND seen.old_id = late.pattern_id"""
    # What was asked again is late only for a further edit, and still outdoes the judgments from before it was asked.
    newest = f"SELECT {fact.keys}, max(version) AS stored_version FROM {rounds.behind(fact)} GROUP BY ALL"
    late = f"""SELECT * EXCLUDE (stored_version) FROM ({late}) LEFT JOIN ({newest}) USING ({fact.keys})
        WHERE NOT coalesce({_is_asked_again(loading)} AND stored_version < version, false)"""
    met = batch.temporary(f"""
        SELECT *, bool_or({_is_superseded(loading)}) OVER (PARTITION BY {fact.keys}) AS is_outdone FROM ({late})
        SEMI JOIN {fact.table} USING ({fact.keys}) ANTI JOIN {rounds.behind(fact)} USING ({fact.keys}, version)""")
    n_met, n_outdone = db.execute(f"SELECT count(*), count(*) FILTER (is_outdone) FROM {met}").fetchall()[0]
    if not n_met:
        return
    if n_outdone:
        batch.note(
            f"Left out {counted(n_outdone, fact.noun)} on an earlier wording, since others stand in their place."
        )
    # The others are like any two judgments with one key: the same, or in conflict unless the file is to replace.
    open_rows = f"FROM {met} WHERE NOT is_outdone AND pattern_id IS NOT NULL"
    stored = f"FROM {fact.table} SEMI JOIN {met} USING ({fact.keys})"
    differing = batch.temporary(f"{by_key(fact, open_rows)} EXCEPT {by_key(fact, stored)}")
    staying = f"FROM {met} SEMI JOIN {differing} USING ({fact.keys})"
    if batch.options.replace:
        rounds.judge_anew(db, fact, f"FROM {differing}")
        db.execute(f"DELETE FROM {fact.table} AS old USING {differing} AS new WHERE {fact.same_key('old', 'new')}")
    else:
        batch.stage(
            fact.table, f"SELECT origin, line, {', '.join(fact.columns)} {staying} WHERE pattern_id IS NOT NULL"
        )
        staying += " LIMIT 0"
    db.execute(f"DELETE FROM {given.staged} WHERE rowid IN (SELECT place FROM {met} EXCEPT (SELECT place {staying}))")
