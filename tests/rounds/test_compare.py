"""Rounds side by side."""

import csv
import random

import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

from pdevdb import PdevdbError, Study

pytestmark = pytest.mark.slow

HEADER = "lemma,kwic_id,annotator,Pattern 1,Pattern 2,Pattern 3,best\n"


def first_round(lemma="mow"):
    """Made up: 1 and 2 both fit lines 0 to 11, where B alone chooses 2. 3 fits lines 12 to 15, and nothing the rest."""
    for line in range(20):
        for annotator in "ABC":
            shared = f"7,7,1,{2 if annotator == 'B' else 1}"
            yield f"{lemma},{line},{annotator},{shared if line < 12 else '1,1,7,3' if line < 16 else '1,1,1,u'}\n"


def second_round(annotators="ABC", lines=range(20)):
    """Made up: after 1 and 2 are merged, everyone agrees, and 3 covers the rest."""
    for line in lines:
        for annotator in annotators:
            yield f"mow,{line},{annotator},{'7,,1,1' if line < 12 else '1,,7,3'}\n"


@pytest.fixture
def study(tmp_path):
    study = Study(tmp_path / "pdev.duckdb")
    load(study, "1", first_round())
    return study


def load(study, name, rows):
    path = study.path.with_name(f"round-{name}.csv")
    path.write_text(HEADER + "".join(rows))
    study.load(path, scale="1-7", round=name)


def test_a_merge_that_helped(study, run):
    with pytest.raises(PdevdbError, match="only one round"):
        study.compare("mow")
    run("edit", "merge", "mow", "1", "2", "--why", "They compete")
    load(study, "2", second_round())
    rows = study.compare("mow")
    figures = rows.set_index("measure")
    # In round 1, one of three pairs of annotators agrees on 12 lines, and all do on 8.
    assert figures.loc["raw_agreement", ["value_a", "value_b"]].tolist() == pytest.approx([(12 / 3 + 8) / 20, 1])
    assert figures.loc["competing_pairs", ["value_a", "value_b"]].tolist() == [1, 0]
    uncovered = figures.loc["percent_uncovered"]
    assert [uncovered.value_a, uncovered.value_b] == [20, 0]
    newcombe = confint_proportions_2indep(0, 20, 4, 20, method="newcomb")
    assert [uncovered.change_low / 100, uncovered.change_high / 100] == pytest.approx(newcombe, abs=1e-5)
    [conclusion] = rows.attrs["notes"]
    assert "clearly agree more" in conclusion

    printed = run("compare", "mow")
    assert printed.stdout.strip() == rows.attrs["page"].strip()
    assert "1 and 2 both fit 12 of the 12 KWICs" in printed.stdout


def test_other_annotators_and_lines_are_pointed_out(study):
    load(study, "2", second_round("ABD", range(8, 24)))
    notes = " ".join(study.compare("mow").attrs["notes"])
    assert "C only in round 1; D only in round 2" in notes
    assert "share 12 KWICs of their 20 and 16" in notes


def test_what_a_round_did_not_measure_is_no_improvement(study):
    load(study, "2", (f"mow,{line},A,,,,1\n" for line in range(20)))
    rows = study.compare("mow")
    assert "not known" in rows.attrs["notes"][0]
    assert rows.set_index("measure").loc[["best_agreement", "competing_pairs"]].value_b.isna().all()


def test_two_rounds_of_noise_seldom_differ(tmp_path):
    study, noise = Study(tmp_path / "noise.duckdb"), random.Random(1)
    for name in "12":
        cells = [(lemma, line, annotator) for lemma in range(100) for line in range(20) for annotator in "ABC"]
        load(study, name, (f"v{lemma},{line},{who},,,,{noise.randint(1, 3)}\n" for lemma, line, who in cells))
    study.compare("v0")
    changes = study.sql("FROM detail.round_change WHERE measure = 'best_agreement'")
    assert len(changes) == 100
    assert ((changes.change_low > 0) | (changes.change_high < 0)).sum() <= 9  # 5 are expected


def test_a_second_round_of_shed_in_full_agreement(shared, tmp_path):
    study = Study(tmp_path / "wssim.duckdb")
    study.load(shared / "data/wssim2", shared / "data/wsbest")
    choices = study.sql("SELECT kwic_id, min(pattern_id) FROM best_pattern WHERE lemma = 'shed.v' GROUP BY ALL")
    with (tmp_path / "again.csv").open("w", newline="") as file:
        rows = [("shed.v", kwic_id, name, best) for kwic_id, best in choices.to_numpy() for name in "XYZ"]
        csv.writer(file).writerows([("lemma", "kwic_id", "annotator", "best"), *rows])
    study.load(tmp_path / "again.csv", round="2")
    agreement = study.compare("shed").set_index("measure").loc["best_agreement"]
    assert (round(agreement.value_a, 2), agreement.value_b) == (0.36, 1)
