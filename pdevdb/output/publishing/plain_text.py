"""Entries as the text that `load` reads."""

import re
from collections.abc import Iterator

from pdevdb.output.publishing.dictionary import MADE_UP, Dictionary, Pattern


def as_text(dictionary: Dictionary) -> str:
    lines = [f"# {MADE_UP}", ""] if dictionary.made_up else []
    lines += [f"Language: {dictionary.language}", ""]
    for entry in dictionary.entries:
        lines.append(f"Lemma: {entry.lemma}")
        if entry.basis:
            lines.append(f"# {entry.basis}")
        for pattern in entry.patterns:
            lines += ["", *_pattern_lines(pattern)]
        lines.append("")
    return "\n".join(lines)


def _pattern_lines(pattern: Pattern) -> Iterator[str]:
    """Every line has a label, so that no id or text can be taken for another thing."""
    yield f"Id: {pattern.id}"
    if pattern.share:
        yield f"Share: {pattern.share} ({pattern.interval})" if pattern.interval else f"Share: {pattern.percent:.10g}%"
    if pattern.definition:
        yield f"Pattern: {_one_line(pattern.definition)}"
    if pattern.implicature:
        yield f"Implicature: {_one_line(pattern.implicature)}"
    for example in pattern.examples:
        yield f"Example: {_one_line(example.text)}"


def _one_line(text: str) -> str:
    return re.sub(r"\s*[\r\n]\s*", " ", text)
