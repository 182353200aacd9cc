"""Every figure but the heatmap: its rows, its title and how to read it. Each is None if the study lacks its data."""

from pdevdb.analysis.agreement import HEADLINES
from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.output.report import charts
from pdevdb.output.report.charts import Figure, Record
from pdevdb.output.report.entries import Entry
from pdevdb.store import Database

TASKS = {task: headline.subject for task, headline in HEADLINES.items()}
MODELS = {"base": "without the lemmas", "lemma": "with the lemmas", "formula": "by your formula"}
METHOD_ORDER = "method NOT IN ('paper', 'refined'), method"  # those two keep their places and colours
MAX_ROWS = 40
MAX_ANNOTATORS = 20
_WHISKERS = "Lines are 95% intervals, where the data allows one."


def rivals(db: Database) -> Figure | None:
    rows = db.records("""
        SELECT lemma, pattern_a, pattern_b, count(*) OVER () AS total,
            n_both AS "both fit", n_only_a AS "only the first", n_only_b AS "only the second"
        FROM rival_pair WHERE competing ORDER BY conditional_rivalry DESC, lemma, pattern_a, pattern_b LIMIT 15""")
    if not rows:
        return None
    names = names_by_lemma(db, [row["lemma"] for row in rows])
    for row in rows:
        own_names = names[row["lemma"]]
        first, second = own_names.whole(row["pattern_a"]), own_names.whole(row["pattern_b"])
        row["label"] = (f"{row['lemma']}: {first}", f"and {second}")
    colours = {"both fit": charts.PURPLE, "only the first": charts.TURQUOISE, "only the second": "#c4c0cc"}
    note = f"In order of conditional rivalry. {_shown(rows, 'first', 'pairs')}"
    return Figure("The KWICs that competing patterns share", note, charts.bars(rows, "KWICs", colours))


def shares(entry: Entry) -> Figure | None:
    rows = []
    for pattern in entry.patterns:
        share = pattern["tagged_percent"]
        if share is not None:
            exploited = share * pattern["percent_exploited"] / 100
            name = entry.names.whole(pattern["pattern_id"])
            rows.append({"label": (name,), "normal": share - exploited, "exploited": exploited})
    if not rows:
        return None
    spec = charts.bars(rows, "Percent of KWICs", {"normal": charts.PURPLE, "exploited": charts.TURQUOISE})
    return Figure(f"How often each pattern of {entry.lemma} was chosen", "Of the KWICs that have a pattern.", spec)


def agreement(db: Database, task: str) -> Figure | None:
    rows = db.records(
        f"""SELECT lemma AS label, value, low, high, title, count(*) OVER () AS total
        FROM agreement JOIN detail.agreement_measure USING (measure)
        WHERE task = ? AND measure = ? AND lemma IS NOT NULL AND value IS NOT NULL
        ORDER BY value, lemma LIMIT {MAX_ROWS}""",
        task,
        HEADLINES[task].measure,
    )
    if not rows:
        return None
    note = f"0 is chance and 1 is perfect. {_WHISKERS} {_shown(rows, 'lowest', 'lemmas')}"
    return Figure(f"Agreement on {TASKS[task]}, by lemma", note, charts.intervals(rows, rows[0]["title"]))


def annotators(db: Database, task: str) -> Figure | None:
    measured = """(
        FROM annotator_agreement JOIN detail.agreement_measure USING (measure)
        WHERE task = $1 AND measure = $2 AND value IS NOT NULL
    )"""
    measure = HEADLINES[task].measure
    either = f"SELECT unnest([annotator_a, annotator_b]) AS name, n_items FROM {measured}"
    busiest = f"SELECT name FROM ({either}) GROUP BY name ORDER BY sum(n_items) DESC, natural_key(name)"
    everyone = [name for (name,) in db.execute(busiest, task, measure).fetchall()]
    names = everyone[:MAX_ANNOTATORS]
    among_names = "annotator_a IN $3::VARCHAR[] AND annotator_b IN $3::VARCHAR[]"
    pairs = db.records(f"FROM {measured} WHERE {among_names} ORDER BY ALL", task, measure, names)
    if not pairs:
        return None
    cells = [
        {"row": pair[row], "column": pair[column], "shade": pair["value"], "text": f"{pair['value']:.2f}"}
        for pair in pairs
        for row, column in (("annotator_a", "annotator_b"), ("annotator_b", "annotator_a"))
    ]
    rest = f"Shown are the busiest {len(names)} of {len(everyone):,} annotators." if names != everyone else ""
    note = f"{pairs[0]['title']}: 0 is chance and 1 is perfect. {rest}"
    return Figure(f"Agreement on {TASKS[task]}, by pair of annotators", note, charts.matrix(cells, names, names))


def quality(db: Database, task: str) -> Figure | None:
    rows = db.records(
        f"""SELECT annotator || coalesce(' (' || flag || ')', '') AS label, agreement AS value,
            agreement_low AS low, agreement_high AS high, count(*) OVER () AS total
        FROM annotator_quality WHERE task = ? AND agreement IS NOT NULL
        QUALIFY row_number() OVER (ORDER BY flag IS NULL, agreement, annotator) <= {MAX_ROWS}
        ORDER BY value, label""",
        task,
    )
    if not rows:
        return None
    note = f"0 is chance and 1 is perfect. {_WHISKERS} {_shown(rows, 'weakest', 'annotators')}"
    return Figure(f"Each annotator against the rest, on {TASKS[task]}", note, charts.intervals(rows, "Agreement"))


