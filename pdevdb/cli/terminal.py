"""Tables for a terminal. tabulate aligns and wraps the cells; this chooses the columns that fit side by side."""

import shutil
import sys
from collections.abc import Iterator

from tabulate import tabulate

_GAP = 2
_NARROWEST_TEXT = 12
_LONGEST_WHOLE_WORD = 24


def table_lines(rows: list[list[str]], numeric: list[bool]) -> Iterator[str]:
    """Yield the lines of a table whose first row is its header. Columns that cannot fit go on below, as in R."""
    columns = list(zip(*rows, strict=True))
    natural = [max(map(len, column)) for column in columns]
    widths = natural
    blocks = [list(range(len(columns)))]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns
        floors = [min(_floor(column), width) for column, width in zip(columns, natural, strict=True)]
        blocks = _blocks(floors, room)
        widths = _narrowed(natural, floors, blocks, room)

    rule = ["-" * width for width in widths]
    for block in blocks:
        if block is not blocks[0]:
            yield ""
        # The header and its rule go in as rows, since tabulate would widen a column to pad its heading.
        cells = [[row[i] for i in block] for row in (rows[0], rule, *rows[1:])]
        limits = [widths[i] if widths[i] < natural[i] else None for i in block]
        table = tabulate(
            cells,
            tablefmt="plain",
            disable_numparse=True,
            colalign=["right" if numeric[i] else "left" for i in block],
            maxcolwidths=limits if any(limits) else None,
        )
        yield from table.splitlines()


def _floor(column: tuple[str, ...]) -> int:
    """Return the least width at which a column's text still wraps between words."""
    longest_word = max(map(len, " ".join(column).split()), default=0)
    return min(max(longest_word, _NARROWEST_TEXT), _LONGEST_WHOLE_WORD)


def _blocks(floors: list[int], room: int) -> list[list[int]]:
    """Return the columns in blocks that fit. Each repeats the first columns, which tell the rows apart."""
    ids = [i for i in range(min(3, len(floors))) if sum(floors[: i + 1]) <= room * 0.55]
    blocks = [ids.copy()]
    for i in range(len(ids), len(floors)):
        taken = sum(floors[column] + _GAP for column in blocks[-1])
        if blocks[-1] != ids and taken + floors[i] > room:
            blocks.append(ids.copy())
        blocks[-1].append(i)
    return blocks


def _narrowed(natural: list[int], floors: list[int], blocks: list[list[int]], room: int) -> list[int]:
    """Return widths at which each block fits, taking from its widest columns first."""
    widths = [min(width, room) for width in natural]
    for block in blocks:
        while sum(widths[i] + _GAP for i in block) - _GAP > room:
            spare = [i for i in block if widths[i] > floors[i]]
            if not spare:
                break
            widths[max(spare, key=widths.__getitem__)] -= 1
    return widths
