"""What to do about an entry, from its stored diagnosis. `show`, `analyze` and the report all say this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pdevdb.analysis.diagnosis.listings import Verdicts, verdicts_by_lemma
from pdevdb.analysis.diagnosis.merges import MERGE_RANKING
from pdevdb.analysis.diagnosis.names import Names, names_by_lemma
from pdevdb.analysis.diagnosis.pairs import RANKING
from pdevdb.analysis.diagnosis.phrases import describe_gain, describe_share, merge_command
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.facts.wording_notes import needs_rating
from pdevdb.store import Database

Record = dict[str, Any]

_NOT_KEPT_APART = "ANTI JOIN detail.kept_apart USING (lemma, pattern_a, pattern_b)"
_FOUND = "FROM diagnosis JOIN detail.panel USING (lemma) LEFT JOIN detail.disagreement_cause USING (lemma)"
# Each query has an order, by which a lemma's first row fills the field of _Case that has its name.
_EVIDENCE = {
    "found": (_FOUND, "lemma"),
    "merge": ("FROM merge_gain WHERE NOT starts_with(advice, 'Left alone')", f"{MERGE_RANKING}, patterns"),
    "pair": (f"FROM rival_pair {_NOT_KEPT_APART}", f"competing DESC, {RANKING}, pattern_a, pattern_b"),
}
_CONFUSED = """
    SELECT pattern_confusion.*, catch_all
    FROM pattern_confusion LEFT JOIN rival_pair USING (lemma, pattern_a, pattern_b)
    WHERE NOT list_has_any([pattern_a, pattern_b], ['unclassified', 'not_this_verb'])
"""
# The rated lemmas in which edits have outdated only the tags of people who did not rate, such as the entry's writer.
_RATED_AS_IT_STANDS = """
    WITH rater AS (SELECT DISTINCT lemma, annotator FROM included_rating WHERE lemma IN $1::VARCHAR[])
    SELECT lemma FROM rater
    EXCEPT SELECT lemma FROM detail.carried_judgment SEMI JOIN rater USING (lemma, annotator)
    EXCEPT SELECT lemma FROM detail.needs_rating WHERE reason <> 'reworded'
"""


class Step(NamedTuple):
    action: str
    reason: str
    command: str | None = None

    @property
    def how(self) -> str:
        """The sentence that gives the command."""
        if not self.command:
            return ""
        lead = "To make it" if self.command.startswith("pdevdb edit") else "To start"
        return f"{lead}: `{self.command}`"


@dataclass
class _Case:
    """All that the advice on one lemma rests on. A record is empty if there is none."""

    path: Path
    lemma: str
    names: Names
    verdicts: dict[str, str | None]  # Each with its certainty.
    unrated: str | None  # What edits have left to be rated.
    is_rated_as_it_stands: bool
    found: Record
    merge: Record
    pair: Record
    confused: Record

    def command(self, *words: str) -> str:
        return command_line(self.path, *words)

    def named(self, pair: Record) -> str:
        return self.names.listed([pair["pattern_a"], pair["pattern_b"]])

    def reading(self, pair: Record) -> str:
        """Return the command that shows a pair's wordings and lines."""
        labels = map(self.names.label, (pair["pattern_a"], pair["pattern_b"]))
        return self.command("rivals", self.lemma, *labels)


def advice_on(
    db: Database, lemmas: Sequence[str], verdicts: Verdicts | None = None, names: Mapping[str, Names] | None = None
) -> dict[str, list[Step]]:
    """Return the steps for each lemma, the most pressing first. A lemma that nobody judged has none.

    The diagnosis and the causes of disagreement must be current. Verdicts and names are read unless they are given.
    """
    evidence = {name: _first_rows(db, lemmas, *query) for name, query in _EVIDENCE.items()}
    disputed = [lemma for lemma, found in evidence["found"].items() if found["disagree"]]
    evidence["confused"] = _first_rows(db, disputed, _CONFUSED, "n_confusions DESC, pattern_a, pattern_b")
    verdicts = verdicts_by_lemma(db, lemmas) if verdicts is None else verdicts
    edited = db.value("SELECT list(DISTINCT lemma) FROM detail.wording WHERE lemma IN ?::VARCHAR[]", list(lemmas))
    unrated = needs_rating(db, edited) if edited else {}
    as_they_stand = db.execute(_RATED_AS_IT_STANDS, list(unrated)).fetchall() if unrated else []
    names = names or names_by_lemma(db, lemmas)

    advice = {}
    for lemma in lemmas:
        records = {name: rows.get(lemma, {}) for name, rows in evidence.items()}
        certainties = {each.verdict: each.certainty for each in verdicts[lemma]}
        as_it_stands = (lemma,) in as_they_stand
        case = _Case(db.path, lemma, names[lemma], certainties, unrated.get(lemma), as_it_stands, **records)
        advice[lemma] = list(_steps(case)) if case.found else []
    return advice


def _first_rows(db: Database, lemmas: Sequence[str], source: str, order: str) -> dict[str, Record]:
    if not lemmas:
        return {}
    query = f"""
        FROM ({source}) WHERE lemma IN ?::VARCHAR[]
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY {order}) = 1
    """
    return {row["lemma"]: row for row in db.records(query, list(lemmas))}


