"""One pair of patterns, or one merge, as text for the terminal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from pdevdb.analysis.diagnosis.differences import Pieces, mark_differences
from pdevdb.analysis.diagnosis.names import Names, names_of
from pdevdb.analysis.diagnosis.pairs import ranked_pairs
from pdevdb.analysis.diagnosis.phrases import describe_gain, describe_pair, merge_command
from pdevdb.analysis.distances import DEFAULT_METHOD
from pdevdb.common.wording import counted, listed
from pdevdb.output.pages.comments import Comments, comment_lines, comments_on
from pdevdb.output.pages.layout import command, kwic_line, labelled, paragraph, section, starred
from pdevdb.store import Database

MOST_KWICS = 50
_STARS = "*Stars* mark where two patterns differ."
_FIGURES = (
    "Appropriateness is how well a pattern was rated as describing a KWIC, from 3 to 21. Rivalry is the lower of two, "
    "and conditional rivalry is its mean over the KWICs that either fits."
)

Record: TypeAlias = Mapping[str, Any]

_PAIRS = "lemma = $1 AND list_contains($2, pattern_a) AND list_contains($3, pattern_b)"
_SLOTS = f"""
    SELECT *, replace(slot, '_', ' ') AS name FROM slot_distance
    WHERE {_PAIRS} AND method = $4 AND (present_in IN ('a', 'b') OR present_in = 'both' AND distance IS NOT NULL)
    ORDER BY slot <> 'subject', slot NOT LIKE '%object', slot
"""
_RATED_KWICS = f"""
    SELECT *, printf('%4.1f %4.1f', appropriateness_a, appropriateness_b) AS figures FROM detail.rival_kwic
    WHERE {_PAIRS} ORDER BY rivalry DESC, natural_key(kwic_id)
"""
_CONFUSED_KWICS = """
    WITH choice AS (
        SELECT pattern_a, pattern_b, kwic_id, annotator,
            bool_or(pattern_id = pattern_a) AS a, bool_or(pattern_id = pattern_b) AS b
        FROM detail.included_best_pattern, (SELECT unnest($2) AS pattern_a, unnest($3) AS pattern_b)
        WHERE lemma = $1 GROUP BY ALL
    ),
    split AS (
        SELECT pattern_a, pattern_b, kwic_id, count(*) FILTER (a AND NOT b) AS n_a, count(*) FILTER (b AND NOT a) AS n_b
        FROM choice GROUP BY ALL
    )
    SELECT *, printf('%2d %2d', n_a, n_b) AS figures FROM split JOIN (FROM kwic WHERE lemma = $1) USING (kwic_id)
    WHERE n_a * n_b > 0 ORDER BY n_a * n_b DESC, natural_key(kwic_id)
