"""One pair of patterns, or one merge, as text for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from pdevdb.diagnosis.differences import mark_differences
from pdevdb.diagnosis.layout import kwic_line, labelled, paragraph, section, starred
from pdevdb.diagnosis.pairs import ranked_pairs
from pdevdb.diagnosis.stage import refresh_diagnosis
from pdevdb.diagnosis.wording import counted, describe_gain, describe_pair, listed
from pdevdb.distances import DEFAULT_METHOD, refresh_distances
from pdevdb.lookup import find_lemma, find_patterns
from pdevdb.store import Database

LEGEND = "*Stars* mark where two patterns differ."
_PAIR = "lemma = $1 AND pattern_a = $2 AND pattern_b = $3"


def refresh_page(db: Database, lemma: str) -> None:
    """Make current all that a page on the lemma shows."""
    with db.atomic():
        refresh_diagnosis(db)
        if db.value("SELECT count(DISTINCT pattern_id) > 1 FROM slot WHERE lemma = ?", lemma):
            refresh_distances(db)


def pair_page(db: Database, lemma: str, a: str, b: str) -> list[str]:
    lemma = find_lemma(db, lemma)
    a, b = find_patterns(db, lemma, (a, b))
    refresh_page(db, lemma)
    known = (pair for pair in ranked_pairs(db, lemma).to_dicts() if (pair["pattern_a"], pair["pattern_b"]) == (a, b))
    pair = next(known, {"lemma": lemma, "pattern_a": a, "pattern_b": b})
    return [lemma, *pair_lines(db, pair), "", LEGEND]


def pair_lines(db: Database, pair: Mapping[str, Any], most_kwics: int | None = None) -> Iterator[str]:
    """A row of `rivals`, with the two definitions, their slot distances and the KWICs behind it."""
    key = lemma, a, b = pair["lemma"], pair["pattern_a"], pair["pattern_b"]
    yield f"  {a} and {b}"
    yield from (paragraph(sentence, 4) for sentence in _figures(pair))
    query = "SELECT pattern_id, definition, implicature FROM pattern WHERE lemma = ? AND pattern_id IN (?, ?)"
    texts = {name: rest for name, *rest in db.execute(query, lemma, a, b).fetchall()}
    marked = [mark_differences(*both) for both in zip(texts.get(a, ("", "")), texts.get(b, ("", "")), strict=True)]
    for side, name in enumerate((a, b)):
        if any(pieces[side] for pieces in marked):
            yield from labelled(name, (starred(pieces[side]) for pieces in marked), 4)
    yield from _slot_distances(db, key)
    yield from (_confused_kwics if pair.get("n_confused_kwics") else _rated_kwics)(db, key, most_kwics)


def _figures(pair: Mapping[str, Any]) -> Iterator[str]:
    if pair.get("relation"):
        conditional = pair["conditional_rivalry"]
        lead = (
            "Too few KWICs for conditional rivalry" if conditional is None else f"Conditional rivalry {conditional:.1f}"
        )
        yield f"{lead}, mean {pair['mean_rivalry']:.1f}. {describe_pair(pair)}"
    elif pair.get("n_confused_kwics"):
        yield f"Not rated. Annotators confused the two on {counted(pair['n_confused_kwics'], 'KWIC')}."
    else:
        yield "Not rated."
    if pair.get("forecast") is not None:
        reasons = f" ({pair['forecast_reasons']})" if pair["forecast_reasons"] else ""
        yield f"Forecast, not a measurement: mean rivalry {pair['forecast']:.1f}{reasons}."


def _slot_distances(db: Database, key: tuple[str, str, str]) -> Iterator[str]:
    slots = db.execute(
        f"""
        SELECT replace(slot, '_', ' '), CASE present_in WHEN 'both' THEN printf('%.2f', distance)
            WHEN 'a' THEN 'only in ' || pattern_a ELSE 'only in ' || pattern_b END AS gap
        FROM slot_distance WHERE {_PAIR} AND method = $4 AND present_in <> 'neither' AND gap IS NOT NULL
        ORDER BY slot <> 'subject', slot NOT LIKE '%object', slot
        """,
        *key,
        DEFAULT_METHOD,
    ).fetchall()
    if slots:
        yield paragraph(f"Slot distances (0 is alike): {', '.join(map(' '.join, slots))}.", 4)


def _rated_kwics(db: Database, key: tuple[str, str, str], most: int | None) -> Iterator[str]:
    kwics = db.records(
        f"""
        SELECT * FROM (FROM rival_kwic WHERE {_PAIR}) JOIN (FROM kwic WHERE lemma = $1) USING (kwic_id)
        ORDER BY rivalry DESC, natural_key(kwic_id) LIMIT $4
        """,
        *key,
        most,
    )
    if kwics:
        yield paragraph(f"KWICs with the highest rivalry, and the appropriateness of {key[1]} and of {key[2]}:", 4)
    for kwic in kwics:
        yield paragraph(kwic_line(kwic), 6, f"{kwic['appropriateness_a']:4.1f} {kwic['appropriateness_b']:4.1f}")


def _confused_kwics(db: Database, key: tuple[str, str, str], most: int | None) -> Iterator[str]:
    kwics = db.records(
        """
        WITH choice AS (
            SELECT kwic_id, annotator, bool_or(pattern_id = $2) AS a, bool_or(pattern_id = $3) AS b
            FROM included_best_pattern WHERE lemma = $1 GROUP BY ALL
        )
        SELECT kwic_id, text, target_start, target_end,
            count(*) FILTER (a AND NOT b) AS n_a, count(*) FILTER (b AND NOT a) AS n_b
        FROM choice JOIN (FROM kwic WHERE lemma = $1) USING (kwic_id)
        GROUP BY ALL HAVING n_a * n_b > 0 ORDER BY n_a * n_b DESC, natural_key(kwic_id) LIMIT $4
        """,
        *key,
        most,
    )
    yield paragraph(f"KWICs on which they were confused, and how many chose {key[1]} and {key[2]}:", 4)
    yield from (paragraph(kwic_line(kwic), 6, f"{kwic['n_a']:2} {kwic['n_b']:2}") for kwic in kwics)


def merge_lines(merge: Mapping[str, Any]) -> Iterator[str]:
    """A row of merge_gain."""
    effect = "." if merge["gain"] is None else f" {describe_gain(merge)}."
    yield paragraph(f"Merging {listed(merge['patterns'])}{effect}")
    yield paragraph(merge["advice"], 4)
    if merge["caution"]:
        yield paragraph(f"Caution. {merge['caution']}", 4)


def merge_page(db: Database, merge: Mapping[str, Any]) -> list[str]:
    query = "SELECT definition, implicature FROM pattern WHERE lemma = ? AND pattern_id = ?"
    texts = {name: db.execute(query, merge["lemma"], name).fetchall()[0] for name in merge["patterns"]}
    page = [merge["lemma"], *(line for name, both in texts.items() for line in labelled(name, both, 2))]
    preview = list(merge_lines(merge))
    if merge["n_kwics"]:
        raw = f"Raw agreement would go from {merge['raw_before']:.2f} to {merge['raw_after']:.2f}"
        preview.append(paragraph(f"{raw}, but nearly any merge raises that."))
    return page + section(f"Preview on {counted(merge['n_kwics'], 'KWIC')}; no data is changed", preview)
