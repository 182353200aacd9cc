import shutil

import numpy as np
import pytest
import statsmodels.formula.api as smf

from pdevdb import PdevdbError, Study


@pytest.fixture
def study(demo_file, tmp_path):
    return Study(shutil.copy(demo_file, tmp_path))


def estimates(frame):
    return dict(zip(frame.term, frame.estimate, strict=True))


@pytest.mark.slow
def test_the_papers_model_as_a_formula_is_the_stored_one(study):
    stored = study.regress(method="paper").query("model == 'lemma'").set_index("term").drop(columns=["model", "method"])
    own = study.regress("rivalry ~ distance + finite + opacity + entailment + lemma", method="paper").set_index("term")
    np.testing.assert_allclose(own.loc[stored.index, stored.columns], stored, rtol=1e-6)


def test_interactions_and_functions_match_statsmodels(study):
    rows = study.sql("SELECT rivalry, distance, finite::DOUBLE AS finite FROM analysis WHERE method = 'refined'")
    expected = smf.ols("np.log(rivalry) ~ distance * finite + I(distance ** 2)", rows).fit().params
    found = study.regress("log(rivalry) ~ distance * finite + I(distance ** 2)", method="refined")
    assert estimates(found) == pytest.approx(expected.rename({"Intercept": "intercept"}).to_dict())


@pytest.mark.parametrize(
    "formula",
    [
        "rivalry ~ 1",
        "rivalry ~ center(distance) * standardize(entailment, ddof=1)",
        "standardize(rivalry) ~ center(finite) + standardize(distance, center=False)",
        "rivalry ~ I(center(distance) ** 2) + standardize(center(finite) * entailment)",
        "rivalry ~ I(center(distance) > 0) + C(n_unmatched_slots, Treatment(1))",
        "distance ~ rivalry + finite",
        "I(rivalry - distance) ~ C(n_unmatched_slots)",
        "rivalry ~ log(entailment)",
    ],
)
def test_folding_equal_rows_changes_nothing(study, formula):
    rows = study.sql("SELECT * REPLACE (finite::DOUBLE AS finite) FROM analysis WHERE method = 'refined'")
    used = rows[rows.entailment > 0] if "log" in formula else rows
    expected = smf.ols(formula.replace("log", "np.log"), used).fit()
    found, fit = study.regress(formula, method="refined"), study.regress(formula, method="refined", show="fit").iloc[0]
    np.testing.assert_allclose(found[["estimate", "naive_std_error"]], np.c_[expected.params, expected.bse], atol=1e-9)
    assert (fit.n_rows, fit.n_dropped) == (expected.nobs, len(rows) - expected.nobs)
    assert fit.r_squared == pytest.approx(expected.rsquared, abs=1e-9)


@pytest.mark.parametrize(("formula", "n_different"), [("finite", 1), ("distance", 2), ("n_unmatched_slots", 2)])
def test_each_method_gets_its_rows_even_if_they_are_the_same(study, formula, n_different):
    slopes = study.regress(formula).query("term != 'intercept'")
    assert (list(slopes.method), slopes.estimate.nunique()) == (["paper", "refined"], n_different)


@pytest.mark.slow
def test_a_missing_predictor_drops_rows_and_counts_them(study):
    study.sql("UPDATE kwic_feature SET finite = NULL WHERE rowid = (SELECT min(rowid) FROM kwic_feature)", write=True)
    fit = study.regress(method="refined", show="fit").iloc[0]
    incomplete = study.sql("FROM analysis WHERE method = 'refined'").isna().any(axis=1)
    assert (fit.n_rows, fit.n_dropped) == ((~incomplete).sum(), incomplete.sum())
    assert fit.n_dropped > 0


def test_a_predictor_that_the_study_lacks_is_left_out(study):
    study.sql("DELETE FROM kwic_feature", write=True)
    assert study.regress(method="refined", show="fit").formula[0] == "rivalry ~ distance + entailment"


@pytest.mark.slow
def test_the_users_own_columns_are_predictors(study):
    study.sql(
        """
        INSERT INTO extra_value BY NAME SELECT lemma, kwic_id, 'it''s length' AS name, length(text) AS value FROM kwic;
        INSERT INTO extra_value BY NAME
        SELECT lemma, pattern_id, 'rank' AS name, if(pattern_id = '1', 'first', 'x"); --') AS value FROM pattern
        """,
        write=True,
    )
    rows = study.sql("""
        SELECT rivalry, length(text) AS n, (pattern_a <> '1')::INT AS later
        FROM rivalry JOIN kwic USING (lemma, kwic_id)
    """)
    expected = smf.ols("rivalry ~ n + later", rows).fit().params
    found = estimates(study.regress('rivalry ~ Q("it\'s length") + rank_a', method="refined"))
    assert [found['Q("it\'s length")'], found['rank_a[x"); --]']] == pytest.approx([expected.n, expected.later])
    with pytest.raises(PdevdbError, match="Use rank_a and rank_b"):
        study.regress("rivalry ~ rank")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("rivalry ~ distanse", "names 'distanse'.*It has: .*distance"),
        ("rivalry ~ distance +", "Cannot read"),
        ("rivalry ~ 0 + distance", "keeps its intercept"),
        ("rivalry ~ print(distance)", "cannot hold"),
        ("rivalry ~ distance.values", "cannot hold"),
        ("rivalry ~ I(distance + 9 ** 9 ** 9)", "cannot hold"),
        ("rivalry ~ I(distance / (distance @ distance))", "cannot hold"),
        ("rivalry ~ log(distance, entailment)", "must have one argument"),
        ("rivalry ~ np.log(distance, 2)", "must have one argument"),
        ("rivalry ~ lemma:kwic_id:opacity", "over 200 coefficients"),
        ("rivalry ~ (distance | lemma)", "only intercepts"),
        ("rivalry ~ distance * (1 | lemma)", "only intercepts"),
        ("rivalry ~ lemma + (1 | kwic_id)", "in place of lemma"),
        ("score ~ distance", "of a pair of patterns"),
        ("opacity ~ distance", "must be a number"),
        ("rivalry ~ log(lemma)", "Cannot fit"),
    ],
)
def test_a_bad_formula_gets_a_message(study, formula, message):
    with pytest.raises(PdevdbError, match=message):
        study.regress(formula)


