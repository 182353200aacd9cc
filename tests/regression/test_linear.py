"""The fits with lemmas absorbed, against dummies, refits and SciPy."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from pdevdb.analysis.regression.design import Design
from pdevdb.analysis.regression.linear import fit_model
from pdevdb.analysis.regression.pearson import pearson_test


@pytest.fixture
def rows():
    random = np.random.default_rng(7)
    lemma = np.sort(random.integers(0, 7, 300))
    frame = pd.DataFrame({"lemma": lemma, "x": random.normal(lemma, 2), "z": random.integers(0, 2, 300).astype(float)})
    return frame.assign(y=0.3 * frame.x - frame.z + random.normal(lemma % 3, 1))


def design(rows, *terms):
    columns = {term: rows[term].to_numpy() for term in terms}
    lemmas, ones = np.array(list("abcdefg"), object), np.ones(len(rows))
    return Design.from_rows(lemmas, rows.lemma.to_numpy(), columns, rows.y.to_numpy(), ones, 0 * ones)


def jackknife(rows, statistic):
    left_out = np.array([statistic(rows[rows.lemma != lemma]) for lemma in range(7)])
    return np.sqrt(6 / 7 * ((left_out - left_out.mean(axis=0)) ** 2).sum(axis=0))


@pytest.mark.parametrize("formula", ["y ~ x + z", "y ~ x + z + C(lemma)"])
def test_estimates_and_both_errors(rows, formula):
    fit = fit_model(design(rows, "x", "z"), with_lemmas="lemma" in formula)
    expected = smf.ols(formula, rows).fit()
    order = ["Intercept", "x", "z", *(name for name in expected.params.index if "lemma" in name)]
    assert fit.coefficients["estimate"] == pytest.approx(expected.params[order].to_numpy())
    assert fit.coefficients["naive_std_error"] == pytest.approx(expected.bse[order].to_numpy())
    assert fit.coefficients["naive_p_value"] == pytest.approx(expected.pvalues[order].to_numpy())
    assert fit.r_squared == pytest.approx(expected.rsquared)
    assert fit.between_lemmas == pytest.approx(smf.ols("y ~ C(lemma)", rows).fit().rsquared)

    error = jackknife(rows, lambda some: smf.ols(formula, some).fit().params[["x", "z"]].to_numpy())
    assert fit.coefficients["std_error"][1:3] == pytest.approx(error)
    assert fit.coefficients["p_value"][1] == pytest.approx(2 * stats.t.sf(abs(expected.params["x"]) / error[0], 6))
    assert np.isnan(fit.coefficients["std_error"][3:]).all()


def test_pearson(rows):
    test, expected = pearson_test(design(rows, "x")), stats.pearsonr(rows.x, rows.y)
    assert (test["r"], test["naive_p_value"]) == pytest.approx(tuple(expected))
    assert (test["naive_low"], test["naive_high"]) == pytest.approx(tuple(expected.confidence_interval()))
    error = jackknife(rows, lambda some: stats.linregress(some.x, some.y).slope) * rows.x.std() / rows.y.std()
    assert test["p_value"] == pytest.approx(2 * stats.t.sf(expected.statistic / error, 6))
    assert test["low"] == pytest.approx(stats.t.interval(0.95, 6, expected.statistic, error)[0])


def test_constant_and_dependent_terms_are_left_out(rows):
    fit = fit_model(design(rows.assign(flat=0.1, twice=2 * rows.x), "flat", "x", "twice"), with_lemmas=False)
    assert fit.terms == ["intercept", "x"]
    assert fit.coefficients["estimate"] == pytest.approx(smf.ols("y ~ x", rows).fit().params.to_numpy())
    assert [note.split()[0] for note in fit.notes] == ["flat", "twice"]


def test_a_term_that_rests_on_one_lemma_has_no_p_value(rows):
    fit = fit_model(design(rows.assign(z=rows.z * (rows.lemma == 3)), "x", "z"), with_lemmas=False)
    assert np.isnan(fit.coefficients["p_value"][1:]).tolist() == [False, True]
    assert "z has no p-value" in fit.notes[0]


def test_too_few_lemmas_give_no_p_value_and_say_why(rows):
    few = design(rows[rows.lemma < 3], "x")
    fit = fit_model(few, with_lemmas=False)
    assert np.isnan(fit.coefficients["p_value"]).all()
    assert np.isnan(pearson_test(few)["p_value"])
    assert "this model has 3" in fit.notes[0]


def test_a_constant_response_explains_nothing(rows):
    flat = design(rows.assign(y=12.1), "x")
    fit = fit_model(flat, with_lemmas=True)
    assert np.isnan([fit.r_squared, pearson_test(flat)["r"], *fit.coefficients["p_value"]]).all()
