"""Rivals and merges as tables that are narrow enough for a terminal."""

from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.store import Database, Rows, quote_name, quote_text

_PAIR = """
    lemma, labels[1] AS "A", labels[2] AS "B",
    round_even(conditional_rivalry, 1) AS conditional, round_even(mean_rivalry, 1) AS mean,
    n_both AS "both", n_only_a AS "only A", n_only_b AS "only B"
"""
_EXTRAS = {
    "n_confused_kwics": 'n_confused_kwics AS "KWICs confused"',
    "forecast": "round_even(forecast, 1) AS forecast",
}
_READING = """
    nullif(concat_ws(
        ', ',
        CASE WHEN competing THEN 'competing (' || certainty || ')' END,
        CASE relation
            WHEN 'duplicate' THEN 'duplicates'
            WHEN 'catch-all' THEN if(catch_all = pattern_a, 'A', 'B') || ' is a catch-all'
            WHEN 'not known' THEN relation
        END
    ), '') AS reading
"""
# Adding 0 turns -0.0 into 0.0.
_MERGE = """
    lemma, labels AS patterns, round(agreement_before, 3) + 0 AS "before",
    round(gain, 3) + 0 AS gain, round(low, 3) + 0 AS low, round(high, 3) + 0 AS high,
    split_part(advice, ':', 1) AS advice, CASE WHEN caution IS NOT NULL THEN 'syntax differs' END AS caution,
    meanings
"""


def brief_rivals(db: Database, pairs: Rows) -> Rows:
    extras = [column for name, column in _EXTRAS.items() if name in pairs.columns]
    columns = ", ".join([_PAIR, *extras, _READING, "meanings"])
    return _filled(_named(db, pairs, "[pattern_a, pattern_b]", columns))


def brief_merges(db: Database, merges: Rows) -> Rows:
    return _filled(_named(db, merges, "patterns", _MERGE))


def _named(db: Database, rows: Rows, patterns: str, columns: str) -> Rows:
    """Return `columns` of the rows, which may use the `labels` and `meanings` of each row's `patterns`."""
    keys = rows.select(f"lemma, {patterns}").fetchall()
    names = names_by_lemma(db, list({lemma for lemma, _ in keys}))
    labels, meanings = [], []
    for lemma, pattern_ids in keys:
        own_names = [names[lemma].of(pattern_id) for pattern_id in pattern_ids]
        labels.append(_sql_list([name.label for name in own_names]))
        gists = [name.gist for name in own_names]
        meanings.append(" / ".join(gist or "?" for gist in gists) if any(gists) else "")
    place = "row_number() OVER ()"
    added = f"[{', '.join(labels)}][{place}] AS labels, nullif({_sql_list(meanings)}[{place}], '') AS meanings"
    return rows.select(f"*, {added}").select(columns)


def _sql_list(texts: list[str]) -> str:
    return f"[{', '.join(map(quote_text, texts))}]"


def _filled(rows: Rows) -> Rows:
    """Return the columns that hold anything."""
    [counts] = rows.aggregate("count(COLUMNS(*))").fetchall()
    filled = [quote_name(name) for name, count in zip(rows.columns, counts, strict=True) if count]
    return rows.select(", ".join(filled))
