"""How a heading shows what its column holds."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Other names for our columns, without case or punctuation, the likeliest first. Our own name always comes before them.
_SYNONYMS = {
    "lemma": "verb headword",
    "pattern_id": "pattern patternnumber patternno sense senseid",
    "kwic_id": "sentid sentenceid lineid sentenceno sentencenumber lineno linenumber kwicno",
    "annotator": "annotatorid annotatorname rater raterid ratername workerid",
    "annotator_group": "ratergroup workergroup group",
    "score": "rating likert scores ratings",
    "text": "kwic sentence context",
    "implicature": "gloss",
    "percent": "percentage",
    "finite": "finiteness",
    "pattern_a": "pattern1",
    "pattern_b": "pattern2",
    "mutual_entailment": "entailment",
    "best": "bestpattern wsd tag",
    "id": "jointid x",
    "left": "leftcontext contextleft contextbefore pre",
    "node": "kwic keyword target hit queryitem match term",
    "right": "rightcontext contextright contextafter post",
    "reference": "docname",
    "type": "term semantictype",
    "alias": "from",
    "example": "examples",
}

# GradeUp's LikAnn and WSDAnn, but not words such as `liked`.
RATER_COLUMN = re.compile(r"(lik(?!(?-i:el|e[ds]?$)|elih|ely$)(?:ert)?|wsd(?:[\W_]*num)?)[\W_]*(\w.*)", re.IGNORECASE)
# One of several ratings on a row: `Rating 2` by whoever came second, or `Rater 2` by one person.
NUMBERED_RATING = re.compile(r"(?:(?P<unnamed>rating|score|judge?ment)|rater|annotator)[ _.]?(?P<number>\d+)", re.I)
_NUMBERED_PATTERN = re.compile(
    r"(?:(?:pattern|sense|p)[ _.#]*)?(\d{1,3}(?:\.\d+)*[a-z]?)"
    r"(?: *[(\[].*|[:.](?: .*)?| [-\u2013=] .*| score| rating)?",
    re.IGNORECASE,
)
_NAMED_PATTERN = re.compile(r"pattern +(\S.*?) *(?:\n.*)?", re.IGNORECASE | re.DOTALL)
_TAGGER_COLUMN = re.compile(r"(?:best(?:[ _]?pattern)?|tag|wsd)[ _.]+(\w.*)", re.IGNORECASE)


@lru_cache(4096)
def plain(name: str) -> str:
    """Return a name without letter case or punctuation."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
    return letters or name.strip().replace("%", "percent")


@lru_cache(4096)
def spellings(column: str) -> tuple[str, ...]:
    return (plain(column), *_SYNONYMS.get(column, "").split())


def find_columns(ours: Sequence[str], header: Sequence[str]) -> dict[str, int]:
    """Return the place of each of our columns that the header has."""
    places = {plain(name): index for index, name in reversed(list(enumerate(header)))}
    found: dict[str, int] = {}
    for column in ours:
        for spelling in spellings(column):
            if spelling in places:
                found[column] = places.pop(spelling)
                break
    return found


def tagger_in(heading: str) -> str | None:
    """Return the annotator whose best patterns a column such as `Best Ann` holds."""
    found = _TAGGER_COLUMN.fullmatch(heading)
    return found[1] if found and plain(heading) not in spellings("best") else None


def is_wsd(heading: str) -> bool:
    return heading.lower().startswith("wsd")


def pattern_in(heading: str) -> str | None:
    """Return the pattern that a sheet's column rates. A reminder of its meaning may follow the number."""
    found = _NUMBERED_PATTERN.fullmatch(heading) or _NAMED_PATTERN.fullmatch(heading)
    return found[1] if found else None
