"""The kinds of chart, as Vega-Lite specifications. The page draws them in the browser, and `plot` into files."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

Spec: TypeAlias = dict[str, Any]
Record: TypeAlias = dict[str, Any]

INK, GREY, FAINT = "#23212b", "#63606e", "#e6e3ea"
PURPLE, TURQUOISE, AMBER = "#55248f", "#2aa79f", "#a85400"
# The paper's turquoise to purple, but darker at each step, so that it reads without colour vision and in print.
RAMP = ["#d9f5f0", "#8fd9d6", "#6f9fd0", "#6c55b0", "#3d1170"]
_SERIES = [PURPLE, TURQUOISE, AMBER, GREY, INK, RAMP[2]]

_LETTERING = {"labelFontSize": 12, "labelColor": INK, "titleFontSize": 12, "titleColor": GREY, "titleFontWeight": 400}
THEME: Spec = {
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "view": {"stroke": None},
    "axis": {"domain": False, "ticks": False, "gridColor": FAINT, "labelPadding": 6, "titlePadding": 8, **_LETTERING},
    "legend": {"orient": "top", "columns": 3, **_LETTERING},
    "text": {"fontSize": 12, "color": INK},
    "title": {"anchor": "start", "fontSize": 15, "subtitleFontSize": 12, "subtitleColor": GREY, "offset": 14},
}
# The page narrows a chart that has these to the room it has.
_FLEXIBLE: Spec = {"width": 520, "autosize": {"type": "fit-x", "contains": "padding"}}
_LABELS: Spec = {"field": "label", "type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 190}}
_LINE = 15  # The height of a line of text, in pixels.


class Figure(NamedTuple):
    title: str
    note: str  # how to read it
    spec: Spec


def intervals(rows: Sequence[Record], axis: str) -> Spec:
    """Return a dot at each row's `value`, on a whisker from `low` to `high`.

    Rows with one `label` differ in `series`.
    """
    series = list(dict.fromkeys(row.get("series") for row in rows))
    x = {"type": "quantitative", "title": axis, "axis": {"tickCount": 5}}
    placed: Spec = {"y": _LABELS, "color": {"value": PURPLE}}
    dot: Spec = {
        "x": {"field": "value", **x},
        "tooltip": {"field": "value", "type": "quantitative", "format": ".3f"},
    }
    if len(series) > 1:
        by_series = {"field": "series", "type": "nominal", "title": None}
        ruled_axis = {**_LABELS["axis"], "grid": True, "tickBand": "extent"}
        placed["y"] = {**_LABELS, "axis": ruled_axis}
        placed["yOffset"] = {**by_series, "scale": {"domain": series, "paddingOuter": 0.5}}
        placed["color"] = {**by_series, "scale": {"domain": series, "range": _SERIES}}
        dot["shape"] = {**by_series, "scale": {"domain": series}}
    zero = {
        "data": {"values": [{"at": 0}]},
        "mark": {"type": "rule", "color": GREY, "strokeDash": [4, 3], "aria": False},
        "encoding": {"x": {"field": "at", **x}},
    }
    whiskers = {
        "mark": {"type": "rule", "strokeWidth": 1.5, "aria": False},
        "encoding": {**placed, "x": {"field": "low", **x}, "x2": {"field": "high"}},
    }
    dots = {
        "mark": {"type": "point", "filled": True, "size": 60, "opacity": 1},
        "encoding": {**placed, **dot},
    }
    fields = ("label", "series", "value", "low", "high")
    values = [{field: row.get(field) for field in fields} for row in rows]
    has_whiskers = any(row["low"] is not None for row in values)
    n_labels = len({row["label"] for row in rows})
    return {
        **_FLEXIBLE,
        "height": (10 + 11 * len(series)) * n_labels,
        "data": {"values": values},
        "layer": [zero, whiskers, dots] if has_whiskers else [zero, dots],
    }


def bars(rows: Sequence[Record], axis: str, colours: Mapping[str, str]) -> Spec:
    """Return a bar for each row, stacked from the fields that `colours` names.

    The row's `label` is a list of lines. It stands above the bar, where a phone has room for it.
    """
    parts = [
        {"row": number, "part": part, "place": place, "value": row[part]}
        for number, row in enumerate(rows)
        for place, part in enumerate(colours)
    ]
    labels = [{"row": number, "label": row["label"]} for number, row in enumerate(rows)]
    label_height = _LINE * max(len(row["label"]) for row in rows)
    y = {"field": "row", "type": "ordinal", "axis": None}
    scale = {"domain": list(colours), "range": list(colours.values())}
    ticks = {"tickCount": 5, "tickMinStep": 1, "grid": False}
    stacks = {
        "data": {"values": parts},
        "mark": {"type": "bar", "height": 12, "yOffset": label_height / 2},
        "encoding": {
            "y": y,
            "x": {"field": "value", "type": "quantitative", "title": axis, "axis": ticks},
            "color": {"field": "part", "type": "nominal", "title": None, "scale": scale},
            "order": {"field": "place"},
            "tooltip": [{"field": "part"}, {"field": "value", "format": ".3~f"}],
        },
    }
    above = {"x": 0, "dy": -label_height / 2 - 6, "align": "left", "baseline": "top", "lineHeight": _LINE}
    names = {
        "data": {"values": labels},
        "mark": {"type": "text", "limit": {"expr": "width"}, **above},
        "encoding": {"y": y, "text": {"field": "label"}},
    }
    return {**_FLEXIBLE, "height": (label_height + 22) * len(rows), "layer": [stacks, names]}


def matrix(cells: Sequence[Record], rows: list[str], columns: list[str], titles: Sequence[str] = ("", "")) -> Spec:
    """Return a table with each cell's `text` at its `row` and `column`, darker as its `shade` goes from 0 to 1."""
    row_title, column_title = titles
    top: Spec = {"orient": "top", "labelAngle": 0, "labelAlign": "center"}
    is_roomy = len(columns) <= 8
    if max(map(len, columns)) > (4 if is_roomy else 3):
        top |= {"labelAngle": -45, "labelAlign": "left"}
    x = {"field": "column", "type": "nominal", "title": column_title, "scale": {"domain": columns}, "axis": top}
    y = {"field": "row", "type": "nominal", "title": row_title, "scale": {"domain": rows}}
    pale = {"domain": [0, 1], "range": ["#eefaf8", "#b4e4e4", "#a68fdc"], "clamp": True}  # Text must show on it.
    shades = {
        "mark": {"type": "rect", "stroke": "white"},
        "encoding": {"color": {"field": "shade", "type": "quantitative", "scale": pale, "legend": None}},
    }
    texts = {"mark": {"type": "text", "fontSize": 11}, "encoding": {"text": {"field": "text"}}}
    return {
        "width": {"step": 34 if is_roomy else 28},
        "height": {"step": 26},
        "data": {"values": list(cells)},
        "encoding": {"x": x, "y": y},
        "layer": [shades, texts],
    }
