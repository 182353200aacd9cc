"""Where sentences end in running text."""

import re

# A stop, perhaps a closing quote, and spaces before a capital. After Mr. or J. the sentence goes on.
_BOUNDARY = re.compile(
    r"[.!?](?<!\b[A-HJ-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|Jr|Sr|vs)\.)(?<!\b(?:Mrs|Rev|Gen|Sen|Col|Gov)\.)"
    r"(?<!\bProf\.)(?<!\.[a-z]\.)[\"\u201d\u2019)]?"
    r"(\s+)(?=[\"\u201c\u2018]?[A-Z\u00c0-\u00de\u010c\u0160\u017d\u0391-\u03a9\u0400-\u042f])"
)


def sentences(text: str) -> list[str]:
    found = []
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        found.append(text[start : boundary.start(1)])
        start = boundary.end()
    return [*found, text[start:]]


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the offsets of the sentence that has `text[start:end]`."""
    first = 0
    for boundary in _BOUNDARY.finditer(text):
        if boundary.end() <= start:
            first = boundary.end()
        elif boundary.start() >= end:
            return first, boundary.start(1)
    return first, len(text)
