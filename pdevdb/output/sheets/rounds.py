"""Which round each lemma's worksheets are written for."""

from collections import defaultdict
from collections.abc import Sequence

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import listed
from pdevdb.facts.rounds import FIRST_ROUND
from pdevdb.output.sheets.asking import Ask
from pdevdb.store import Database

_AFRESH = (
    "This is a new round, {round}, of {lemmas}. Once it is loaded, the results come from it alone, and the earlier "
    "rounds are kept. To add to a round instead, name that one with --round."
)
_BUILDS_ON = (
    "This is a new round, {round}, of {lemmas}. It starts from the judgments that stand, and each answer takes the "
    "place of an outdated one. The earlier round is kept as it was."
)
_IN_PLACE = "In round {round} of {lemmas}, each answer will take the place of an outdated one, which the history keeps."
_REPEATED = (
    "Round {round} of {lemmas} already has some of these answers. They can be left empty, and `load` refuses one that "
    "differs. For a new round, give its name with --round."
)
_EARLIER = "Round {round} is not the latest of {lemmas}, so these answers will be kept apart from the results."


def choose_rounds(db: Database, asks: Sequence[Ask], named: str | None, notes: list[str]) -> dict[str, str]:
    """Return each lemma's round: the one named; the next, if answers would displace the round's own; or the latest."""
    by_lemma = defaultdict(list)
    for ask in asks:
        by_lemma[ask.lemma].append(ask)
    query = "SELECT lemma, list(round ORDER BY position) FROM round GROUP BY lemma"
    rounds: dict[str, list[str]] = dict(db.execute(query).fetchall())
    task = asks[0].task
    annotators = sorted({ask.annotator for ask in asks})
    judged = _judged(db, task, annotators) if task != "decisions" else {}

    chosen = {}
    told: dict[tuple[str, str], list[str]] = defaultdict(list)  # The lemmas of each note and round.
    for lemma, own in by_lemma.items():
        names = rounds.get(lemma, [])
        latest = names[-1] if names else FIRST_ROUND
        answered = [judged.get((lemma, ask.annotator, ask.task == "tags"), set()) & set(ask.kwic_ids) for ask in own]
        if task == "changes":
            is_next = any(answered)
        else:
            is_next = all(answered) and set().union(*answered) >= {id for ask in own for id in ask.kwic_ids}
        round = chosen[lemma] = named or (_next_name(names) if is_next else latest)
        if round in names[:-1] and task == "changes":
            raise PdevdbError(f"Round {round} of {lemma} is over", "Leave out --round, or name a new round.")
        if round in names[:-1]:
            told[_EARLIER, round].append(lemma)
        elif names and round != latest:
            told[_BUILDS_ON if task == "changes" else _AFRESH, round].append(lemma)
        elif any(answered):
            told[_IN_PLACE if task == "changes" else _REPEATED, round].append(lemma)
    notes += [note.format(round=round, lemmas=listed(lemmas, 5)) for (note, round), lemmas in told.items()]
    return chosen


def _judged(db: Database, task: str, annotators: list[str]) -> dict[tuple[str, str, bool], set[str]]:
    """Return the KWICs on which an answer may meet one of the latest round: by lemma, annotator, and whether a tag."""
    if task == "changes":  # A judgment that the round has only kept is safe in the round that it was given in.
        rows = """
            SELECT lemma, annotator, false AS is_tag, kwic_id FROM (
                SELECT lemma, round, version, kwic_id, old_id AS pattern_id, annotator, score FROM detail.rating_behind
                UNION ALL
                SELECT lemma, round, version, kwic_id, old_id, annotator, NULL FROM detail.best_pattern_behind
            ) ANTI JOIN detail.kept_judgment USING (lemma, round, version, kwic_id, pattern_id, annotator)"""
    else:
        rows = """
            SELECT lemma, annotator, false AS is_tag, kwic_id FROM rating
            UNION ALL SELECT lemma, annotator, true, kwic_id FROM best_pattern"""
    query = f"""
        SELECT lemma, annotator, is_tag, list(DISTINCT kwic_id) FROM ({rows})
        WHERE annotator IN ?::VARCHAR[] GROUP BY ALL"""
    found = db.execute(query, annotators).fetchall()
    return {(lemma, annotator, is_tag): set(kwic_ids) for lemma, annotator, is_tag, kwic_ids in found}


def _next_name(names: Sequence[str]) -> str:
    numbers = [int(name) for name in names if name.isdecimal()]
    return str(max([len(names), *numbers]) + 1)
