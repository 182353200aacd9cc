"""Random intercepts and the split of the variance, against lme4."""

import io
import subprocess

import numpy as np
import pandas as pd
import pytest

from pdevdb import PdevdbError, Study
from pdevdb.analysis.regression import levels

ITEM = ["lemma", "kwic_id", "pattern"]
ALL_PARTS = "score ~ (1|lemma) + (1|lemma:pattern_id) + (1|lemma:kwic_id) + (1|annotator)"
SPLIT = f"{ALL_PARTS} + (1|lemma:kwic_id:pattern_id)"
LMER = """
suppressMessages(library(lme4))
arguments <- commandArgs(TRUE)
rows <- read.csv(arguments[1], colClasses = c(lemma = "factor", kwic_id = "factor", pattern_id = "factor"))
for (formula in arguments[-1]) {
  fit <- lmer(as.formula(formula), rows, control = lmerControl(optimizer = "bobyqa", calc.derivs = FALSE))
  parts <- as.data.frame(VarCorr(fit))
  cat(sprintf("%s,estimate,%s,%.10f\\n", formula, names(fixef(fit)), fixef(fit)), sep = "")
  cat(sprintf("%s,error,%s,%.10f\\n", formula, names(fixef(fit)), coef(summary(fit))[, 2]), sep = "")
  cat(sprintf("%s,variance,%s,%.10f\\n", formula, tolower(parts$grp), parts$vcov), sep = "")
}
"""
FORMULAS = [
    "score ~ length + (1|lemma)",
    "score ~ length * training + (1|lemma) + (1|annotator)",
    "log(score) ~ length + (1|lemma) + (1|lemma:kwic_id)",
    "score ~ length + (1|lemma) + (1|room)",  # The rooms have no effect, so their variance is near its bound of 0.
    ALL_PARTS,
]


def made_up_ratings(keep):
    """Ratings with known sources of variance, of which the share `keep` is left."""
    random = np.random.default_rng(5)
    index = pd.MultiIndex.from_product([list("abcdefgh"), range(6), range(1, 4), list("UVWXYZ")])
    rows = index.to_frame(index=False, name=[*ITEM, "annotator"])

    def effect(deviation, *keys):
        level = rows.groupby(list(keys)).ngroup()
        return random.normal(0, deviation, level.max() + 1)[level]

    rows["length"] = effect(5, "lemma", "kwic_id").round() + 30
    rows["training"] = np.where(rows.annotator < "X", "long", "short")
    rows["room"] = random.choice(list("pqrs"), len(rows))
    of_item = effect(6, "lemma") + effect(5, "lemma", "pattern") + effect(4, "lemma", "kwic_id") + effect(4, *ITEM)
    rows["score"] = (40 + rows.length / 3 + of_item + effect(3, "annotator") + random.normal(0, 4, len(rows))).round()
    return rows[random.random(len(rows)) < keep]


def study_of(rows, folder):
    rows.to_csv(folder / "ratings.csv", index=False)
    study = Study(folder / "study.duckdb")
    study.load(folder / "ratings.csv", scale="0-100")
    return study


def lmer(rscript, folder, rows, *formulas):
    rows.rename(columns={"pattern": "pattern_id"}).to_csv(folder / "for_r.csv", index=False)
    (folder / "fit.R").write_text(LMER)
    printed = subprocess.check_output([rscript, folder / "fit.R", folder / "for_r.csv", *formulas], text=True)
    found = pd.read_csv(io.StringIO(printed), names=["formula", "kind", "name", "value"])
    return {key: part.set_index("name").value for key, part in found.groupby(["formula", "kind"])}


def in_our_order(variances):
    names = ["lemma", "lemma:pattern_id", "lemma:kwic_id", "annotator", "lemma:kwic_id:pattern_id", "residual"]
    return variances[names].to_numpy()


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return study_of(made_up_ratings(keep=0.8), tmp_path_factory.mktemp("mixed"))


@pytest.fixture(scope="module")
def from_r(rscript, tmp_path_factory):
    return lmer(rscript, tmp_path_factory.mktemp("lme4"), made_up_ratings(keep=0.8), *FORMULAS, SPLIT)


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_mixed_model_matches_lme4(study, from_r, formula):
    ours = study.regress(formula)
    ours = ours.set_index(ours.term.str.replace(r"[\[\]]", "", regex=True).replace("intercept", "(Intercept)"))
    errors = from_r[formula, "error"]
    assert ((ours.estimate - from_r[formula, "estimate"]).abs() / errors < 0.001).all()
    assert ours.naive_std_error.to_dict() == pytest.approx(errors.to_dict(), rel=0.001)
    assert (ours.std_error >= ours.naive_std_error).all()
    variances = study.regress(formula, show="variance").set_index("component").variance
    expected = from_r[formula, "variance"]
    assert variances.to_dict() == pytest.approx(expected.to_dict(), abs=0.001 * expected.sum())


