"""The paper's Figure 4: a lemma's KWICs against its patterns, both clustered, with each line beside its row."""

import unicodedata

import numpy as np

from pdevdb.analysis.diagnosis.scale import HIGHEST, LOWEST
from pdevdb.output.report.charts import AMBER, GREY, RAMP, Figure, Record, Spec
from pdevdb.output.report.clustering import Tree, cluster
from pdevdb.output.report.entries import Entry, Kwic

_TREE = 30  # this and the other lengths are in pixels
_LETTER = 6.4
_CONTEXT_LETTERS = 85


def heatmap(entry: Entry) -> Figure | None:
    patterns = [pattern for pattern in entry.patterns if any(pattern["pattern_id"] in k.values for k in entry.kwics)]
    if not patterns:
        return None
    ids = [pattern["pattern_id"] for pattern in patterns]
    values = np.array([[kwic.values.get(id, np.nan) for id in ids] for kwic in entry.kwics])
    # For the order alone, a cell that nobody rated stands at its pattern's mean.
    filled = np.where(np.isnan(values), np.nanmean(values, axis=0), values)
    columns = cluster(filled.T, -filled.mean(axis=0))
    rows = cluster(filled, filled[:, columns.order].argmax(axis=1) - filled.max(axis=1) / (2 * HIGHEST))
    patterns = [patterns[i] for i in columns.order]
    lines = [
        {
            "row": row,
            "kwic": kwic.id,
            **_shown_text(kwic),
            "uncovered": kwic.uncovered,
            "value": [kwic.values.get(pattern["pattern_id"]) for pattern in patterns],
        }
        for row, kwic in enumerate(entry.kwics[i] for i in rows.order)
    ]
    fit, cover = entry.threshold["fit"], entry.threshold["cover"]
    note = (
        f"Each row is a KWIC and each column a pattern; similar ones stand together. A dot marks a pattern that fits "
        f"({fit:g} or more), so two dots in a row are rivals. A cross marks a KWIC that no pattern covers (all under "
        f"{cover:g}).{' A blank cell was not rated.' if np.isnan(values).any() else ''} {entry.sample_note}"
    )
    title = f"How well each pattern of {entry.lemma} describes each KWIC"
    return Figure(title, note.strip(), _spec(lines, patterns, rows, columns, fit))


def _shown_text(kwic: Kwic) -> Record:
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in kwic.target):
        # In three columns, a line in Arabic or Hebrew would be read with its end first.
        whole = f"{kwic.left[-_CONTEXT_LETTERS // 3 :]}[{kwic.target}]{kwic.right[:_CONTEXT_LETTERS]}"
        return {"left": "", "target": "", "right": whole}
    right = kwic.right.lstrip()[: _CONTEXT_LETTERS if kwic.target else 2 * _CONTEXT_LETTERS]
    return {"left": kwic.left.rstrip()[-_CONTEXT_LETTERS:], "target": kwic.target, "right": right}


