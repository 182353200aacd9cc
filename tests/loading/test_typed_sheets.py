"""Rating sheets and tags as people type them."""

import pytest

RATINGS = "SELECT pattern_id, score FROM rating ORDER BY ALL"


def sheet(headings="Pattern 1;Pattern 2", best="2", ids="kwic_id"):
    return {"s.csv": f"Scale: 1-7\nlemma;{ids};annotator;text;{headings};best\ngo;1;A;It WENT;3;7;{best}\n"}


@pytest.mark.parametrize(
    "form",
    ["Pattern{}", "pattern_{}", "Pattern.{}", "P{}", "{}", "Sense {}", "Pattern {} (move)", "Pattern {}: to move"],
)
def test_a_patterns_heading_gives_its_number(bench, form):
    bench.load(sheet(f"{form.format(1)};{form.format(2)}"))
    assert bench.rows(RATINGS) == [("1", 3), ("2", 7)]
    assert bench.column("SELECT pattern_id FROM pattern ORDER BY ALL") == ["1", "2"]
