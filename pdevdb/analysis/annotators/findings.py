"""What there is to say about the annotators, in sentences. The results that they come from must be current."""

from collections import Counter
from collections.abc import Iterator

from pdevdb.analysis.agreement import HEADLINES
from pdevdb.analysis.annotators import FEWEST_TO_FLAG, NEAR_CHANCE
from pdevdb.common.wording import Mark, command_line, counted, listed
from pdevdb.store import Database

_MOST_NAMED = 6
_FLAGS = {
    "random": "little better than at random",
    "constant": "nearly always alike",
    "contrary": "contrary to the rest, as if a scale or the patterns were the other way round",
}
_FLAGGED = """
    SELECT task, flag, list(annotator ORDER BY n_kwics DESC, natural_key(annotator)), min(agreement), min(others)
    FROM annotator_quality WHERE flag IS NOT NULL GROUP BY ALL ORDER BY task DESC, flag DESC
"""
_WITHOUT_FLAGGED = """
    SELECT now.lemma, now.value, without.value
    FROM agreement AS now
    JOIN detail.agreement_without_flagged AS without
        ON without.task = now.task AND without.measure = now.measure AND without.lemma IS NOT DISTINCT FROM now.lemma
    WHERE now.task = ? AND now.measure = ? AND now.value IS NOT NULL AND without.value IS NOT NULL
    ORDER BY now.lemma IS NOT NULL, without.value - now.value DESC, now.lemma LIMIT 3
"""


def findings(db: Database, mark: Mark = str) -> list[str]:
    """Return the sentences for a study's findings. There are none if nothing stands out."""
    return [*cause_notes(db, mark=mark), *flag_notes(db, most=_MOST_NAMED), *model_notes(db)]


def flag_notes(db: Database, most: int | None = None) -> list[str]:
    """Name the flagged annotators, or the `most` who judged most, and say what excluding them would change."""
    notes = []
    for task, flag, names, agreement, others in db.execute(_FLAGGED).fetchall():
        subject = HEADLINES[task].subject
        if len(names) > 1:
            notes.append(f"On {subject}, {len(names):,} annotators answer {_FLAGS[flag]}: {listed(names, most)}.")
            continue
        note = f"On {subject}, annotator {names[0]} answers {_FLAGS[flag]}"
        if agreement is not None and others is not None:
            note += f" (agreement with the rest {_figure(agreement)}, and among the rest {_figure(others)})"
        notes.append(f"{note}.")
    if not notes:
        return []

    query = "SELECT DISTINCT annotator FROM annotator_quality WHERE flag IS NOT NULL ORDER BY natural_key(annotator)"
    names = [name for (name,) in db.execute(query).fetchall()]
    who = names[0] if len(names) == 1 else f"these {len(names):,}"
    changes = list(_changes(db)) or ["leave no agreement that can be measured"]
    if most and len(names) > most:
        advice = f"`{command_line(db.path, 'agreement', '--by', 'annotator')}` lists them all."
    else:
        advice = f"If you decide so, run `{command_line(db.path, 'exclude', *names)}`."
    return [*notes, f"Excluding {who} would {listed(changes)}. They count until you exclude them. {advice}"]


def unjudged_notes(db: Database) -> list[str]:
    """Say of whom the lack of a flag means nothing."""
    query = "SELECT list(DISTINCT annotator ORDER BY annotator) FROM annotator_quality WHERE flag IS NULL AND "
    has_few = f"n_kwics < {FEWEST_TO_FLAG}"
    reasons = {
        has_few: f"they share under {FEWEST_TO_FLAG} KWICs with others",
        f"NOT {has_few} AND coalesce(others, 0) <= {NEAR_CHANCE}": "the rest are too few, or agree too little",
    }
    notes = []
    for condition, reason in reasons.items():
        names = db.value(query + condition)
        if names:
            notes.append(f"It cannot be told whether {listed(names, _MOST_NAMED)} answered at random: {reason}.")
    return notes


def cause_notes(db: Database, lemma: str | None = None, mark: Mark = str) -> list[str]:
    """Say what the disagreement is due to, in each lemma that has one or in this one."""
    query = "FROM detail.disagreement_cause WHERE lemma = coalesce(?, lemma) ORDER BY lemma"
    rows = db.records(query, lemma)
    lemmas = {
        cause: [row["lemma"] for row in rows if row["cause"] == cause] for cause in ("annotators", "entry", "unknown")
    }
    named = {cause: listed([*map(mark, names)], _MOST_NAMED) for cause, names in lemmas.items() if names}
    notes = []
    if "annotators" in named:
        n_lemmas = Counter(name for row in rows if row["cause"] == "annotators" for name in row["annotators"])
        culprits = [name for name, _ in n_lemmas.most_common()]
        notes.append(
            f"In {named['annotators']} the disagreement is due to {counted(len(culprits), 'annotator')}: "
            f"without {listed(culprits, _MOST_NAMED)}, the rest agree well enough."
        )
    if "entry" in named:
        notes.append(
            f"In {named['entry']} the disagreement stays without the weakest annotators, "
            "so look to the entry or the instructions."
        )
    if "unknown" in named:
        notes.append(
            f"In {named['unknown']} it is not known whether the disagreement is due to an annotator or to the entry. "
            "That needs more KWICs or more annotators: at least three, with names."
        )
    return notes


def model_notes(db: Database) -> list[str]:
    """Set each model of the group `model` beside one person."""
    query = """
        FROM detail.group_agreement WHERE kind = 'model' AND agreement IS NOT NULL
            AND name IN (SELECT annotator FROM annotator)
        ORDER BY task DESC, agreement DESC, name LIMIT ?
    """
    notes = []
    for row in db.records(query, _MOST_NAMED):
        subject, figure = HEADLINES[row["task"]].subject, _figure(row["agreement"])
        note = f"On {subject}, the model {row['name']} agrees with the people at {figure}"
        if row["one_person"] is not None:
            note += f", and one person with the rest at {_figure(row['one_person'])}"
        notes.append(f"{note}. Its judgments count in no other result.")
    return notes


def _changes(db: Database) -> Iterator[str]:
    for task, headline in HEADLINES.items():
        rows = db.execute(_WITHOUT_FLAGGED, task, headline.measure).fetchall()
        if not rows:
            continue
        (_, before, after), *of_lemmas = rows
        change = f"take agreement on {headline.subject} from {_figure(before)} to {_figure(after)}"
        if len(of_lemmas) > 1:
            lemma, before, after = of_lemmas[0]
            change += f" (in {lemma} from {_figure(before)} to {_figure(after)})"
        yield change


def _figure(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}"
