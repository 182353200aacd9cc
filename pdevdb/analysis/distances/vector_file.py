"""The user's own vectors, as word2vec or GloVe text."""

import math
from collections.abc import Set
from pathlib import Path

from pdevdb.common.errors import PdevdbError

_FORM = "Each line holds a word and then its numbers, in UTF-8 text, as word2vec and GloVe write them."


def read_vectors(path: Path, wanted: Set[str]) -> dict[str, list[float]]:
    """The vectors of the wanted words. Others are skipped unparsed, so a file of any size needs little memory."""
    if not path.is_file():
        raise PdevdbError(
            f"{path}: this study's vectors came from this file, which is gone",
            "Give its new place with --vectors, or train vectors with `pdevdb distances --embedding ppmi`.",
        )
    found: dict[str, list[float]] = {}
    promised, count, size = None, 0, 0
    with path.open("rb") as file:
        for number, raw in enumerate(file, 1):
            try:
                line = raw.decode("utf-8-sig").strip()
            except UnicodeDecodeError:
                raise PdevdbError(f"{path}, line {number}: this is not UTF-8 text", _FORM) from None
            if not line:
                continue
            word, _, rest = line.replace("\t", " ").partition(" ")
            if not size and word.isdecimal() and rest.strip().isdecimal():
                promised, size = int(word), int(rest)
                continue
            count += 1
            label = word.lower()
            # The lower-case entry is the label's own; a capitalised one only stands in for it.
            if not size or (label in wanted and (word == label or label not in found)):
                found[label] = _numbers(rest, size, f"{path}, line {number}")
                size = len(found[label])
    if promised not in (None, count):
        raise PdevdbError(
            f"{path}, line 1: it promises {promised} vectors, but {count} follow", "Copy it again, whole."
        )
    return found


def _numbers(text: str, size: int, place: str) -> list[float]:
    try:
        numbers = [float(number) for number in text.split()]
    except ValueError:
        numbers = []
    if not numbers or not all(map(math.isfinite, numbers)):
        raise PdevdbError(f"{place}: the word is not followed by numbers only", _FORM)
    if size not in (0, len(numbers)):
        raise PdevdbError(f"{place}: this vector has {len(numbers)} numbers, and the file's have {size}", _FORM)
    return numbers