def test_a_mixed_model_of_rivalry_matches_lme4(rscript, demo_file, tmp_path):
    study = Study(tmp_path / "demo.duckdb")
    study.path.write_bytes(demo_file.read_bytes())
    formula = "rivalry ~ distance + (1|lemma)"
    rows = study.sql("SELECT *, pattern_a AS pattern FROM analysis WHERE method = 'refined'")
    expected = lmer(rscript, tmp_path, rows, formula)
    ours = study.regress(formula, method="refined")
    assert ours.estimate.tolist() == pytest.approx(expected[formula, "estimate"].tolist(), rel=0.001)
    variances = study.regress(formula, method="refined", show="variance").variance
    assert variances.tolist() == pytest.approx(expected[formula, "variance"].tolist(), rel=0.001)
    # Rows of one pair share their distance, which (1|lemma) does not allow for and the jackknife does.
    assert ours.std_error[1] > 1.5 * ours.naive_std_error[1]


def test_the_split_equals_lme4s_without_gaps(rscript, tmp_path):
    rows = made_up_ratings(keep=1)
    expected = in_our_order(lmer(rscript, tmp_path, rows, SPLIT)[SPLIT, "variance"])
    assert study_of(rows, tmp_path).regress(show="variance").variance.to_numpy() == pytest.approx(expected, rel=0.001)


def test_the_split_is_near_lme4s_with_gaps(study, from_r):
    expected = in_our_order(from_r[SPLIT, "variance"])
    assert study.regress(show="variance").share.to_numpy() == pytest.approx(expected / expected.sum(), abs=0.03)


def test_the_split_of_real_ratings_is_near_lme4s(rscript, shared, tmp_path):
    study = Study(tmp_path / "wssim.duckdb")
    study.load(shared / "data/wssim2")
    expected = in_our_order(lmer(rscript, tmp_path, study.sql("FROM rating"), SPLIT)[SPLIT, "variance"])
    shares = study.regress(show="variance").share.to_numpy()
    print(shares, expected / expected.sum())
    assert shares == pytest.approx(expected / expected.sum(), abs=0.03)


def test_reliability_is_that_of_shrout_and_fleiss(tmp_path):
    # Their table 2: six targets and four judges, for which ICC(2,1) is .29 and ICC(2,4) is .62.
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    rows = [("sow", kwic, 1, judge, row[i]) for kwic, row in enumerate(table) for i, judge in enumerate("ABCD")]
    study = study_of(pd.DataFrame(rows, columns=[*ITEM, "annotator", "score"]), tmp_path)
    found = study.regress(show="reliability")
    assert found.reliability[[0, 3]].round(2).tolist() == [0.29, 0.62]
    assert "The mean of 4 raters has a reliability of 0.62" in " ".join(found.attrs["notes"])


def test_one_annotator_gives_no_reliability(tmp_path):
    study = study_of(made_up_ratings(keep=1).query("annotator == 'U'"), tmp_path)
    found = study.regress(show="reliability")
    assert found.empty
    assert "Reliability is not measured" in " ".join(found.attrs["notes"])
    split = study.regress(show="variance")
    assert split.component[split.variance.isna()].tolist() == ["annotator", "pattern on KWIC"]
    assert "it has one level" in " ".join(study.regress("score ~ (1|annotator) + (1|lemma)").attrs["notes"])


def test_ids_are_nested_in_their_lemma(study):
    found = study.regress("score ~ (1 | lemma / kwic) + (1|pattern_id)", show="variance")
    assert found.n_levels.tolist()[:3] == [8, 48, 24]


def test_a_trait_of_annotators_is_tested_only_against_annotators(study):
    alone = study.regress("score ~ training")
    assert np.isnan(alone.p_value[1])
    assert "Add + (1|annotator)" in " ".join(alone.attrs["notes"])
    found = study.regress("score ~ training + (1|annotator)").iloc[1]
    assert (found.high - found.estimate) / found.std_error == pytest.approx(2.776, abs=0.001)  # t, for 6 - 2 degrees


@pytest.mark.parametrize("limit", ["MAX_LEVELS", "MAX_LINKED"])
def test_too_many_levels_are_refused(study, monkeypatch, limit):
    monkeypatch.setattr(levels, limit, 50)
    with pytest.raises(PdevdbError, match=r"54 levels.*the limit is 50"):
        study.regress("score ~ (1|kwic_id) + (1|annotator)")
