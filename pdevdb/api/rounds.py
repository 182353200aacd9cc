"""Comparing rounds."""

from collections.abc import Sequence

from pdevdb.analysis.rounds import refresh_rounds
from pdevdb.analysis.rounds.comparison import change_rows, choose_rounds, compare_rounds
from pdevdb.api.answer import Answer
from pdevdb.common.choices import several
from pdevdb.output.pages.rounds import rounds_page
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma


def compare(db: Database, lemma: str, rounds: Sequence[str] = ()) -> Answer:
    """Agreement, competing pairs and uncovered KWICs in two rounds of a lemma: by default its last two."""
    lemma = find_lemma(db, lemma)
    names = choose_rounds(db, lemma, several(rounds))
    refresh_rounds(db)
    comparison = compare_rounds(db, lemma, names)
    rows = change_rows(db, lemma, *names).project("* EXCLUDE (title)")
    return Answer(rows, [comparison.conclusion, *comparison.cautions], page=lambda: rounds_page(comparison))
