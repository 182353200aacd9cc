"""Numbers, lines and sentences as the page words them. The templates escape whatever these return."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from pdevdb.common.wording import quoted_for_shell

_AROUND_LEMMA = "\0"
_CODE = re.compile(r"`((?:pdevdb |--)[^`]*)`")


def address(lemma: str) -> str:
    """Return the id of a lemma's page, which is the same in every report."""
    return f"lemma-{quote(lemma, safe='')}"


def mark_lemma(lemma: str) -> str:
    return _AROUND_LEMMA + lemma + _AROUND_LEMMA


def pieces(study: Path, sentence: str) -> Iterator[tuple[str, str]]:
    """Yield a sentence's pieces, each with its kind: text, code, or a lemma that was marked."""
    for place, part in enumerate(sentence.split(_AROUND_LEMMA)):
        if place % 2:
            yield "lemma", part
            continue
        for inner_place, words in enumerate(_CODE.split(part)):
            yield ("code", without_folder(study, words)) if inner_place % 2 else ("text", words)


def without_folder(study: Path, command: str) -> str:
    """Return the command as it is typed in the study's own folder, since the report gets mailed."""
    return command.replace(f"--db {quoted_for_shell(study)}", f"--db {quoted_for_shell(study.name)}")


def last_words(text: str, letters: int) -> str:
    if len(text) <= letters:
        return text
    return "\N{HORIZONTAL ELLIPSIS} " + text[-letters:].split(" ", 1)[-1]


def first_words(text: str, letters: int) -> str:
    if len(text) <= letters:
        return text
    return text[:letters].rsplit(" ", 1)[0] + " \N{HORIZONTAL ELLIPSIS}"


def number(value: float | None, digits: int = 2, sign: str = "") -> str:
    if value is None:
        return "\N{EN DASH}"
    return f"{value:{sign}z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


def p_value(value: float | None) -> str:
    return "< 0.001" if value is not None and value < 0.001 else number(value, 3)
