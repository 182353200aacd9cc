"""From the file's results to the page. Templates escape every value, so users' text stays text."""

import json
import operator
from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path, PureWindowsPath

import jinja2

from pdevdb.analysis import diagnosis
from pdevdb.analysis.diagnosis.advice import advice_on
from pdevdb.analysis.diagnosis.listings import verdicts_by_lemma
from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.analysis.diagnosis.phrases import best_of, merge_command
from pdevdb.analysis.findings import entry_findings
from pdevdb.analysis.regression import summary
from pdevdb.facts.tables import with_rows
from pdevdb.output import html
from pdevdb.output.pages import rounds
from pdevdb.output.report import figures, text
from pdevdb.output.report.charts import THEME, Record
from pdevdb.output.report.entries import Entry, fetch_entries, grouped
from pdevdb.output.report.grid import grid_of, shades
from pdevdb.output.report.heatmap import heatmap
from pdevdb.output.report.lines import MAX_ANNOTATORS
from pdevdb.output.report.past import fetch_pasts
from pdevdb.output.report.selection import select
from pdevdb.output.report.vega import vega_script
from pdevdb.store import Database

_HERE = Path(__file__).parent
_TABLES = {
    "tally": "SELECT place, verdict, NULL AS certainty, count(*) AS n_lemmas FROM verdict GROUP BY ALL ORDER BY place",
    "merges": """
        SELECT *, count(*) OVER () AS total FROM merge_gain WHERE worth_making
        ORDER BY gain DESC, lemma, patterns LIMIT 20""",
    "worklist": "SELECT *, count(*) OVER () AS total FROM detail.worklist ORDER BY place LIMIT 200",
    "agreement": "FROM agreement JOIN detail.agreement_measure USING (measure) WHERE lemma IS NULL ORDER BY place",
    "correlations": f"FROM correlation WHERE slot IS NULL ORDER BY {figures.METHOD_ORDER}",
    "coefficients": "FROM coefficient WHERE NOT starts_with(term, 'lemma[') ORDER BY model, method, position",
    "fits": f"FROM model_fit ORDER BY model = 'formula', model, {figures.METHOD_ORDER}",
    "flags": """
        SELECT annotator, min(flag) AS flag FROM annotator_quality WHERE flag IS NOT NULL
        GROUP BY annotator ORDER BY annotator""",
    "excluded": "SELECT annotator FROM annotator WHERE excluded ORDER BY annotator",
}
_SCORES = "FROM classifier_score WHERE lemma IS NULL ORDER BY micro_f1 DESC, model"
_STUDY = """
    SELECT *,
        (SELECT count(*) FROM lemma) AS n_lemmas,
        (SELECT count(*) FROM diagnosis) AS n_judged,
        (SELECT count(*) FROM merge_gain) AS n_merges,
        (SELECT coalesce(sum(n_patterns), 0) FROM diagnosis) AS n_judged_patterns,
        (SELECT count(*) FROM pattern) AS n_patterns,
        (SELECT coalesce(sum(n_kwics), 0) FROM diagnosis) AS n_kwics,
        (SELECT count(*) FROM annotator ANTI JOIN detail.left_out_annotator USING (annotator)) AS n_annotators,
        (SELECT count(*) FROM annotator WHERE anonymous) AS n_unnamed,
        (SELECT count(*) FROM included_rating) AS n_ratings
    FROM study"""


def render(db: Database, lemmas: Sequence[str]) -> str:
    selection = select(db, lemmas)
    tables = {name: db.records(query) for name, query in _TABLES.items()}
    entries = fetch_entries(db, selection.pages)
    names = {entry.lemma: entry.names for entry in entries}
    listed = [*tables["merges"], *tables["worklist"], *selection.unjudged]
    unnamed = [row["lemma"] for row in listed if row["lemma"] not in names]
    if unnamed:
        names |= names_by_lemma(db, unnamed)
    verdicts = verdicts_by_lemma(db, selection.pages)
    scripts = [vega_script(), (_HERE / "static/report.js").read_text(encoding="utf-8")]
    page = _templates().get_template("page.html")
    return page.render(
        name=db.path.stem,
        study=db.records(_STUDY)[0],
        threshold=next(iter(db.records("FROM detail.threshold")), None),
        findings=entry_findings(db, text.mark_lemma),
        regression_findings=summary.findings(db),
        selection=selection,
        anchors={lemma: text.address(lemma) for lemma in selection.pages},
        scores=db.records(_SCORES) if with_rows(db, ["detail.test_prediction"]) else [],
        entries=entries,
        verdicts=verdicts,
        advice=advice_on(db, selection.pages, verdicts, names),
        pasts=fetch_pasts(db, selection.pages),
        names=names,
        stages=_stages(db),
        db=db,
        pieces=partial(text.pieces, db.path),
        without_folder=partial(text.without_folder, db.path),
        merge_command=partial(merge_command, db.path),
        style=html.style(_HERE / "static/report.css"),
        scripts=scripts,
        script_hashes=[html.script_hash(code) for code in scripts],
        today=date.today(),
        **tables,
    )


@cache
def _templates() -> jinja2.Environment:
    templates = html.templates(_HERE / "templates")
    templates.filters |= {
        "number": text.number,
        "p_value": text.p_value,
        "first_words": text.first_words,
        "last_words": text.last_words,
        "grouped": grouped,
    }
    templates.tests["contains"] = operator.contains
    templates.globals |= {
        "theme": THEME,
        "heatmap": heatmap,
        "grid_of": grid_of,
        "shades": shades(),
        "rounds": rounds,
        "most_annotators": MAX_ANNOTATORS,
        "figures": figures,
        "judgments": _judgments,
        "best_of": best_of,
        "describe_pair": diagnosis.describe_pair,
        "mark_differences": diagnosis.mark_differences,
    }
    return templates


def _stages(db: Database) -> list[Record]:
    """Return the settings of each stage. The report gets mailed, so a path is cut down to its last name."""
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


def _judgments(entry: Entry) -> Record:
    """Return what the windows on the entry's KWICs show. The patterns are in the order of the page's table."""
    ids = entry.pattern_ids
    return {"patterns": ids, "kwics": [kwic.judgments(ids) for kwic in entry.kwics]}
