"""One pair of patterns, or one merge, as text for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from pdevdb.diagnosis.differences import mark_differences
from pdevdb.diagnosis.layout import SHORT_ID, kwic_line, labelled, paragraph, section, starred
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
    if max(len(a), len(b)) > SHORT_ID:
        yield f"  {a} (A) and {b} (B)"
        names = "A", "B"
    else:
        yield f"  Patterns {a} and {b}"
        names = a, b
    renamed = {"pattern_a": names[0], "pattern_b": names[1], "catch_all": names[pair.get("catch_all") == b]}
    yield from (paragraph(sentence, 4) for sentence in _figures({**pair, **renamed}))
    query = "SELECT pattern_id, definition, implicature FROM pattern WHERE lemma = ? AND pattern_id IN (?, ?)"
    texts = {name: rest for name, *rest in db.execute(query, lemma, a, b).fetchall()}
    marked = [mark_differences(*both) for both in zip(texts.get(a, ("", "")), texts.get(b, ("", "")), strict=True)]
    for side, name in enumerate(names):
        if any(pieces[side] for pieces in marked):
            yield from labelled(name, (starred(pieces[side]) for pieces in marked), 4)
    if distances := _slot_distances(db, key, names):
        yield paragraph(f"Slot distances (0 is alike): {distances}.", 4)
    confused = pair.get("n_confused_kwics")
    if kwics := (_confused_kwics if confused else _rated_kwics)(db, key, most_kwics):
        figure = "how many chose" if confused else "the appropriateness of"
        yield paragraph(f"KWICs, with {figure} {' and '.join(names)}:", 4)
        yield from (paragraph(kwic_line(kwic), 6, kwic["figures"]) for kwic in kwics)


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


def _slot_distances(db: Database, key: tuple[str, str, str], names: tuple[str, str]) -> str:
    slots = db.execute(
        f"""
        SELECT replace(slot, '_', ' '), CASE present_in WHEN 'both' THEN printf('%.2f', distance)
            WHEN 'a' THEN 'only in ' || $4 ELSE 'only in ' || $5 END AS gap
        FROM slot_distance WHERE {_PAIR} AND method = $6 AND present_in <> 'neither' AND gap IS NOT NULL
        ORDER BY slot <> 'subject', slot NOT LIKE '%object', slot
        """,
        *(*key, *names, DEFAULT_METHOD),
    ).fetchall()
    return ", ".join(map(" ".join, slots))


def _rated_kwics(db: Database, key: tuple[str, str, str], most: int | None) -> list[dict[str, Any]]:
    query = f"""
        SELECT kwic.*, printf('%4.1f %4.1f', appropriateness_a, appropriateness_b) AS figures
        FROM (FROM rival_kwic WHERE {_PAIR}) JOIN (FROM kwic WHERE lemma = $1) AS kwic USING (kwic_id)
        ORDER BY rivalry DESC, natural_key(kwic_id) LIMIT $4
    """
    return db.records(query, *key, most)


def _confused_kwics(db: Database, key: tuple[str, str, str], most: int | None) -> list[dict[str, Any]]:
    query = """
        WITH choice AS (
            SELECT kwic_id, annotator, bool_or(pattern_id = $2) AS a, bool_or(pattern_id = $3) AS b
            FROM included_best_pattern WHERE lemma = $1 GROUP BY ALL
        ),
        split AS (
            SELECT kwic_id, count(*) FILTER (a AND NOT b) AS n_a, count(*) FILTER (b AND NOT a) AS n_b
            FROM choice GROUP BY kwic_id
        )
        SELECT kwic.*, printf('%2d %2d', n_a, n_b) AS figures
        FROM split JOIN (FROM kwic WHERE lemma = $1) AS kwic USING (kwic_id)
        WHERE n_a * n_b > 0 ORDER BY n_a * n_b DESC, natural_key(kwic_id) LIMIT $4
    """
    return db.records(query, *key, most)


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