"""


def pair_page(db: Database, lemma: str, a: str, b: str, most_kwics: int) -> list[str]:
    """Return the page of two patterns, which are given in natural order."""
    pairs = ranked_pairs(db, lemma).to_dicts()
    known = [pair for pair in pairs if (pair["pattern_a"], pair["pattern_b"]) == (a, b)]
    shown = known or [{"pattern_a": a, "pattern_b": b}]
    lines, legend = pair_lines(db, lemma, shown, names_of(db, lemma), comments_on(db, lemma), most_kwics)
    return [lemma, *lines, paragraph(legend, 0)] if legend else [lemma, *lines[:-1]]


def pair_lines(
    db: Database, lemma: str, pairs: Sequence[Record], names: Names, comments: Comments, most_kwics: int
) -> tuple[list[str], str]:
    """Return rows of `rivals` with their definitions, slot distances and KWICs; and the legend, if one is needed."""
    keys = [(pair["pattern_a"], pair["pattern_b"]) for pair in pairs]
    # One query for all the pairs takes no longer than one for each would.
    wanted = lemma, [a for a, _ in keys], [b for _, b in keys]
    texts = _texts(db, lemma)
    slots = db.records(_SLOTS, *wanted, DEFAULT_METHOD)
    kwics = db.records(_CONFUSED_KWICS if pairs[0].get("n_confused_kwics") else _RATED_KWICS, *wanted)
    lines, has_stars = [], False
    for key, pair in zip(keys, pairs, strict=True):
        own_slots = [slot for slot in slots if (slot["pattern_a"], slot["pattern_b"]) == key]
        own_kwics = [kwic for kwic in kwics if (kwic["pattern_a"], kwic["pattern_b"]) == key]
        first, second = key
        marked = [mark_differences(a, b) for a, b in zip(texts[first], texts[second], strict=True)]
        lines += [*_pair(pair, names, marked, own_slots, own_kwics[:most_kwics], comments)]
        if len(own_kwics) > most_kwics:
            labels = map(names.label, key)
            listing = command(db, "rivals", lemma, *labels, "--top", str(len(own_kwics)))
            lines.append(paragraph(f"{listing} lists all {len(own_kwics):,}.", 6))
        lines.append("")
        has_stars |= any(differs for both in marked for pieces in both for _, differs in pieces)
    legend = [_STARS] * has_stars + [_FIGURES] * bool(pairs[0].get("relation"))
    return lines, " ".join(legend)


def _texts(db: Database, lemma: str) -> dict[str, list[str | None]]:
    query = "SELECT pattern_id, definition, implicature FROM pattern WHERE lemma = ?"
    return defaultdict(lambda: [None, None], {name: both for name, *both in db.execute(query, lemma).fetchall()})


def _pair(
    pair: Record,
    names: Names,
    marked: list[tuple[Pieces, Pieces]],
    slots: Sequence[Record],
    kwics: Sequence[Record],
    comments: Comments,
) -> Iterator[str]:
    labels = {"a": names.label(pair["pattern_a"]), "b": names.label(pair["pattern_b"])}
    yield f"  Patterns {labels['a']} and {labels['b']}"
    yield from (paragraph(sentence, 4) for sentence in _figures(pair, names))
    for side, label in enumerate(labels.values()):
        if any(both[side] for both in marked):
            yield from labelled(label, (starred(both[side]) for both in marked), 4)
    if slots:
        gaps = [_slot_gap(slot, labels) for slot in slots]
        yield paragraph(f"Slot distances (0 is alike): {', '.join(gaps)}.", 4)
    if kwics:
        figure = "how many chose" if pair.get("n_confused_kwics") else "the appropriateness of"
        yield paragraph(f"KWICs, with {figure} {' and '.join(labels.values())}:", 4)
        for kwic in kwics:
            yield paragraph(kwic_line(kwic), 6, kwic["figures"])
            yield from comment_lines(comments, kwic["kwic_id"], 8 + len(kwic["figures"]))


def _slot_gap(slot: Record, labels: Mapping[str, str]) -> str:
    if slot["present_in"] in labels:
        return f"{slot['name']} only in {labels[slot['present_in']]}"
    return f"{slot['name']} {slot['distance']:.2f}"


def _figures(pair: Record, names: Names) -> Iterator[str]:
    if pair.get("relation"):
        conditional = pair["conditional_rivalry"]
        lead = (
            "Too few KWICs for conditional rivalry" if conditional is None else f"Conditional rivalry {conditional:.1f}"
        )
        yield f"{lead}, mean {pair['mean_rivalry']:.1f}. {describe_pair(pair, names)}"
    elif pair.get("n_confused_kwics"):
        yield f"Not rated. Annotators confused the two on {counted(pair['n_confused_kwics'], 'KWIC')}."
    else:
        yield "Not rated."
    if pair.get("forecast") is not None:
        reasons = f" ({pair['forecast_reasons']})" if pair["forecast_reasons"] else ""
        yield f"Forecast, not a measurement: mean rivalry {pair['forecast']:.1f}{reasons}."


def merge_lines(db: Database, merge: Record, names: Names, subject: str) -> Iterator[str]:
    """Return a row of merge_gain in words, with its command if it is advised. `subject` names the patterns."""
    effect = f" {describe_gain(merge)}" if merge["n_kwics"] else ""
    yield paragraph(f"Merging {subject}{effect}.")
    yield paragraph(merge["advice"], 4)
    if merge["caution"]:
        yield paragraph(f"Caution. {names.shorten(merge['caution'])}", 4)
    merging = merge_command(db.path, merge, names)
    if merging:
        yield f"    To make it: `{merging}`"


def merge_page(db: Database, merge: Record) -> list[str]:
    texts = _texts(db, merge["lemma"])
    names = names_of(db, merge["lemma"])
    page = [merge["lemma"]]
    for pattern_id in merge["patterns"]:
        page += labelled(names.label(pattern_id), texts[pattern_id], 2)
    labels = [names.label(pattern_id) for pattern_id in merge["patterns"]]  # Their meanings stand just above.
    preview = list(merge_lines(db, merge, names, listed(labels)))
    if merge["gain"] is not None:
        raw = f"from {merge['raw_before']:.2f} to {merge['raw_after']:.2f}"
        preview.append(paragraph(f"Raw agreement, which nearly any merge raises, would go {raw}."))
    return page + section(f"Preview on {counted(merge['n_kwics'], 'KWIC')}; no data is changed", preview)