@pytest.mark.slow
def test_an_excluded_annotators_own_column_is_left_out(study):
    add = "INSERT INTO extra_value BY NAME SELECT lemma, kwic_id, 'seconds' AS name, {} FROM kwic"
    study.exclude("SimA")
    study.sql(add.format("'SimB' AS annotator, length(text) AS value"), write=True)
    expected = estimates(study.regress("rivalry ~ seconds", method="paper"))
    study.sql(add.format("'SimA' AS annotator, 1000 AS value"), write=True)
    assert estimates(study.regress("rivalry ~ seconds", method="paper")) == pytest.approx(expected)


def test_unknown_rows_are_refused(study):
    with pytest.raises(PdevdbError, match="Choose from coefficients"):
        study.regress(show="residuals")


def add_column(study, name, value):
    rows = f"SELECT lemma, kwic_id, '{name}' AS name, {value} AS value FROM kwic"
    study.sql(f"INSERT INTO extra_value BY NAME {rows}", write=True)


@pytest.mark.slow
def test_large_values_with_a_small_spread_are_fitted(study):
    add_column(study, "n", "length(text) % 7")
    add_column(study, "year", "1990 + length(text) % 7")
    small, large = (study.regress(f"{x} + I({x} ** 2)", method="refined").iloc[-1] for x in ("n", "year"))
    assert [large.estimate, large.std_error] == pytest.approx([small.estimate, small.std_error], rel=1e-4)

    rows = study.sql("FROM analysis WHERE method = 'refined'")
    found = study.regress("I(distance + 1e6)", method="refined").iloc[0]
    intercepts = [
        smf.ols("rivalry ~ distance", rows[rows.lemma != lemma]).fit().params @ [1, -1e6]
        for lemma in ["", *rows.lemma.unique()]
    ]
    assert [found.estimate, found.std_error] == pytest.approx([intercepts[0], np.sqrt(7 * np.var(intercepts[1:]))])


@pytest.mark.slow
def test_powers_and_factors_may_be_written_as_in_r(study):
    add_column(study, "a^b", "length(text) % 3")
    as_in_r = study.regress('rivalry ~ (distance + finite)^2 + I(distance^2) + factor(Q("a^b"))')
    assert as_in_r.equals(study.regress('rivalry ~ distance * finite + I(distance ** 2) + C(Q("a^b"))'))


@pytest.mark.slow
def test_a_column_with_the_name_of_a_variable_is_not_hidden(study, run):
    add_column(study, "distance", "if(lemma = 'sow', '#N/A', length(text)::VARCHAR)")
    rows = study.sql(
        "SELECT rivalry, length(text) AS n FROM rivalry JOIN kwic USING (lemma, kwic_id) WHERE lemma <> 'sow'"
    )
    expected = smf.ols("rivalry ~ n", rows).fit().params.n
    assert estimates(study.regress("own_distance", method="refined"))["own_distance"] == pytest.approx(expected)
    assert "is own_distance" in run("regress", "--formula", "distance", "--db", study.path).stderr


def test_a_note_on_every_model_is_given_once(study, run):
    study.sql("DELETE FROM rating WHERE lemma <> 'sow'", write=True)
    assert run("regress", "--db", study.path).stderr.count("There are no p-values") == 1


def test_a_formula_without_rivalry_asks_for_ratings(study):
    study.sql("DELETE FROM rating WHERE pattern_id <> '1'", write=True)
    with pytest.raises(PdevdbError, match="no KWIC has ratings for two patterns"):
        study.regress("distance")


@pytest.mark.slow
def test_the_summary_does_not_credit_a_constant_predictor(study):
    study.sql("UPDATE kwic_feature SET finite = true", write=True)
    assert "A model with distance, opacity and entailment explains" in str(study.analyze(report=False))


@pytest.mark.slow
def test_a_fit_outlives_a_new_distance_but_not_new_vectors(study):
    stored = "FROM coefficient WHERE model = 'formula' ORDER BY ALL"
    study.regress("rivalry ~ distance")
    before = study.sql(stored)
    study.regress(method="ontology")
    assert len(before) and study.sql(stored).equals(before)
    assert set(study.regress("rivalry ~ distance").method) == {"ontology", "paper", "refined"}
    study.distances(seed=2)
    with pytest.warns(UserWarning, match="formula"):
        assert study.sql(stored).empty
