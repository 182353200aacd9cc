"""The paper's Figure 4: a lemma's grid, with each line beside its row.

Lengths are in pixels. Places are Vega expressions, and users' text is only ever data.
"""

import unicodedata

from pdevdb.analysis.diagnosis.names import Name
from pdevdb.analysis.diagnosis.scale import HIGHEST, LOWEST
from pdevdb.output.report.charts import AMBER, GREY, RAMP, Figure, Record, Spec
from pdevdb.output.report.clustering import Tree
from pdevdb.output.report.entries import Entry
from pdevdb.output.report.grid import Grid, grid_of
from pdevdb.output.report.lines import Kwic

_TREE = 30
_LETTER = 6.4
_CONTEXT_LETTERS = 85
_LONGEST_HEAD = 250
_CROSS = "M-1,-1L1,1M-1,1L1,-1"
_TOOLTIP = {"tooltip": {"field": "about"}}
# From a row for each KWIC to one for each of its rated cells.
_CELLS = [
    {"calculate": "sequence(length(patterns))", "as": "column"},
    {"flatten": ["value", "column"]},
    {"filter": "isValid(datum.value)"},
    {"calculate": "patterns[datum.column]", "as": "pattern"},
    {"calculate": "'KWIC ' + datum.kwic + ', pattern ' + labels[datum.column] + ': ' + datum.value", "as": "about"},
]


def heatmap(entry: Entry, grid: Grid | None = None) -> Figure | None:
    grid = grid or grid_of(entry)
    if not grid:
        return None
    fit, cover = entry.threshold["fit"], entry.threshold["cover"]
    sentences = [
        "Each row is a KWIC and each column a pattern; similar ones stand together.",
        f"A dot marks a pattern that fits ({fit:g} or more), so two dots in a row are rivals.",
        f"A cross marks a KWIC that no pattern covers (all under {cover:g}).",
        "A blank cell was not rated." if grid.has_gaps else "",
        entry.sample_note,
    ]
    names = [entry.names.of(pattern_id) for pattern_id in grid.pattern_ids]
    title = f"How well each pattern of {entry.lemma} describes each KWIC"
    return Figure(title, " ".join(filter(None, sentences)), _spec(grid, names, fit))


