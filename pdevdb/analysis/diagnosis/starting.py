"""What to do where nothing is judged yet."""

from typing import NamedTuple

from pdevdb.common.wording import command_line
from pdevdb.store import Database


class Start(NamedTuple):
    words: tuple[str, ...]  # of a command
    purpose: str  # To follow the command in a sentence.


_BEST_PLACED = """
    SELECT lemma, coalesce(n_worded, 0) > 1 AS can_forecast, lemma IN (SELECT lemma FROM kwic WHERE text IS NOT NULL)
    FROM lemma
    LEFT JOIN (SELECT lemma, count(coalesce(definition, implicature)) AS n_worded FROM pattern GROUP BY lemma)
        USING (lemma)
    WHERE lemma = coalesce(?, lemma) ORDER BY #2 DESC, #3 DESC, lemma LIMIT 1
"""


def how_to_start(db: Database, lemma: str | None = None) -> Start | None:
    """Return a command that can run on what the lemma, or the study, has so far."""
    for name, can_forecast, has_lines in db.execute(_BEST_PLACED, lemma).fetchall():
        if can_forecast:
            return Start(("forecast", lemma) if lemma else ("forecast",), "predicts which patterns will compete")
        if has_lines:
            return Start(("lines", name), "prints the concordance, to read before you tag it")
    return None


def start_note(db: Database, lemma: str | None = None) -> str:
    """Return that command in a sentence, or else what to load."""
    start = how_to_start(db, lemma)
    if not start:
        return "Load its ratings, or its lines with their text."
    return f"`{command_line(db.path, *start.words)}` {start.purpose}."
