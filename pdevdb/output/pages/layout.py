"""The pieces of a page in the terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pdevdb.analysis.diagnosis.differences import Pieces
from pdevdb.common.wording import command_line
from pdevdb.store import Database

_SHORT_LABEL = 8  # A longer one would crowd out the text beside it.
_WIDEST = 120
_UNBROKEN = "\0"  # Stands for a space at which no line may break.
_CONTEXT = 70  # Characters shown on each side of a target.


def paragraph(text: str, indent: int = 2, label: str = "") -> str:
    """Return wrapped text, hanging from its label."""
    lead = " " * indent + (f"{label}  " if label else "")
    width = max(min(shutil.get_terminal_size((100, 24)).columns - 1, _WIDEST), len(lead) + 30)
    words = " ".join(text.split())
    wrapped = textwrap.fill(
        words,
        width,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
        break_long_words=False,
    )
    return wrapped.replace(_UNBROKEN, " ") or lead.rstrip()


def labelled(label: str, texts: Iterable[str | None], indent: int) -> Iterator[str]:
    """Yield the texts one under another, beside a short label or below a long one."""
    given = [text for text in texts if text]
    if len(label) > _SHORT_LABEL or not given:
        yield " " * indent + label
        yield from (paragraph(text, indent + 4) for text in given)
        return
    first, *rest = given
    padded = label.ljust(2)
    yield paragraph(first, indent, padded)
    yield from (paragraph(text, indent, " " * len(padded)) for text in rest)


def section(title: str, lines: Iterable[str]) -> list[str]:
    """Return the lines under their title, or nothing if there are none."""
    body = list(lines)
    return ["", title, *body] if body else []


def starred(pieces: Pieces) -> str:
    return "".join(f"*{text}*" if differs else text for text, differs in pieces)


def kwic_line(kwic: Mapping[str, Any]) -> str:
    return f"({kwic['kwic_id']}) {excerpt(kwic)}"


def excerpt(kwic: Mapping[str, Any]) -> str:
    """Return the text around a KWIC's target, which is in capitals as in the paper."""
    text, start, end = kwic["text"] or "", kwic["target_start"], kwic["target_end"]
    if start is not None:
        left, right = text[:start], text[end:]
        if len(left) > _CONTEXT:
            left = "... " + left[-_CONTEXT:].split(" ", 1)[-1]
        if len(right) > _CONTEXT:
            right = right[:_CONTEXT].rsplit(" ", 1)[0] + " ..."
        text = left + text[start:end].upper() + right
    return text


def command(db: Database, *words: str) -> str:
    return f"`{command_line(db.path, *words)}`".replace(" ", _UNBROKEN)
