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


class Figure(NamedTuple):
    title: str
    note: str  # how to read it
    spec: Spec


def intervals(rows: Sequence[Record], axis: str) -> Spec:
    """A dot at each row's `value`, on a whisker from `low` to `high`. Rows with one `label` differ in `series`."""
    fields = ("label", "series", "value", "low", "high")
    series = list(dict.fromkeys(row.get("series") for row in rows))
    x = {"type": "quantitative", "title": axis, "axis": {"tickCount": 5}}
    dot: Spec = {"x": {"field": "value", **x}, "tooltip": {"field": "value", "type": "quantitative", "format": ".3f"}}
    placed: Spec = {"y": _LABELS, "color": {"value": PURPLE}}
    if len(series) > 1:
        by_series = {"field": "series", "type": "nominal", "title": None}
        placed["y"] = _LABELS | {"axis": _LABELS["axis"] | {"grid": True, "tickBand": "extent"}}  # rules between rows
        placed["yOffset"] = by_series | {"scale": {"domain": series, "paddingOuter": 0.5}}
        placed["color"] = by_series | {"scale": {"domain": series, "range": _SERIES}}
        dot["shape"] = by_series | {"scale": {"domain": series}}
    zero = {
        "data": {"values": [{"at": 0}]},
        "mark": {"type": "rule", "color": GREY, "strokeDash": [4, 3], "aria": False},
        "encoding": {"x": {"field": "at", **x}},
    }
    whiskers = {
        "mark": {"type": "rule", "strokeWidth": 1.5, "aria": False},
        "encoding": placed | {"x": {"field": "low", **x}, "x2": {"field": "high"}},
    }
    dots = {"mark": {"type": "point", "filled": True, "size": 60, "opacity": 1}, "encoding": placed | dot}
    return {
        **_FLEXIBLE,
        "height": (10 + 11 * len(series)) * len({row["label"] for row in rows}),
        "data": {"values": [{field: row.get(field) for field in fields} for row in rows]},
        "layer": [zero, whiskers, dots] if any(row.get("low") is not None for row in rows) else [zero, dots],
    }


def bars(rows: Sequence[Record], axis: str, colours: Mapping[str, str]) -> Spec:
    """A bar for each row's `label`, stacked from the fields that `colours` names."""
    parts = [
        {"label": row["label"], "part": part, "place": place, "value": row[part]}
        for row in rows
        for place, part in enumerate(colours)
    ]
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {
        **_FLEXIBLE,
        "height": 22 * len(rows),
        "data": {"values": parts},
        "mark": {"type": "bar", "height": 14},
        "encoding": {
            "y": {**_LABELS, "axis": {"labelLimit": 260}},
            "x": {"field": "value", "type": "quantitative", "title": axis, "axis": {"tickCount": 5, "tickMinStep": 1}},
            "color": {"field": "part", "type": "nominal", "title": None, "scale": scale},
            "order": {"field": "place"},
            "tooltip": [{"field": "part"}, {"field": "value", "format": ".3~f"}],
        },
    }


def matrix(cells: Sequence[Record], rows: list[str], columns: list[str], titles: Sequence[str] = ("", "")) -> Spec:
    """A table with each cell's `text` at its `row` and `column`, darker as its `shade` goes from 0 to 1."""
    slanted = max(map(len, columns)) > 4
    top = {"orient": "top", "labelAngle": -45 if slanted else 0, "labelAlign": "left" if slanted else "center"}
    shade = {"domain": [0, 1], "range": ["#eefaf8", "#b4e4e4", "#a68fdc"], "clamp": True}  # pale enough to write on
    return {
        "width": {"step": 34 if len(columns) <= 20 else 26},
        "height": {"step": 26},
        "data": {"values": list(cells)},
        "encoding": {
            "x": {"field": "column", "type": "nominal", "title": titles[1], "scale": {"domain": columns}, "axis": top},
            "y": {"field": "row", "type": "nominal", "title": titles[0], "scale": {"domain": rows}},
        },
        "layer": [
            {
                "mark": {"type": "rect", "stroke": "white"},
                "encoding": {"color": {"field": "shade", "type": "quantitative", "scale": shade, "legend": None}},
            },
            {"mark": {"type": "text", "fontSize": 11}, "encoding": {"text": {"field": "text"}}},
        ],
    }
