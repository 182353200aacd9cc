"""A concordance in the terminal, aligned on the verb."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.cells import cell_len

from pdevdb.analysis.diagnosis.names import Names
from pdevdb.common.wording import counted

_SHORT_TAGS = {"unclassified": "u", "not_this_verb": "x", None: ""}
_NARROWEST_SIDE = 20


def concordance_page(lines: Sequence[Mapping[str, Any]], names: Names) -> Iterator[str]:
    """Yield a row for each line, under a heading for each construction if they have one."""
    if not lines:
        return
    labels = _labels(lines, names)
    room = shutil.get_terminal_size((140, 24)).columns - 1 - cell_len(labels[0])
    widest_left = max(cell_len(line["left"]) for line in lines)
    left_width = min(max(room // 2 - 6, _NARROWEST_SIDE), widest_left)
    right_width = max(room - left_width - 2, _NARROWEST_SIDE + 10)
    rows = zip(labels, lines, strict=True)
    for construction, members in groupby(rows, lambda row: row[1].get("construction")):
        group = list(members)
        if construction:
            yield from ("", f"{construction} ({counted(len(group), 'line')})")
        for label, line in group:
            left = _cut(line["left"][::-1], left_width)[::-1]
            right = _cut(f"{line['node']}  {line['right']}", right_width)
            yield f"{label}{' ' * (left_width - cell_len(left))}{left}  {right}".rstrip()


def _labels(lines: Sequence[Mapping[str, Any]], names: Names) -> list[str]:
    """Return each line's id and tag, padded to one width."""
    ids = [line["kwic_id"] for line in lines]
    tags = [_SHORT_TAGS.get(line["pattern_id"], line["pattern_id"]) for line in lines]
    tags = [names.label(tag) for tag in tags]
    id_width, tag_width = max(map(len, ids)), max(map(len, tags))
    return [f"{kwic_id:{id_width}}  {tag:{tag_width}}  " for kwic_id, tag in zip(ids, tags, strict=True)]


def _cut(text: str, width: int) -> str:
    text = text[:width]
    while cell_len(text) > width:  # Some characters take two cells.
        text = text[:-1]
    return text