def _spec(lines: list[Record], patterns: list[Record], rows: Tree, columns: Tree, fit: float) -> Spec:
    """Places are in pixels, and users' text is only ever data."""
    ids = [pattern["pattern_id"] for pattern in patterns]
    across, down = max(19, min(34, 440 // len(ids))), 17 if len(lines) > 25 else 24
    width, height = across * len(ids), down * len(lines)
    slanted = max(map(len, ids)) * _LETTER > across
    heads: list[Record] = [
        {"column": n, "label": _label(pattern) if slanted else ids[n], "about": _meaning(pattern)}
        for n, pattern in enumerate(patterns)
    ]
    head_room = min(max(len(head["label"]) for head in heads) * _LETTER * 0.85, 200) * 0.71 + 10 if slanted else 26
    id_width = min(max(len(line["kwic"]) for line in lines) * _LETTER, 110)
    text_start = width + 24 + id_width

    x, y = f"(datum.column + 0.5) * {across}", f"(datum.row + 0.5) * {down}"
    cells = [
        {"calculate": "sequence(length(patterns))", "as": "column"},
        {"flatten": ["value", "column"]},
        {"filter": "isValid(datum.value)"},
        {"calculate": "patterns[datum.column]", "as": "pattern"},
        {"calculate": "'KWIC ' + datum.kwic + ', pattern ' + datum.pattern + ': ' + datum.value", "as": "about"},
    ]
    about = {"tooltip": {"field": "about"}}
    legend = {"direction": "horizontal", "gradientLength": 150, "gradientThickness": 9, "values": [3, 9, 15, 21]}
    colour = {
        **{"field": "value", "type": "quantitative", "title": "Appropriateness"},
        "scale": {"domain": [LOWEST, HIGHEST], "range": RAMP},
        "legend": {**legend, "offset": head_room + 8},
    }
    tilt = {"angle": 315, "align": "left", "limit": 200, "fontSize": 11} if slanted else {"fontWeight": "bold"}
    return {
        "width": width,
        "height": height,
        "params": [
            {"name": "patterns", "value": ids},
            # The page sets `room` to the width it has; the lines get what the cells leave of it.
            {"name": "room", "value": _TREE + text_start + 500},
            # Lines are first cut by counting letters of this width, since outside a browser measuring takes seconds.
            {"name": "letter", "value": _LETTER},
        ],
        "data": {"values": lines},
        "layer": [
            _layer("rect", x, y, width=across - 1, height=down - 1, aria=True, cursor="pointer")
            | {"transform": cells, "encoding": {"color": colour, "description": {"field": "about"}, **about}},
            _layer("circle", x, y, color="white", size=22, opacity=1, cursor="pointer")
            | {"transform": [*cells, {"filter": f"datum.value >= {fit}"}], "encoding": about},
            _layer("point", f"{width + 9}", y, shape="M-1,-1L1,1M-1,1L1,-1", color=AMBER, size=44, opacity=1)
            | {"transform": [{"filter": "datum.uncovered"}]},
            _layer("text", x, "-6", baseline="middle" if slanted else "bottom", **tilt)
            | {"data": {"values": heads}, "encoding": {"text": {"field": "label"}, **about}},
            _text("kwic", f"{width + 18}", y, align="left", fontSize=11, color=GREY, limit=id_width + 4),
            *_concordance(lines, text_start, y),
            _branches(rows, "y", f"{{}} * {down}", "x", f"-3 - {{}} * {_TREE}"),
            _branches(columns, "x", f"{{}} * {across}", "y", f"{height + 3} + {{}} * {_TREE}"),
        ],
    }


def _concordance(lines: list[Record], start: float, y: str) -> list[Spec]:
    """The lines, aligned on their targets. Where room is short the left context goes first, then the rest."""
    target = min(max(len(line["target"]) for line in lines) * (_LETTER + 2), 110) + 14
    spare = f"(room - {_TREE + start + target + 8})"
    needed = min(max(len(line["left"]) for line in lines) * _LETTER + 8, 340)
    left = f"({spare} < 160 ? 0 : min({spare} / 2, {needed:.0f}))"
    right = f"min({spare} - {left}, 420)"
    marked = f"datum.target && {spare} > 0"

    def context(side: str, x: str, width: str, shown: str, **look: object) -> Spec:
        cut = {"calculate": f"truncate(datum.{side}, floor(({width}) / letter), '{side}')", "as": "cut"}
        return _text("cut", x, y, limit={"expr": width}, **look) | {"transform": [{"filter": shown}, cut]}

    return [
        context("left", f"{start} + {left}", left, f"{left} > 0", align="right", dir="rtl"),
        _text("target", f"{start + target / 2} + {left}", y, fontWeight="bold", limit=target)
        | {"transform": [{"filter": marked}]},
        context("right", f"{start + target} + {left}", right, f"{marked} && {right} > 20", align="left"),
        context("right", f"{start}", f"{left} + {target} + {right}", f"!datum.target && {spare} > 20", align="left"),
    ]


def _label(pattern: Record) -> str:
    """A long id, such as a WordNet key, tells the reader little without the start of its meaning."""
    id = str(pattern["pattern_id"])
    numbers = id.rpartition("%")[2].strip(":")  # the rest of a key only repeats the lemma
    return f"{numbers}  {(pattern['implicature'] or '')[:40]}".strip() if len(id) > 4 else id


def _meaning(pattern: Record) -> str:
    return "\n".join(filter(None, (pattern["pattern_id"], pattern["definition"], pattern["implicature"])))[:300]


def _layer(kind: str, x: str, y: str, **look: object) -> Spec:
    return {"mark": {"type": kind, "x": {"expr": x}, "y": {"expr": y}, "aria": False, **look}}


def _text(field: str, x: str, y: str, **look: object) -> Spec:
    return _layer("text", x, y, cursor="pointer", **look) | {"encoding": {"text": {"field": field}}}


def _branches(tree: Tree, along: str, place: str, up: str, height: str) -> Spec:
    ends = {along: place, f"{along}2": place, up: height, f"{up}2": height}
    return {
        "data": {"values": [{"ends": branch} for branch in tree.branches]},
        "mark": {"type": "rule", "color": "#aaa6b3", "strokeCap": "square", "aria": False},
        "encoding": {end: {"value": {"expr": ends[end].format(f"datum.ends[{n}]")}} for n, end in enumerate(ends)},
    }
