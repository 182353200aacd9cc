"""Rounds, and the versions of an entry that judgments were given on.

The tables rating and best_pattern hold a lemma's latest round under today's patterns. Before an entry changes, or a
round ends, its wording goes to detail.wording and its judgments are copied, as given, to the tables detail.given_*.
A row of the present is then carried over from its copies, until its annotator judges again and they are dropped.
Functions take the name of a table of lemmas.
"""

from collections.abc import Callable

from pdevdb.facts.tables import FACT_TABLE, FACT_TABLES, FactTable, of_lemmas
from pdevdb.store import Database

FIRST_ROUND = "1"
JUDGMENTS = (FACT_TABLE["rating"], FACT_TABLE["best_pattern"])
# An annotator's other cells for a KWIC, such as comments, belong to a round too. All judgments meet this condition.
IN_A_ROUND = "annotator IS NOT NULL AND kwic_id IS NOT NULL"


def behind(fact: FactTable) -> str:
    """Return the view of the copies that the present rows of rating or best_pattern are carried over from."""
    return f"detail.{fact.table}_behind"


def present_table(fact: FactTable) -> FactTable:
    """Return the table whose judgments `fact` keeps as they were given, or else `fact` itself."""
    return next((present for present in FACT_TABLES if present.given == fact.table), fact)


def is_copy(fact: FactTable) -> bool:
    """Say whether present judgments are carried over from this table."""
    return fact.table in [judgment.given for judgment in JUDGMENTS]


def ensure_rounds(db: Database, lemmas: str | None) -> None:
    """Give each judged lemma a first round."""
    if lemmas and not db.value(f"SELECT count(*) FROM {lemmas} ANTI JOIN round USING (lemma)"):
        return
    judged = " UNION ".join(f"SELECT DISTINCT lemma FROM {fact.table} WHERE {of_lemmas(lemmas)}" for fact in JUDGMENTS)
    db.execute(f"""
        INSERT INTO round SELECT lemma, '{FIRST_ROUND}', 1, true FROM ({judged}) ANTI JOIN round USING (lemma)
        ORDER BY lemma
    """)


def forget_lost_lemmas(db: Database, lemmas: str | None) -> None:
    """Remove the rounds and versions of the lemmas that the study no longer has."""
    is_gone = f"{of_lemmas(lemmas)} AND lemma NOT IN (SELECT lemma FROM lemma)"
    db.execute(f"DELETE FROM round WHERE {is_gone}; DELETE FROM detail.wording WHERE {is_gone}")


def end_version(db: Database, lemmas: str, revision: int, *, rows_of: Callable[[str], str] = str) -> None:
    """Keep the entries as they stand, with the judgments given on them. `rows_of` names a table to read for another."""
    ensure_rounds(db, lemmas)
    present = f"(FROM detail.present_version WHERE {of_lemmas(lemmas)})"
    for fact in JUDGMENTS:
        db.execute(f"""
            INSERT INTO {fact.given} BY NAME
            SELECT round, version, {", ".join(fact.columns)} FROM {rows_of(fact.table)} JOIN {present} USING (lemma)
            ANTI JOIN (FROM {behind(fact)} WHERE {of_lemmas(lemmas)}) USING ({fact.keys})
        """)
    db.execute(f"""
        INSERT INTO detail.wording BY NAME
        SELECT lemma, version, pattern_id, definition, implicature, pattern_id AS pattern_now, {revision} AS revision,
            coalesce(lineage, pattern_id || '@' || version) AS lineage
        FROM {rows_of("pattern")} JOIN {present} USING (lemma)
        LEFT JOIN detail.present_lineage USING (lemma, pattern_id)
    """)


def end_round(db: Database, lemmas: str, revision: int, *, keep_judgments: bool = False) -> None:
    """Move the lemmas' judgments out of the present, before another round becomes their latest."""
    extras = FACT_TABLE["extra_value"]
    db.execute(f"""
        INSERT INTO {extras.given} BY NAME SELECT round, {", ".join(extras.columns)}
        FROM extra_value JOIN detail.present_version USING (lemma) WHERE {of_lemmas(lemmas)} AND {IN_A_ROUND}
    """)
    end_version(db, lemmas, revision)
    for fact in [extras] if keep_judgments else [*JUDGMENTS, extras]:
        db.execute(f"DELETE FROM {fact.table} WHERE {of_lemmas(lemmas)} AND {IN_A_ROUND}")