def _spec(grid: Grid, names: list[Name], fit: float) -> Spec:
    lines = [_line(row, kwic, grid.pattern_ids) for row, kwic in enumerate(grid.kwics)]
    across = max(19, min(34, 440 // len(names)))
    down = 17 if len(lines) > 25 else 24
    width, height = across * len(names), down * len(lines)
    id_width = min(_widest(lines, "kwic") * _LETTER, 110)
    text_start = width + 24 + id_width
    x = f"(datum.column + 0.5) * {across}"
    y = f"(datum.row + 0.5) * {down}"
    heads, head_height = _heads(names, x, across)

    cells = _layer("rect", x, y, width=across - 1, height=down - 1, aria=True, cursor="pointer")
    cells["transform"] = _CELLS
    cells["encoding"] = {"color": _colour(head_height), "description": {"field": "about"}, **_TOOLTIP}
    dots = _layer("circle", x, y, color="white", size=22, opacity=1, cursor="pointer")
    dots["transform"] = [*_CELLS, {"filter": f"datum.value >= {fit}"}]
    dots["encoding"] = _TOOLTIP
    crosses = _layer("point", f"{width + 9}", y, shape=_CROSS, color=AMBER, size=44, opacity=1)
    crosses["transform"] = [{"filter": "datum.uncovered"}]
    ids = _text("kwic", f"{width + 18}", y, align="left", fontSize=11, color=GREY, limit=id_width + 4)
    row_tree = _branches(grid.rows, "y", down, "x", start=-3, length=-_TREE)
    column_tree = _branches(grid.columns, "x", across, "y", start=height + 3, length=_TREE)
    return {
        "width": width,
        "height": height,
        "params": [
            {"name": "patterns", "value": grid.pattern_ids},
            {"name": "labels", "value": [name.label for name in names]},
            # The page sets `room` to the width it has; the lines get what the cells leave of it.
            {"name": "room", "value": _TREE + text_start + 500},
            # Lines are first cut by counting letters of this width, since outside a browser measuring takes seconds.
            {"name": "letter", "value": _LETTER},
        ],
        "data": {"values": lines},
        "layer": [cells, dots, crosses, heads, ids, *_concordance(lines, text_start, y), row_tree, column_tree],
    }


def _line(row: int, kwic: Kwic, pattern_ids: list[str]) -> Record:
    values = [kwic.values.get(pattern_id) for pattern_id in pattern_ids]
    return {"row": row, "kwic": kwic.id, "uncovered": kwic.uncovered, "value": values, **_shown_text(kwic)}


def _shown_text(kwic: Kwic) -> Record:
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in kwic.target):
        # In three columns, a line in Arabic or Hebrew would be read with its end first.
        before = kwic.left[-_CONTEXT_LETTERS // 3 :]
        return {"left": "", "target": "", "right": f"{before}[{kwic.target}]{kwic.right[:_CONTEXT_LETTERS]}"}
    n_after = _CONTEXT_LETTERS if kwic.target else 2 * _CONTEXT_LETTERS
    left = kwic.left.rstrip()[-_CONTEXT_LETTERS:]
    return {"left": left, "target": kwic.target, "right": kwic.right.lstrip()[:n_after]}


def _heads(names: list[Name], x: str, across: int) -> tuple[Spec, float]:
    """Return the layer of the columns' names, which slant unless they fit upright, and the height that it takes."""
    heads = [{"column": column, "about": name.whole} for column, name in enumerate(names)]
    longest = _widest(heads, "about") * _LETTER
    if longest > across:
        layer = _layer("text", x, "-6", baseline="middle", angle=315, align="left", limit=_LONGEST_HEAD, fontSize=11)
        height = min(longest * 0.85, _LONGEST_HEAD) * 0.71 + 10  # The type is smaller, and 0.71 is the slant's sine.
    else:
        layer = _layer("text", x, "-6", baseline="bottom", fontWeight="bold")
        height = 26
    layer["data"] = {"values": heads}
    layer["encoding"] = {"text": {"field": "about"}, **_TOOLTIP}
    return layer, height


def _colour(head_height: float) -> Spec:
    legend = {"direction": "horizontal", "gradientLength": 150, "gradientThickness": 9, "values": [3, 9, 15, 21]}
    return {
        "field": "value",
        "type": "quantitative",
        "title": "Appropriateness",
        "scale": {"domain": [LOWEST, HIGHEST], "range": RAMP},
        "legend": {**legend, "offset": head_height + 8},
    }


def _concordance(lines: list[Record], start: float, y: str) -> list[Spec]:
    """Return the lines, aligned on their targets. Where room is short the left context goes first, then the rest."""
    target = min(_widest(lines, "target") * (_LETTER + 2), 110) + 14
    spare = f"(room - {_TREE + start + target + 8})"
    needed = min(_widest(lines, "left") * _LETTER + 8, 340)
    left = f"({spare} < 160 ? 0 : min({spare} / 2, {needed:.0f}))"
    right = f"min({spare} - {left}, 420)"
    has_target = f"datum.target && {spare} > 0"

    def context(side: str, x: str, width: str, is_shown: str, **look: object) -> Spec:
        layer = _text("cut", x, y, limit={"expr": width}, **look)
        cut = f"truncate(datum.{side}, floor(({width}) / letter), '{side}')"
        layer["transform"] = [{"filter": is_shown}, {"calculate": cut, "as": "cut"}]
        return layer

    before = context("left", f"{start} + {left}", left, f"{left} > 0", align="right", dir="rtl")
    word = _text("target", f"{start + target / 2} + {left}", y, fontWeight="bold", limit=target)
    word["transform"] = [{"filter": has_target}]
    after = context("right", f"{start + target} + {left}", right, f"{has_target} && {right} > 20", align="left")
    whole_width = f"{left} + {target} + {right}"
    unmarked = context("right", f"{start}", whole_width, f"!datum.target && {spare} > 20", align="left")
    return [before, word, after, unmarked]


def _widest(records: list[Record], field: str) -> int:
    return max(len(record[field]) for record in records)


def _layer(kind: str, x: str, y: str, **look: object) -> Spec:
    return {"mark": {"type": kind, "x": {"expr": x}, "y": {"expr": y}, "aria": False, **look}}


def _text(field: str, x: str, y: str, **look: object) -> Spec:
    layer = _layer("text", x, y, cursor="pointer", **look)
    layer["encoding"] = {"text": {"field": field}}
    return layer


def _branches(tree: Tree, along: str, step: int, up: str, *, start: int, length: int) -> Spec:
    """Return a tree whose leaves are `step` apart on the axis `along`, and which grows from `start` on the other."""
    ends = {
        along: f"datum.ends[0] * {step}",
        f"{along}2": f"datum.ends[1] * {step}",
        up: f"{start} + datum.ends[2] * {length}",
        f"{up}2": f"{start} + datum.ends[3] * {length}",
    }
    return {
        "data": {"values": [{"ends": branch} for branch in tree.branches]},
        "mark": {"type": "rule", "color": "#aaa6b3", "strokeCap": "square", "aria": False},
        "encoding": {channel: {"value": {"expr": place}} for channel, place in ends.items()},
    }
