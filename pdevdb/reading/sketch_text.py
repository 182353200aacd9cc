"""Sketch Engine's text export: a header with commas, above rows with bars."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import duckdb

from pdevdb.reading.delimited import Row
from pdevdb.reading.faults import Fault, readable_name
from pdevdb.reading.markup import split_at_target
from pdevdb.reading.text import text_lines

_HEADER = re.compile(r"\s*reference, ?(sentence|left, ?kwic, ?right)(,[\w ]+)*\s*", re.IGNORECASE)
_BAR = re.compile(r"(?:^|(?<=\s))\|(?=\s|$)")
_BAR_AFTER_REFERENCE = re.compile(r"(?:[^\s\"][^|<\"]*\s|\s*)\|\s")


def is_sketch_text(lines: list[str]) -> bool:
    filled = filter(str.strip, lines)
    return any(_HEADER.fullmatch(line) and _BAR_AFTER_REFERENCE.match(below) for line, below in pairwise(filled))


@dataclass
class SketchText:
    path: Path
    encoding: str | None
    is_small: bool = True  # DuckDB cannot read it, so it is read in Python at any size.

    @property
    def name(self) -> str:
        return readable_name(str(self.path))

    def rows(self, width: int | None = None) -> Iterator[Row | Fault]:
        header: list[str] = []
        for number, line in enumerate(text_lines(self.path, self.encoding), 1):
            if _HEADER.fullmatch(line):
                header = line.split(",")
                yield number, header
            else:
                yield number, _cells(line, len(header)) if header else [line]

    def bulk(self, connection: duckdb.DuckDBPyConnection, skip: int, width: int) -> None:
        return None

    def lines_of(self, ordinals: Iterable[int], skip: int) -> dict[int, int]:
        return {}


def _cells(line: str, width: int) -> list[str]:
    """Split a row. Its left context, KWIC and right context may be one text, with the KWIC marked."""
    cells = _BAR.split(line, maxsplit=width - 1)
    if len(cells) == width or len(cells) < 2:
        return cells
    reference, text, *rest = cells
    return [reference, *(split_at_target(text) or [text]), *rest]
