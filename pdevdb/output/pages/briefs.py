"""Tables for a terminal: narrow enough, and with the patterns' names in place of their ids."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from pdevdb.analysis.diagnosis.names import Names, names_by_lemma
from pdevdb.common.tables import Table
from pdevdb.output.pages.layout import excerpt
from pdevdb.store import Database, Rows

_PATTERN_COLUMNS = {
    *("pattern_id", "pattern_a", "pattern_b", "merged_into"),
    *("nearest_pattern", "predicted_pattern", "suggested_pattern", "runner_up"),
}
_WORDING_COLUMNS = {"definition", "implicature", "meaning"}

_PAIR = """
    lemma, pattern_a AS "A", pattern_b AS "B",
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
    lemma, patterns, round(agreement_before, 3) + 0 AS "before",
    round(gain, 3) + 0 AS gain, round(low, 3) + 0 AS low, round(high, 3) + 0 AS high,
    split_part(advice, ':', 1) AS advice, CASE WHEN caution IS NOT NULL THEN 'syntax differs' END AS caution
"""


def brief_rivals(db: Database, pairs: Rows) -> Table:
    extras = [column for name, column in _EXTRAS.items() if name in pairs.columns]
    records = pairs.select(", ".join([_PAIR, *extras, _READING])).to_dicts()
    names = _names(db, records)
    for pair in records:
        labels, pair["meanings"] = _labels_and_meanings(names[pair["lemma"]], [pair["A"], pair["B"]])
        pair["A"], pair["B"] = labels
    return _filled(records)


def brief_merges(db: Database, merges: Rows) -> Table:
    records = merges.select(_MERGE).to_dicts()
    names = _names(db, records)
    for merge in records:
        merge["patterns"], merge["meanings"] = _labels_and_meanings(names[merge["lemma"]], merge["patterns"])
    return _filled(records)


def named_rows(db: Database, rows: Rows, lemma: str | None = None) -> Table:
    """Return the rows with their patterns named. `lemma` is for rows that have no such column."""
    table = Table(rows.columns, rows.fetchall())
    return with_names(table, names_by_lemma(db, list(set(_lemmas(table, lemma)))), lemma)


def named_lines(db: Database, rows: Rows) -> Table:
    """Return rows about KWICs with their patterns named, and each text cut to the words around its target."""
    columns, records = named_rows(db, rows)
    lemma, kwic_id, text = map(columns.index, ("lemma", "kwic_id", "text"))
    wanted = "SELECT unnest(?::VARCHAR[]) AS lemma, unnest(?::VARCHAR[]) AS kwic_id"
    query = f"FROM kwic SEMI JOIN ({wanted}) USING (lemma, kwic_id)"
    kwics = db.records(query, [row[lemma] for row in records], [row[kwic_id] for row in records])
    excerpts = {(kwic["lemma"], kwic["kwic_id"]): excerpt(kwic) for kwic in kwics}
    return Table(columns, [(*row[:text], excerpts[row[lemma], row[kwic_id]], *row[text + 1 :]) for row in records])


def with_names(table: Table, names: defaultdict[str, Names], lemma: str | None = None) -> Table:
    """Return the table with each pattern's name for its id; or its label alone, if the wording is a column too."""
    name_of = Names.whole if _WORDING_COLUMNS.isdisjoint(table.columns) else Names.label
    places = [place for place, column in enumerate(table.columns) if column in _PATTERN_COLUMNS]
    records = [list(record) for record in table.records]
    for own_lemma, record in zip(_lemmas(table, lemma), records, strict=True):
        for place in places:
            record[place] = name_of(names[own_lemma], record[place])
    return Table(table.columns, records)


def _lemmas(table: Table, lemma: str | None) -> list[str]:
    if lemma:
        return [lemma] * len(table.records)
    place = table.columns.index("lemma")
    return [record[place] for record in table.records]


def _names(db: Database, records: Sequence[Mapping[str, Any]]) -> Mapping[str, Names]:
    return names_by_lemma(db, list({record["lemma"] for record in records}))


def _labels_and_meanings(names: Names, pattern_ids: Sequence[str]) -> tuple[list[str], str | None]:
    labels, gists, _ = zip(*map(names.of, pattern_ids), strict=True)
    return list(labels), " / ".join(gist or "?" for gist in gists) if any(gists) else None


def _filled(records: Sequence[Mapping[str, Any]]) -> Table:
    """Return the columns that hold anything."""
    columns = [column for column in records[0] if any(record[column] is not None for record in records)]
    return Table(columns, [[record[column] for column in columns] for record in records])
