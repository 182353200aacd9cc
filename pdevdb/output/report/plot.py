"""The report's figures as SVG, PDF or PNG files."""

import json
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

import vl_convert

from pdevdb.analysis.agreement import STUDY_AGREEMENT
from pdevdb.analysis.annotators import QUALITY
from pdevdb.analysis.diagnosis import DIAGNOSIS
from pdevdb.analysis.distances import refresh_distances
from pdevdb.analysis.regression import refresh_regressions
from pdevdb.common.choices import check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.output.report import figures
from pdevdb.output.report.charts import THEME, Figure, Spec
from pdevdb.output.report.entries import fetch_entries
from pdevdb.output.report.heatmap import heatmap
from pdevdb.store import Database, refresh
from pdevdb.store.lookup import find_lemma

_TWO_ANNOTATORS = "It needs two named annotators who judged the same items, of the task rating, best or entailment."
_HAS_BIAS = "SELECT count(bias) FROM annotator_bias WHERE task IN ?::VARCHAR[]"
_NO_BIAS = "There is no bias to draw: nobody scores higher, or finds no pattern more often, than the others"
_EVALUATION = "Run `pdevdb classify evaluate` first."
# Each figure's function, what it is drawn for, and what to do if the study lacks its data.
FIGURES: dict[str, tuple[Callable[..., Figure | None], str, str]] = {
    "heatmap": (heatmap, "lemma", "It needs ratings of that lemma. For tags, try `pdevdb plot shares LEMMA`."),
    "shares": (figures.shares, "lemma", "It needs tags or best-pattern choices for that lemma."),
    "confusion": (figures.confusion, "lemma", _EVALUATION),
    "rivals": (figures.rivals, "", "It needs ratings in which some patterns compete."),
    "agreement": (figures.agreement, "task", _TWO_ANNOTATORS),
    "annotators": (figures.annotators, "task", _TWO_ANNOTATORS),
    "quality": (figures.quality, "task", _TWO_ANNOTATORS),
    "bias": (figures.bias, "task", _TWO_ANNOTATORS),
    "coefficients": (
        figures.coefficients,
        "model",
        "It needs ratings and a predictor, and a formula needs `pdevdb regress --formula` first.",
    ),
    "correlations": (figures.correlations, "", "It needs ratings and distances; see `pdevdb regress`."),
    "comparison": (figures.comparison, "", "Run `pdevdb regress --compare` first."),
    "classifier": (figures.classifier, "", _EVALUATION),
}
_CHOICES = {"task": figures.TASKS, "model": figures.MODELS}
_RENDERERS: dict[str, Callable[[str], bytes]] = {
    ".svg": str.encode,
    ".pdf": vl_convert.svg_to_pdf,
    ".png": lambda svg: vl_convert.svg_to_png(svg, ppi=300),
}
# As JSON writes them. They abort the converter. An escaped backslash is matched only to step over it.
_ILLEGAL_IN_XML = re.compile(r"(\\\\)|\\(?:[bf]|u00[01].)|[\ufffe\uffff]")


def save_figure(
    db: Database,
    name: str,
    of: str | None = None,
    path: Path | None = None,
    *,
    title: bool = True,
    overwrite: bool = False,
) -> Path:
    """Write a figure `of` a lemma, task or model. The ending of `path` chooses the format; the default is SVG."""
    check_choice("figure", name, FIGURES)
    if path and path.suffix.lower() not in _RENDERERS:
        raise PdevdbError(f"Cannot tell the format of {path}", "End its name with .svg, .pdf or .png.")
    function, kind, remedy = FIGURES[name]
    candidates = _candidates(db, name, kind, of)
    with db.atomic():
        if name in ("coefficients", "correlations"):
            refresh_distances(db)
            refresh_regressions(db)
        else:
            refresh(db, DIAGNOSIS)
        if kind == "task":
            refresh(db, QUALITY if name == "quality" else STUDY_AGREEMENT)
        db.retire_outdated()
    if kind == "lemma":
        figure = function(fetch_entries(db, candidates, only=("diagnosis", "patterns", "mistakes"))[0])
    elif kind:
        drawn = (function(db, choice) for choice in candidates)
        figure = next(filter(None, drawn), None)
    else:
        figure = function(db)
    if not figure and name == "bias" and db.value(_HAS_BIAS, candidates):
        raise PdevdbError(_NO_BIAS, "`pdevdb plot quality` shows how far each agrees with the rest.")
    if not figure:
        raise PdevdbError(f"The study has nothing to draw for {name} {of or ''}".strip(), remedy)

    stem = f"{name}-{of}" if of else name
    path = path or Path(re.sub(r"[^\w.-]+", "_", stem) + ".svg")
    heading = [figure.title] if title else []
    if db.value("SELECT made_up FROM study"):
        heading.append("(made-up data)")
    with new_file(path, overwrite=overwrite) as scratch:
        svg = _svg(figure.spec, " ".join(heading), figure.note if title else "")
        scratch.write_bytes(_RENDERERS[path.suffix.lower()](svg))
    return path


def _candidates(db: Database, name: str, kind: str, of: str | None) -> list[str]:
    """Return what the figure may be of. Without a task or model, the first that the study has is taken."""
    if kind == "lemma":
        if of is None:
            raise PdevdbError(f"The figure {name} shows one lemma", f"Name it: pdevdb plot {name} LEMMA")
        return [find_lemma(db, of)]
    choices = list(_CHOICES.get(kind, ()))
    if of is not None and of not in choices:
        remedy = f"Choose from {', '.join(choices)}." if choices else "Leave that out; name the file with --out."
        raise PdevdbError(f"The figure {name} cannot be drawn for {of!r}", remedy)
    return [of] if of else choices


def _svg(spec: Spec, title: str, note: str) -> str:
    spec = spec | {"config": THEME, "padding": 10, "autosize": "pad"}  # a file has no width to fit into
    if title:
        spec["title"] = {"text": title, "subtitle": textwrap.wrap(note, 88) or ""}
    legal = _ILLEGAL_IN_XML.sub(lambda match: match[1] or " ", json.dumps(spec, ensure_ascii=False))
    # Vega can cut a long label in the middle of an emoji, which the converter refuses. Private letters stand in.
    wide = "".join(set(re.findall("[\U00010000-\U0010ffff]", legal)))
    private = "".join(chr(0xE000 + n) for n in range(len(wide)))
    svg = vl_convert.vegalite_to_svg(legal.translate(str.maketrans(wide, private)), allowed_base_urls=[])
    return svg.translate(str.maketrans(private, wide))
