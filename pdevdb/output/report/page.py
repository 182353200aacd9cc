"""From the file's results to the page. Templates escape every value, so users' text stays text."""

import base64
import hashlib
import json
import operator
from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path, PureWindowsPath
from typing import Any

import jinja2
import vl_convert

from pdevdb import __version__
from pdevdb.analysis import diagnosis
from pdevdb.analysis.annotators.findings import findings as annotator_findings
from pdevdb.analysis.diagnosis.phrases import best_of, merge_command
from pdevdb.analysis.regression import summary
from pdevdb.common.wording import counted, listed
from pdevdb.output.report import figures
from pdevdb.output.report.charts import THEME, Record
from pdevdb.output.report.entries import Entry, fetch_entries, grouped
from pdevdb.output.report.heatmap import heatmap
from pdevdb.output.report.selection import select
from pdevdb.store import Database

_HERE = Path(__file__).parent
_TABLES = {
    "tally": "SELECT place, verdict, NULL AS certainty, count(*) AS n_lemmas FROM verdict GROUP BY ALL ORDER BY place",
    "merges": """
        SELECT *, count(*) OVER () AS total, (
            SELECT list([pattern_id, coalesce(implicature, definition, '')] ORDER BY natural_key(pattern_id))
            FROM pattern WHERE pattern.lemma = merge_gain.lemma AND list_contains(patterns, pattern_id)
        ) AS meanings
        FROM merge_gain WHERE worth_making ORDER BY gain DESC, lemma, patterns LIMIT 20""",
    "worklist": "SELECT *, count(*) OVER () AS total FROM detail.worklist ORDER BY place LIMIT 200",
    "agreement": "FROM agreement JOIN detail.agreement_measure USING (measure) WHERE lemma IS NULL ORDER BY place",
    "correlations": f"FROM correlation WHERE slot IS NULL ORDER BY {figures.METHOD_ORDER}",
    "coefficients": "FROM coefficient WHERE NOT starts_with(term, 'lemma[') ORDER BY model, method, position",
    "fits": f"FROM model_fit ORDER BY model = 'formula', model, {figures.METHOD_ORDER}",
    "scores": "FROM classifier_score WHERE lemma IS NULL ORDER BY micro_f1 DESC, model",
    "excluded": "SELECT annotator FROM annotator WHERE excluded ORDER BY annotator",
}
_STUDY = """
    SELECT *,
        (SELECT count(*) FROM lemma) AS n_lemmas,
        (SELECT count(*) FROM diagnosis) AS n_judged,
        (SELECT count(*) FROM merge_gain) AS n_merges,
        (SELECT coalesce(sum(n_patterns), 0) FROM diagnosis) AS n_judged_patterns,
        (SELECT count(*) FROM pattern) AS n_patterns,
        (SELECT coalesce(sum(n_kwics), 0) FROM diagnosis) AS n_kwics,
        (SELECT count(*) FROM annotator ANTI JOIN detail.left_out_annotator USING (annotator)) AS n_annotators,
        (SELECT count(*) FROM included_rating) AS n_ratings
    FROM study"""


def render(db: Database, lemmas: Sequence[str]) -> str:
    selection = select(db, lemmas)
    study = db.records(_STUDY)[0]
    scripts = [_vega(), (_HERE / "static/report.js").read_text(encoding="utf-8")]
    return (
        _templates()
        .get_template("page.html")
        .render(
            name=db.path.stem,
            study=study,
            threshold=next(iter(db.records("FROM detail.threshold")), None),
            # The report gets mailed, so its commands name no folder.
            findings=diagnosis.findings(db, path=Path(db.path.name)) + annotator_findings(db),
            merge_command=partial(merge_command, Path(db.path.name)),
            regression_findings=summary.findings(db),
            selection=selection,
            anchors={lemma: f"lemma-{n}" for n, lemma in enumerate(selection.pages, 1)},
            entries=fetch_entries(db, selection.pages),
            stages=_stages(db),
            db=db,
            style=(_HERE / "static/report.css").read_text(encoding="utf-8"),
            scripts=scripts,
            script_hashes=[base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in scripts],
            today=date.today(),
            **{name: db.records(query) for name, query in _TABLES.items()},
        )
    )


@cache
def _vega() -> str:
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters |= {
        "number": _number,
        "p_value": _p_value,
        "counted": counted,
        "listed": listed,
        "grouped": grouped,
    }
    templates.tests["contains"] = operator.contains
    templates.globals |= {
        "version": __version__,
        "theme": THEME,
        "heatmap": heatmap,
        "figures": figures,
        "judgments": _judgments,
        "best_of": best_of,
        "describe_pair": diagnosis.describe_pair,
        "mark_differences": diagnosis.mark_differences,
    }
    return templates


def _stages(db: Database) -> list[Record]:
    """The settings of each stage. The report gets mailed, so a path is cut down to its last name."""
    stages = db.records("SELECT stage, stale, note, settings, versions FROM result ORDER BY stage")
    results = db.results()
    for stage in stages:
        stage["superseded"] = results[stage["stage"]].superseded and not stage["stale"]
        stage["settings"] = {name: str(value) for name, value in json.loads(stage["settings"]).items() if value != ""}
    # This class reads both kinds of separator, whichever system made the file.
    paths = {value for stage in stages for value in stage["settings"].values() if PureWindowsPath(value).anchor}

    def shortened(text: str) -> str:
        for path in sorted(paths, key=len, reverse=True):
            text = text.replace(path, PureWindowsPath(path).name)
        return text

    for stage in stages:
        stage["note"] = shortened(stage["note"] or "")
        stage["settings"] = shortened(", ".join(f"{name} = {value}" for name, value in stage["settings"].items()))
    return stages


def _judgments(entry: Entry) -> list[Any]:
    """What the window on a KWIC shows, in lists that follow the order of the entry's patterns."""
    ids = [pattern["pattern_id"] for pattern in entry.patterns]

    def aligned(by_pattern: dict[str, float]) -> list[float | None]:
        return [by_pattern.get(id) for id in ids] if by_pattern else []

    return [
        {
            "values": aligned(kwic.values),
            "annotators": [
                [name, aligned(kwic.scores.get(name, {})), kwic.best.get(name, [])]
                for name in sorted(kwic.scores.keys() | kwic.best.keys())
            ],
        }
        for kwic in entry.kwics
    ]


def _number(value: float | None, digits: int = 2, sign: str = "") -> str:
    return "\N{EN DASH}" if value is None else f"{value:{sign}z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


def _p_value(value: float | None) -> str:
    return "< 0.001" if value is not None and value < 0.001 else _number(value, 3)