def _steps(case: _Case) -> Iterator[Step]:
    found = case.found
    is_outdated = case.unrated and not case.is_rated_as_it_stands
    if is_outdated:
        yield _judge_again(case, "Have the changes judged.", "Since the edits, these need judging")
    merging = merge_command(case.path, case.merge, case.names) if case.merge else None
    if merging:
        yield _merge(case, merging)
    elif "unproblematic" in case.verdicts:
        yield Step("Leave the entry as it is.", "The judgments show nothing that calls for a change.")
    elif found["n_patterns"] > 1:
        yield _no_merge(case)
    if case.pair.get("competing") and not merging:
        yield _sharpen(case)
    if found["uncaptured"]:
        reason = f"None covers {found['n_uncovered']} of the {counted(found['n_kwics'], 'KWIC')}."
        yield Step("Add a pattern, or widen one.", reason, case.command("diagnose", case.lemma, "--show", "uncovered"))
    if found["disagree"] and not merging:
        yield _settle_disagreement(case)
    if "not known" in case.verdicts and not is_outdated:
        reason = "The judgments leave part of the diagnosis open, which does not mean that all is well."
        yield Step("Settle what is not known.", reason, case.command("diagnose", case.lemma))
    if "tentative" in case.verdicts.values():
        reason = "Other KWICs or annotators could overturn a tentative verdict."
        yield Step("To be sure, have more judged.", reason, case.command("diagnose", case.lemma, "--show", "plan"))
    if case.is_rated_as_it_stands:
        yield _judge_again(
            case, "Check the earlier tags.", "The ratings are of today's wording, but some tags are older"
        )


def _judge_again(case: _Case, action: str, lead: str) -> Step:
    reason = f"{lead}: {case.names.shorten(case.unrated or '')}."
    return Step(action, reason, case.command("sheet", "--changed", "--lemma", case.lemma))


def _merge(case: _Case, command: str) -> Step:
    merge = case.merge
    verb = "Merge" if merge["worth_making"] else "Consider merging"
    sentences = [merge["advice"], f"It {describe_gain(merge)}."]
    if merge["caution"]:
        sentences.append("They differ in syntax, so one definition must state each construction.")
    return Step(f"{verb} {case.names.listed(merge['patterns'])}.", " ".join(sentences), command)


def _no_merge(case: _Case) -> Step:
    merge, pair, competing = case.merge, case.pair, case.found["competing"]
    if merge:
        effect = f" {describe_gain(merge)}" if merge["n_kwics"] else ""
        reason = f"The best tried is joining {case.names.listed(merge['patterns'])}"
        reason += f", which{effect}." if effect else "."
        is_settled = competing is not None and merge["advice"].startswith("Not worth making")
        return Step("Do not merge." if is_settled else "Do not merge yet.", f"{reason} {merge['advice']}")
    if competing is None:
        lack = "some ratings are missing" if case.found["n_raters"] else "that takes ratings side by side"
        return Step("Do not merge yet.", f"Whether patterns compete is not known: {lack}.")
    if competing:
        return Step("Do not merge.", "You decided to keep apart the patterns that compete.")
    certainty = case.found["competing_certainty"]
    reason = f"No two patterns compete ({certainty})." if certainty else "No two patterns compete."
    reason += " A merge would join meanings that the ratings tell apart."
    if pair.get("n_both"):
        reason += f" Even of the closest, {case.named(pair)}, {describe_share(pair)}."
    return Step("Do not merge.", reason)


def _sharpen(case: _Case) -> Step:
    pair = case.pair
    broad = pair["catch_all"]
    if broad:
        narrow = pair["pattern_a"] if broad == pair["pattern_b"] else pair["pattern_b"]
        action = f"Narrow the wording of {case.names.whole(broad)}."
        return Step(action, f"It also fits the KWICs of {case.names.whole(narrow)}.", case.reading(pair))
    action = f"Reword {case.named(pair)} to set them apart."
    return Step(action, f"As they stand, {describe_share(pair)}.", case.reading(pair))


def _settle_disagreement(case: _Case) -> Step:
    found, confused = case.found, case.confused
    if found["cause"] == "annotators":
        action = f"Check the judgments of {listed(found['annotators'], 6)}."
        reason = "The disagreement is no reason to change the entry: without them, the rest agree well enough."
        return Step(action, reason, case.command("agreement", "--by", "annotator"))
    if not confused:
        reason = "Annotators read the same patterns differently."
        return Step("Try clearer wordings, examples or instructions.", reason, case.command("diagnose", case.lemma))
    action = f"Try sharper wordings and examples, first for {case.named(confused)}."
    reason = f"Annotators confuse these most, on {counted(confused['n_kwics'], 'KWIC')}."
    if confused["catch_all"]:
        reason += f" Narrow {case.names.label(confused['catch_all'])}, which also fits the other's KWICs."
    reason += " Another round would show whether that helped."
    return Step(action, reason, case.reading(confused))
