"""A round may only have kept a judgment of an earlier one. When that is corrected or taken out, the copy follows."""

from pdevdb.common.wording import counted
from pdevdb.facts import rounds
from pdevdb.facts.differences import by_key
from pdevdb.facts.loading import Loading
from pdevdb.facts.placing import PLACED
from pdevdb.facts.tables import FACT_TABLE, FactTable

_EARLIER_ROUNDS = f"(SELECT lemma, round FROM {PLACED} JOIN round USING (lemma, round) WHERE NOT is_latest)"


def find_kept(loading: Loading) -> dict[FactTable, str]:
    """Return tables of the judgments that later rounds have kept from the earlier ones that are being loaded."""
    if not loading.has_earlier_rounds:
        return {}
    kept = {}
    for fact in rounds.JUDGMENTS:
        given = FACT_TABLE[fact.given]
        rows = f"FROM {given.table} SEMI JOIN {_EARLIER_ROUNDS} USING (lemma)"
        judgments = f"(FROM ({by_key(given, rows)}) JOIN round USING (lemma, round))"
        kept[given] = loading.batch.temporary(f"""
            SELECT copy.*, original.round AS given_in
            FROM {judgments} AS copy
            JOIN (FROM {judgments} SEMI JOIN {_EARLIER_ROUNDS} USING (lemma, round)) AS original
                USING ({_item(given)}, {given.values})
            WHERE original.position < copy.position
            QUALIFY original.position = min(original.position) OVER (PARTITION BY copy.round, {_item(given)})""")
    return kept


def renew_kept(loading: Loading, kept: dict[FactTable, str]) -> None:
    """Make each of those copies like its original again, unless the load has also answered it anew."""
    db, n_renewed = loading.db, 0
    for given, copies in kept.items():
        item = _item(given)
        now = f"({by_key(given, f'FROM {given.table} SEMI JOIN {copies} USING (lemma)')})"
        originals = f"(SELECT * EXCLUDE (round), round AS given_in FROM {now})"
        outdated = loading.batch.temporary(f"""
            FROM {copies} SEMI JOIN {now} USING ({given.keys}, {given.values})
            ANTI JOIN {originals} USING (given_in, {item}, {given.values})""")
        db.execute(f"DELETE FROM {given.table} AS old USING {outdated} AS new WHERE {given.same_key('old', 'new')}")
        db.execute(f"""
            INSERT INTO {given.table} BY NAME
            SELECT original.* REPLACE (copy.round AS round)
            FROM {given.table} AS original JOIN {outdated} AS copy USING ({item})
            WHERE original.round = copy.given_in
        """)
        rounds.carry_over(db, rounds.present_table(given), rounds.todays_keys(given, f"FROM {outdated}"))
        n_renewed += db.value(f"SELECT count(*) FROM {outdated}")
    if n_renewed:
        loading.batch.note(f"The change also holds for {counted(n_renewed, 'judgment')} that a later round had kept.")


def _item(given: FactTable) -> str:
    """Return the columns that name one judgment in whichever round."""
    return ", ".join(column for column in given.key.split() if column != "round")
