"""A study's findings on its entries, for the terminal and the report: first what to change, then the evidence."""

from collections.abc import Iterator
from typing import NamedTuple

from pdevdb.analysis import diagnosis
from pdevdb.analysis.annotators.findings import findings as annotator_findings
from pdevdb.analysis.diagnosis.advice import Step, advice_on
from pdevdb.analysis.diagnosis.listings import Verdicts, verdicts_by_lemma
from pdevdb.analysis.diagnosis.merges import MERGE_RANKING
from pdevdb.analysis.diagnosis.names import names_of
from pdevdb.common.wording import Mark, command_line, counted, listed
from pdevdb.store import Database

_MOST_NAMED = 3
_EDITED = "SELECT min(lemma) FROM detail.needs_rating SEMI JOIN diagnosis USING (lemma)"
_BEST_MERGE = f"SELECT lemma FROM merge_gain WHERE worth_making OR promising ORDER BY {MERGE_RANKING}, lemma"
_NO_PROBLEM = ("unproblematic", "not rated")
_AROUND_LEMMA = "\0"


class _Findings(NamedTuple):
    sentences: list[str]  # Each lemma in them stands between two of _AROUND_LEMMA.
    first_lemma: str | None


def entry_findings(db: Database, mark: Mark = str) -> list[str]:
    """Return the sentences, from results that are current. Each lemma in them has been through `mark`."""
    sentences = []
    for sentence in _shared(db).sentences:
        pieces = sentence.split(_AROUND_LEMMA)
        pieces[1::2] = map(mark, pieces[1::2])
        sentences.append("".join(pieces))
    return sentences


def lemma_to_change(db: Database) -> str | None:
    """Return the lemma in which the findings say what to change next."""
    return _shared(db).first_lemma


def _shared(db: Database) -> _Findings:
    """Return the findings, which the report and the terminal share. The next write ends that."""
    return db.shared(_gather, reads=())


def _gather(db: Database) -> _Findings:
    verdicts = verdicts_by_lemma(db)
    changes = _next_changes(db, verdicts)
    sentences: list[str] = []
    for lemma, step in changes.items():
        lead = "Then" if sentences else "What to change next"
        sentences.append(f"{lead}, in {_marked(lemma)}: {step.action} {step.how}")
    for sentence in diagnosis.findings(db, _marked, verdicts):
        for step in changes.values():  # A command is given once.
            sentence = sentence.removesuffix(f" {step.how}")
        sentences.append(sentence)
    sentences += [*annotator_findings(db, _marked), *_shares(db, _marked), *_doubtful_tags(db, _marked)]
    return _Findings(sentences, next(iter(changes), None))


def _marked(lemma: str) -> str:
    return _AROUND_LEMMA + lemma + _AROUND_LEMMA


def _next_changes(db: Database, verdicts: Verdicts) -> dict[str, Step]:
    """Return the first step for an entry that awaits rating, for the best merge, and for the surest other problem."""
    edited = db.value(_EDITED) if db.value("SELECT count(*) FROM detail.wording") else None
    to_merge = [lemma for (lemma,) in db.execute(_BEST_MERGE).fetchall()]
    problems = [
        (each.certainty is None, each.certainty, each.place, lemma)
        for lemma in verdicts.keys() - to_merge
        for each in verdicts[lemma]
        if each.verdict not in _NO_PROBLEM
    ]
    surest = min(problems)[-1] if problems else None
    changes = {}
    for lemma, steps in advice_on(db, list(filter(None, [edited, *to_merge[:1], surest])), verdicts).items():
        with_command = [step for step in steps if step.command]
        if with_command:
            changes[lemma] = with_command[0]
    return changes


def _shares(db: Database, mark: Mark) -> Iterator[str]:
    """Say how the tags are shared out in the lemma that has the most lines."""
    tagged = db.value("""
        SELECT list(lemma ORDER BY n_kwics DESC, lemma) FROM diagnosis JOIN detail.panel USING (lemma)
        WHERE n_choosers > 0
    """)
    if not tagged:
        return
    lemma = tagged[0]
    names = names_of(db, lemma)
    query = "SELECT pattern_id, percent FROM tag_share WHERE lemma = ? ORDER BY percent DESC, natural_key(pattern_id)"
    rows = db.execute(query, lemma).fetchall()
    shares = [f"{percent:.0f}% for {names.whole(pattern_id)}" for pattern_id, percent in rows]
    if not shares:
        return
    sentence = f"The patterns' shares of the tagged lines of {mark(lemma)} are {listed(shares, _MOST_NAMED)}."
    if len(tagged) > 1:
        sentence += f" Each of the {len(tagged):,} tagged lemmas has its shares on its own page."
    yield sentence


def _doubtful_tags(db: Database, mark: Mark) -> Iterator[str]:
    if not db.value("SELECT count(*) FROM detail.held_out_prediction"):
        return
    rows = db.execute("SELECT lemma, count(*) AS n FROM doubtful_tag GROUP BY lemma ORDER BY n DESC, lemma").fetchall()
    if not rows:
        yield "The classifier finds no doubtful tags."
        return
    total = counted(sum(n for _, n in rows), "doubtful tag")
    where = listed([f"{n:,} in {mark(lemma)}" for lemma, n in rows], _MOST_NAMED)
    yield f"The classifier finds {total}: {where}. To start: `{command_line(db.path, 'classify', 'doubts')}`"
