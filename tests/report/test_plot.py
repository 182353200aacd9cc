"""Figures as files."""

import re
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pdevdb.output.report.charts import RAMP
from pdevdb.output.report.clustering import cluster
from pdevdb.output.report.plot import FIGURES


def texts(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


@pytest.mark.slow
def test_every_figure_is_drawn_and_says_that_the_demo_is_made_up(run, study):
    run("classify", "evaluate", "--model", "lexical", "--seeds", "1")
    # A score as `regress --compare` stores it; that command would need an encoder.
    with duckdb.connect("pdev.duckdb") as connection:
        connection.execute("INSERT INTO detail.model_score VALUES ('frequency', 'mean_rivalry', 'sow', 3, 0.5)")
    for name, (_, kind, _) in FIGURES.items():
        run("plot", name, *["scrap"] * (kind == "lemma"), "--out", f"{name}.svg")
        assert "(made-up data)" in texts(f"{name}.svg")
        assert re.search(rf"^\s*{name} ", run("plot", "--help").stdout, re.MULTILINE)
    assert "paper refined" in texts("coefficients.svg")


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"), ("a.svg", b"<svg")])
def test_the_ending_chooses_the_format(run, study, name, start):
    run("plot", "heatmap", "sow", "-o", name)
    assert Path(name).read_bytes().startswith(start)


def test_a_heatmap_runs_from_turquoise_to_purple(run, table):
    rows = [("go", kwic, pattern, "Ann", 7 if kwic == pattern else 1) for kwic in (1, 2) for pattern in (1, 2)]
    run("load", table("ratings.csv", "lemma kwic_id pattern annotator score", rows), "--scale", "1-7")
    run("plot", "heatmap", "go", "--no-title")
    cells = {cell.get("aria-label"): cell.get("fill") for cell in ElementTree.parse("heatmap-go.svg").iter()}
    assert cells["KWIC 1, pattern 1: 21"] == cells["KWIC 2, pattern 2: 21"] == "rgb(61, 17, 112)"
    assert cells["KWIC 1, pattern 2: 3"] == cells["KWIC 2, pattern 1: 3"] == "rgb(217, 245, 240)"
    assert "How well" not in texts("heatmap-go.svg")


def test_without_a_title_it_still_says_made_up(run, study):
    run("plot", "rivals", "--no-title")
    assert "made-up data" in texts("rivals.svg")


@pytest.mark.slow
def test_markup_and_control_characters_stay_text(run, markup_study):
    run("plot", "heatmap", f"go{markup_study}", "-o", "a.svg")
    run("plot", "heatmap", f"go{markup_study}", "-o", "a.png")
    assert markup_study in texts("a.svg")
    run("plot", "annotators")
    assert "constructor" in texts("annotators.svg")


def test_a_long_line_of_emoji_is_cut_between_them(run, table):
    line = "\N{GRINNING FACE}" * 80
    rows = [("go", 1, 1, "Ann", 7, f"{line} GO {line}"), ("go", 2, 1, "Ann", 7, f"{line}a GO a{line}")]
    run("load", table("ratings.csv", "lemma kwic_id pattern annotator score text", rows), "--scale", "1-7")
    run("plot", "heatmap", "go")
    assert f"{line[:5]}\N{HORIZONTAL ELLIPSIS}" in texts("heatmap-go.svg")


@pytest.mark.slow
def test_a_line_that_reads_from_the_right_stays_in_one_piece(run, table):
    run("load", table("kwics.csv", "lemma kwic_id left node right", [("go", 1, "הילד", "הלך", "לשדה")]))
    run(
        "load",
        table("ratings.csv", "lemma kwic_id pattern annotator score", [("go", 1, 1, "Ann", 7)]),
        "--scale",
        "1-7",
    )
    run("plot", "heatmap", "go")
    assert "הילד [הלך] לשדה" in texts("heatmap-go.svg")


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["pie"], "Choose from heatmap"),
        (["heatmap"], "pdevdb plot heatmap LEMMA"),
        (["heatmap", "scarp"], "Did you mean scrap"),
        (["heatmap", "fade"], "needs ratings"),
        (["agreement", "sow"], "rating, best, entailment"),
        (["rivals", "a.pdf"], "--out"),
        (["rivals", "-o", "a.jpg"], ".svg, .pdf or .png"),
        (["rivals", "-o", "mine.svg"], "--overwrite"),
        (["confusion", "sow"], "classify evaluate"),
    ],
)
def test_a_refusal_names_the_remedy_and_writes_nothing(run, study, arguments, remedy):
    Path("mine.svg").write_text("mine")
    assert remedy in run("plot", *arguments, code=1).stderr
    assert sorted(path.name for path in Path().iterdir()) == ["mine.svg", "pdev.duckdb"]
    assert Path("mine.svg").read_text() == "mine"


def test_clustering_by_hand():
    # 0 and 1 join at 1, 8 and 10 at 2, and the two pairs at 10, their farthest members.
    points = np.array([10.0, 0, 8, 1])
    tree = cluster(points[:, None], points)
    assert tree.order == [1, 3, 2, 0]
    assert [branch for branch in tree.branches if branch[0] != branch[1]] == [
        (0.5, 1.5, 0.1, 0.1),
        (3.5, 2.5, 0.2, 0.2),
        (1, 3, 1, 1),
    ]


@given(arrays(float, st.tuples(st.integers(1, 12), st.integers(1, 4)), elements=st.sampled_from([3, 12, 21])))
def test_clustering_keeps_every_row_and_puts_equal_ones_together(rows):
    order = cluster(rows, rows.mean(axis=1)).order
    assert sorted(order) == list(range(len(rows)))
    assert (np.diff(rows[order], axis=0) != 0).any(axis=1).sum() == len(np.unique(rows, axis=0)) - 1


def test_red_green_and_blue_all_darken_at_each_step_so_any_kind_of_cone_sees_the_order():
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in RAMP])
    assert (np.diff(channels, axis=0) < 0).all()
