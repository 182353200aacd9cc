"""A study's findings on its entries, for the terminal and the report: first what to change, then the evidence."""

from collections.abc import Iterator

from pdevdb.analysis import diagnosis
from pdevdb.analysis.annotators.findings import findings as annotator_findings
from pdevdb.analysis.diagnosis.advice import Step, advice_on
from pdevdb.analysis.diagnosis.merges import MERGE_RANKING
from pdevdb.analysis.diagnosis.names import names_of
from pdevdb.common.wording import Mark, command_line, counted, listed
from pdevdb.store import Database

_MOST_NAMED = 3
_EDITED = "SELECT min(lemma) FROM detail.needs_rating SEMI JOIN diagnosis USING (lemma)"
_BEST_MERGE = f"SELECT lemma FROM merge_gain WHERE worth_making OR promising ORDER BY {MERGE_RANKING}, lemma"
_SUREST_PROBLEM = f"""
    SELECT lemma FROM verdict WHERE verdict NOT IN ('unproblematic', 'not rated') AND lemma NOT IN ({_BEST_MERGE})
    ORDER BY certainty, place, lemma
"""


def entry_findings(db: Database, mark: Mark = str) -> list[str]:
    """Return the sentences, from results that are current. Each lemma in them has been through `mark`."""
    changes = _next_changes(db)
    sentences: list[str] = []
    for lemma, step in changes.items():
        lead = "Then" if sentences else "What to change next"
        sentences.append(f"{lead}, in {mark(lemma)}: {step.action} {step.how}")
    for sentence in diagnosis.findings(db, mark):
        for step in changes.values():  # A command is given once.
            sentence = sentence.removesuffix(f" {step.how}")
        sentences.append(sentence)
    return [*sentences, *annotator_findings(db, mark), *_shares(db, mark), *_doubtful_tags(db, mark)]


def _next_changes(db: Database) -> dict[str, Step]:
    """Return the first step for an entry that awaits rating, for the best merge, and for the surest other problem."""
    queries = [_BEST_MERGE, _SUREST_PROBLEM]
    if db.value("SELECT count(*) FROM detail.wording"):
        queries.insert(0, _EDITED)
    lemmas = [db.value(f"{query} LIMIT 1") for query in queries]
    changes = {}
    for lemma, steps in advice_on(db, list(filter(None, lemmas))).items():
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