def hand_on(db: Database, next_rounds: dict[str, str]) -> None:
    """Give each lemma's next round copies of the judgments of the one that has just ended, and still is the latest."""
    for fact in JUDGMENTS:
        db.execute(
            f"""INSERT INTO {fact.given} BY NAME SELECT given.* REPLACE (next_round AS round)
            FROM {fact.given} AS given SEMI JOIN (FROM round WHERE is_latest) USING (lemma, round)
            JOIN (SELECT unnest($1) AS lemma, unnest($2) AS next_round) USING (lemma)""",
            *(list(next_rounds), list(next_rounds.values())),
        )


def judge_anew(db: Database, fact: FactTable, rows: str) -> None:
    """Drop the copies behind the judgments with these keys, which are on today's version from now on, or are gone."""
    old_id = "AND given.pattern_id = old.old_id" if "pattern_id" in fact.key else ""
    db.execute(f"""
        DELETE FROM {fact.given} AS given USING (FROM {behind(fact)} SEMI JOIN ({rows}) USING ({fact.keys})) AS old
        WHERE given.lemma = old.lemma AND given.round = old.round AND given.version = old.version
            AND given.kwic_id = old.kwic_id AND given.annotator = old.annotator {old_id}
    """)


def todays_keys(given: FactTable, rows: str, also: str = "") -> str:
    """Return a query for the keys of the present judgments that these copies lie behind, with the column `also`."""
    rows = f"FROM ({rows}) SEMI JOIN (FROM round WHERE is_latest) USING (lemma, round)"
    if not given.is_choice:
        rows = f"""
            SELECT copy.* REPLACE (pattern_now AS pattern_id)
            FROM ({rows}) AS copy JOIN detail.wording USING (lemma, version, pattern_id)"""
    return f"SELECT DISTINCT {', '.join([*also.split(), present_table(given).keys])} FROM ({rows})"


def keep_newest_copies(db: Database, given: FactTable, lemmas: str | None) -> None:
    """Where an annotator judged one thing on two versions in a round, keep only the later judgment."""
    pattern = "" if given.is_choice else ", lineage"
    db.execute(f"""
        DELETE FROM {given.table} WHERE rowid IN (
            SELECT place FROM (SELECT *, rowid AS place FROM {given.table} WHERE {of_lemmas(lemmas)})
            LEFT JOIN detail.wording USING (lemma, version, pattern_id)
            QUALIFY version < max(version) OVER (PARTITION BY lemma, round, kwic_id, annotator{pattern})
        )
    """)
    if given.is_choice:
        return
    # The rating of a merged pattern also outdoes those of its parts, whose lineages had ended by then.
    copies = f"""(
        FROM (SELECT *, rowid AS place FROM {given.table} WHERE {of_lemmas(lemmas)})
        JOIN detail.wording USING (lemma, version, pattern_id))"""
    db.execute(f"""
        DELETE FROM {given.table} WHERE rowid IN (
            SELECT part.place FROM {copies} AS part
            JOIN {copies} AS whole USING (lemma, round, kwic_id, annotator, pattern_now)
            ANTI JOIN detail.wording AS seen
                ON seen.lemma = part.lemma AND seen.version = whole.version AND seen.lineage = part.lineage
            WHERE part.version BETWEEN 1 AND whole.version - 1
                AND whole.lineage NOT IN (
                    SELECT lineage FROM detail.wording WHERE lemma = part.lemma AND version = part.version
                )
        )
    """)


def carry_over(db: Database, fact: FactTable, keys: str) -> None:
    """Make the present judgments with these keys again from the copies behind them."""
    db.execute(f"DELETE FROM {fact.table} AS old USING ({keys}) AS new WHERE {fact.same_key('old', 'new')}")
    db.execute(f"""
        INSERT INTO {fact.table} BY NAME
        SELECT {", ".join(fact.columns)} FROM {behind(fact)} SEMI JOIN ({keys}) USING ({fact.keys})
        WHERE pattern_id IS NOT NULL
        QUALIFY row_number() OVER (PARTITION BY {", ".join(fact.ids)} ORDER BY {fact.prefer}) = 1
    """)
