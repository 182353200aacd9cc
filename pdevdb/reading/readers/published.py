"""Entries as `pdevdb publish` writes them: every line has a label, and `Id:` starts a pattern."""

import re
from dataclasses import dataclass, field

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import shown
from pdevdb.reading.limits import MAX_CELL, MAX_ID
from pdevdb.reading.options import language_code
from pdevdb.reading.sources import Source

_LABELLED = re.compile(r"(language|lemma|id|share|pattern|definition|implicature|example)\s*:\s*(.*)", re.I | re.S)
_SHARE = re.compile(r"(\d+(?:[.,]\d+)?(?:e-\d+)?)\s*%?(?:\s*\(.*\))?")  # An interval may follow. It is not stored.
_LABELS = "Start each line with Lemma:, Id:, Share:, Pattern:, Implicature: or Example:, and keep it on one line."


@dataclass
class _Pattern:
    line: int
    lemma: str
    id: str
    values: dict[str, str | float] = field(default_factory=dict)
    examples: list[str] = field(default_factory=list)


def is_published(lines: list[str]) -> bool:
    """Say whether a `Lemma:` line is followed by an `Id:` line."""
    labels = [match[1].lower() for match in map(_LABELLED.fullmatch, lines) if match]
    return " lemma id " in f" {' '.join(labels)} "


def read_published(batch: Batch, source: Source, lines: list[str]) -> None:
    origin = batch.add_origin(str(source.path), source, [line for line in lines if line.startswith("#")])
    patterns: list[_Pattern] = []
    lemma = ""
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            continue
        try:
            label, text = _split(line)
            if label == "language":
                batch.language = batch.language or language_code(text)
            elif label == "lemma":
                lemma = text
            elif label == "id" and lemma:
                patterns.append(_Pattern(number, lemma, text))
            elif patterns and patterns[-1].lemma == lemma:
                _add(patterns[-1], label, text)
            else:
                raise PdevdbError(f"{shown(line)} is not part of any pattern", "Put Lemma: and Id: lines above it.")
        except PdevdbError as error:
            batch.fault(origin, number, None, error.cause, error.remedy)

    rows = []
    examples = []
    for pattern in patterns:
        key = (pattern.line, pattern.lemma, pattern.id)
        rows.append((*key, *map(pattern.values.get, ("pattern", "implicature", "share"))))
        examples += [(*key, text) for text in pattern.examples]
    batch.stage_rows("pattern", origin, "lemma pattern_id definition implicature percent", rows)
    batch.stage_rows("pattern_example", origin, "lemma pattern_id text", examples)
    source.read_as.append("entries")
    source.n_rows += len(patterns)


def _split(line: str) -> tuple[str, str]:
    """Return the line's label and its text."""
    match = _LABELLED.fullmatch(line)
    if not match:
        raise PdevdbError(f"{shown(line)} has no label", _LABELS)
    label = match[1].lower().replace("definition", "pattern")
    text = match[2]
    if label in ("lemma", "id") and not 0 < len(text) <= MAX_ID:
        raise PdevdbError(f"a lemma or id must have 1 to {MAX_ID} characters", "Correct it.")
    if len(text) > MAX_CELL:
        raise PdevdbError(f"the {label} has more than {MAX_CELL:,} characters", "Shorten it.")
    return label, text


def _add(pattern: _Pattern, label: str, text: str) -> None:
    if not text:
        return
    if label == "example":
        pattern.examples.append(text)
    elif label in pattern.values:
        raise PdevdbError(f"pattern {pattern.id} has a second {label}", "Put an Id: line above each pattern.")
    elif label == "share":
        pattern.values[label] = _percent(text)
    else:
        pattern.values[label] = text


def _percent(text: str) -> float:
    match = _SHARE.fullmatch(text)
    if not match or float(match[1].replace(",", ".")) > 100:
        raise PdevdbError(f"{shown(text)} is not a share", "Give a percentage from 0 to 100.")
    return float(match[1].replace(",", "."))
