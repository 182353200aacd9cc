"""A lemma's name may end in its part of speech. sql/headword.sql defines the endings, for SQL and Python alike."""

import re
from functools import cache

from pdevdb.common import resources


def headword(lemma: str) -> str:
    """Return the lemma as a text would have it: `give up` for `give_up.v`, and `shade` for `shade.n`."""
    return _ending().sub(r"\1", lemma).replace("_", " ")


def is_verb(lemma: str) -> bool:
    """Say whether a lemma is a verb: any is, unless it ends in another part of speech."""
    ending = _ending().search(lemma)
    return not (ending and ending[3])


def first_word(lemma: str) -> str:
    """Return the word of the headword that a text inflects: `give` for `give_up.v`."""
    return headword(lemma).strip().partition(" ")[0]


def lemma_key(lemma: str) -> str:
    """Return what all spellings of a lemma share. A bare name is a verb's: `Call.v` is `call`, and `call.n` is not."""
    without_verb_ending = _ending().sub(r"\1\3", lemma)
    return without_verb_ending.replace("_", " ").lower()


@cache
def _ending() -> re.Pattern[str]:
    definition = (resources.VIEWS / "headword.sql").read_text(encoding="utf-8")
    [expression] = re.findall(r"lemma_ending\(\) AS '(.*)';", definition)
    return re.compile(expression)