def bias(db: Database, task: str) -> Figure | None:
    rows = db.records(
        f"""FROM (
            SELECT annotator AS label, bias AS value, low, high, count(*) OVER () AS total FROM annotator_bias
            WHERE task = ? AND bias IS NOT NULL ORDER BY abs(bias) DESC, annotator LIMIT {MAX_ROWS}
        ) ORDER BY value, label""",
        task,
    )
    if not any(row["value"] for row in rows):
        return None
    axis = "Share of KWICs left without a pattern" if task == "best" else "Mean judgment"
    note = f"Each is set against the others on the same items. {_WHISKERS} {_shown(rows, 'most biased', 'annotators')}"
    return Figure(f"Each annotator's bias on {TASKS[task]}", note, charts.intervals(rows, f"{axis}, less the others'"))


def coefficients(db: Database, model: str) -> Figure | None:
    rows = db.records(
        f"""SELECT term AS label, method AS series, estimate AS value, low, high FROM coefficient
        WHERE model = ? AND lower(term) <> 'intercept' AND NOT starts_with(term, 'lemma[')
        QUALIFY row_number() OVER (PARTITION BY method ORDER BY position) <= {MAX_ROWS}
        ORDER BY {METHOD_ORDER}, position""",
        model,
    )
    if not rows:
        return None
    note = "Lines are 95% intervals from a jackknife over lemmas. One that crosses 0 shows no reliable effect."
    spec = charts.intervals(rows, "Change in rivalry for one unit")
    return Figure(f"What goes with rivalry, {MODELS[model]}", note, spec)


def correlations(db: Database) -> Figure | None:
    rows = db.records(f"""
        SELECT coalesce(replace(slot, '_', ' '), 'whole pattern') AS label, method AS series, r AS value, low, high
        FROM correlation WHERE r IS NOT NULL ORDER BY slot NULLS FIRST, {METHOD_ORDER}""")
    if not rows:
        return None
    note = f"Below 0, patterns that lie further apart compete less. {_WHISKERS}"
    return Figure("Rivalry against distance, by slot", note, charts.intervals(rows, "Pearson's r"))


def comparison(db: Database) -> Figure | None:
    rows = db.records("""
        SELECT model AS label, lemmas || ' (' || max(n_lemmas) OVER (PARTITION BY lemmas) || ')' AS series,
            score AS value, low, high
        FROM model_comparison WHERE measure = 'mean_rivalry' ORDER BY lemmas, score DESC, model""")
    if not rows:
        return None
    note = f"Each ranks the pairs of lemmas that it never saw; frequency is the baseline to beat. {_WHISKERS}"
    spec = charts.intervals(rows, "Spearman with mean rivalry, within a lemma")
    return Figure("How well rivalry can be forecast", note, spec)


def classifier(db: Database) -> Figure | None:
    rows = db.records(f"""
        SELECT lemma AS label, model AS series, 100 * micro_f1 AS value, count(DISTINCT lemma) OVER () AS total
        FROM classifier_score WHERE lemma IS NOT NULL
        QUALIFY dense_rank() OVER (ORDER BY lemma) <= {MAX_ROWS} ORDER BY lemma, model""")
    if not rows:
        return None
    note = f"On test lines that the model did not learn from. {_shown(rows, 'first', 'lemmas')}"
    return Figure("How well the classifiers tag each lemma", note, charts.intervals(rows, "Micro F1, percent"))


def confusion(entry: Entry) -> Figure | None:
    if not entry.mistakes:
        return None
    names = entry.names
    cells = [
        {
            "row": names.whole(row["pattern_id"]),
            "column": names.label(row["predicted_pattern"] or "untagged"),
            "shade": row["share"],
            "text": row["n_lines"],
        }
        for row in entry.mistakes
    ]
    tag_ids = list(dict.fromkeys(row["pattern_id"] for row in entry.mistakes))
    tags = [names.whole(pattern_id) for pattern_id in tag_ids]
    # The rows give the meanings, so the columns, in the same order, need only labels.
    labels = [names.label(pattern_id) for pattern_id in tag_ids]
    given = list(dict.fromkeys(labels + [cell["column"] for cell in cells]))
    note = (
        f"Test lines, summed over all splits, for the best model ({entry.mistakes[0]['model']}). "
        "Those on the diagonal are right. A cell is darker for a larger share of its row."
    )
    spec = charts.matrix(cells, tags, given, ("The line's tag", "The classifier's pattern"))
    return Figure(f"Which patterns of {entry.lemma} the classifier confuses", note, spec)


def _shown(rows: list[Record], which: str, things: str) -> str:
    shown, total = len({row["label"] for row in rows}), rows[0]["total"]
    return f"Shown are the {which} {shown} of {total:,} {things}." if total > shown else ""
