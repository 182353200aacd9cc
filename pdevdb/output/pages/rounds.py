"""Two rounds side by side, as text for the terminal."""

from collections.abc import Iterator

from pdevdb.analysis.rounds.comparison import Comparison, Record, Round
from pdevdb.common.wording import counted
from pdevdb.output.pages.layout import paragraph, section

KEY = (
    "Agreement is 0 at chance and 1 when perfect. In brackets are 95% intervals; for competing pairs, the number "
    "that clearly compete and the number that are not clearly apart."
)


def rounds_page(comparison: Comparison) -> Iterator[str]:
    earlier, later = comparison.earlier, comparison.later
    yield f"{comparison.lemma}: round {earlier.name} beside round {later.name}"
    yield ""
    rows = side_by_side(comparison)
    title_width = max(len(title) for title, _, _ in rows)
    first_width = max(len(first) for _, first, _ in rows)
    for title, first, second in rows:
        yield f"  {title.ljust(title_width)}  {first.ljust(first_width)}  {second}"
    yield ""
    yield paragraph(KEY)
    for side in (earlier, later):
        yield from section(f"Competing in round {side.name}", map(paragraph, rivals_in_words(side)))
    yield ""


def side_by_side(comparison: Comparison) -> list[tuple[str, str, str]]:
    """Return a heading, and then each figure's title with its text in the earlier and the later round."""
    earlier, later = comparison.earlier, comparison.later
    return [
        ("", f"Round {earlier.name}", f"Round {later.name}"),
        ("Annotators", str(len(earlier.annotators)), str(len(later.annotators))),
        ("KWICs", str(len(earlier.kwics)), str(len(later.kwics))),
        *((row["title"], _figure(row, "a"), _figure(row, "b")) for row in comparison.figures),
    ]


def rivals_in_words(side: Round) -> list[str]:
    return [
        f"{side.names.listed([pair['pattern_a'], pair['pattern_b']])} both fit {pair['n_both']} of the "
        f"{counted(pair['n_either'], 'KWIC')} that either fits ({pair['certainty']})."
        for pair in side.rivals
    ]


def _figure(row: Record, side: str) -> str:
    value, low, high = (row[f"{name}_{side}"] for name in ("value", "low", "high"))
    digits = 2 if row["measure"].endswith("_agreement") else 0
    if value is None and high is None:
        return "not measured"
    text = "not known" if value is None else f"{value:.{digits}f}"
    return text if high is None else f"{text} ({low:.{digits}f} to {high:.{digits}f})"
