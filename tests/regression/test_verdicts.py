"""Studies on which a careless regression would mislead. All are made up."""

import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from pdevdb import PdevdbError, Study


def noise(n_lemmas, n_kwics, n_patterns):
    keys = product([f"verb{n}" for n in range(n_lemmas)], range(n_kwics), range(1, n_patterns + 1), "ABC")
    rows = pd.DataFrame(keys, columns=["lemma", "kwic_id", "pattern", "annotator"])
    return rows.assign(score=np.random.default_rng(3).integers(1, 6, len(rows)))


def study_of(rows, folder):
    rows.to_csv(folder / "ratings.csv", index=False)
    study = Study(folder / "study.duckdb")
    study.load(folder / "ratings.csv", scale="1-5")
    return study


@pytest.mark.slow
@pytest.mark.parametrize("n_patterns", [2, 6])
def test_small_lemmas_of_noise_explain_nothing(tmp_path, n_patterns):
    study = study_of(noise(300, 3, n_patterns), tmp_path)
    fit = study.regress(show="fit")
    [share] = re.findall(r"alone explain ([\d.]+)%", " ".join(fit.attrs["notes"]))
    assert float(share) < 4
    assert fit.r_squared[1] > 0.08
    own = study.regress("rivalry ~ lemma", show="fit")
    assert f"adjusted R² {float(share) / 100:.3f}" in " ".join(own.attrs["notes"])
    assert len(study.sql("FROM analysis")) == 900 * n_patterns * (n_patterns - 1) / 2


def test_a_real_share_survives_the_adjustment(tmp_path):
    rows = noise(40, 3, 2)
    rows["score"] = np.minimum(rows.score, rows.lemma.str[-1].astype(int) % 5 + 1)
    study = study_of(rows, tmp_path)
    expected = smf.ols("rivalry ~ lemma", study.sql("FROM rivalry")).fit().rsquared_adj
    assert study.regress(show="fit").adjusted_r_squared[1] == pytest.approx(expected)
    assert expected > 0.5


def test_lemmas_of_one_kwic_get_no_share(tmp_path):
    notes = study_of(noise(20, 1, 4), tmp_path).regress().attrs["notes"]
    assert [note for note in notes if "explain" in note] == [
        "What the lemmas explain is not measured: they have too few KWICs to tell it from chance."
    ]


@pytest.mark.slow
def test_identical_lemmas_give_no_p_value(tmp_path):
    one = noise(1, 12, 3).assign(length=lambda rows: rows.kwic_id**2)
    study = study_of(pd.concat([one.assign(lemma=f"copy{n}") for n in range(6)]), tmp_path)
    for formula in (None, "length", "length + lemma", "score ~ length + (1|annotator)"):
        assert study.regress(formula).p_value.isna().all()
    assert "every lemma gives the same estimate" in " ".join(study.regress("length").attrs["notes"])
    exact = study.regress("rivalry ~ I(2 * rivalry)")
    assert exact[["p_value", "naive_p_value"]].isna().all(axis=None)


@pytest.fixture(scope="module")
def with_columns(tmp_path_factory):
    rows = noise(6, 5, 3)
    rows["group"] = np.where(rows.annotator == "C", "model", "people")
    rows["first language"] = np.where(rows.annotator == "A", "Czech", "English")
    rows["mood"] = np.random.default_rng(1).choice(["sure", "unsure"], len(rows))
    rows["class"] = np.where(rows.pattern == 2, "idiom", "plain")
    return study_of(rows, tmp_path_factory.mktemp("columns"))


@pytest.mark.parametrize(
    "formula",
    [
        "rivalry ~ group",
        "rivalry ~ Q('first language')",
        "rivalry ~ mood",
        "rivalry ~ mood_a",
        "rivalry ~ annotator",
        "rivalry ~ pattern_id",
        "rivalry ~ (1|annotator)",
        "rivalry ~ Q('class')",
        "score ~ class_a",
        "rivalry ~ +",
        "rivalry ~ 0 + (1|lemma)",
    ],
)
def test_advice_works_when_followed(with_columns, formula):
    with pytest.raises(PdevdbError) as refusal:
        with_columns.regress(formula)
    remedy = refusal.value.remedy
    advised = re.findall(r'--formula "(.+?)"', remedy)
    if not advised:
        names = re.fullmatch(r"Use (.+?)(, its .*)?\.", remedy)[1].split(" and ")
        advised = [f"{formula.split()[0]} ~ {' + '.join(names)}"]
    for each in advised:
        found = with_columns.regress(each)
        assert len(found)
        assert "left out" not in " ".join(found.attrs["notes"])


@pytest.mark.slow
def test_a_models_ratings_count_only_where_groups_are_compared(tmp_path):
    rows = noise(6, 5, 3)
    study = study_of(rows.assign(seconds=rows.index % 7), tmp_path)
    study.sql("UPDATE annotator SET annotator_group = if(annotator = 'C', 'model', 'people')", write=True)
    assert study.regress("score ~ seconds", show="fit").n_rows[0] == len(rows) * 2 / 3
    assert study.regress("score ~ seconds + group", show="fit").n_rows[0] == len(rows)
    with pytest.raises(PdevdbError, match=r"score ~ group \+ \(1\|annotator\)"):
        study.regress("rivalry ~ group")
    assert study.regress("score ~ group + (1|annotator)").term.tolist() == ["intercept", "group[people]"]


def test_a_share_that_chance_could_give_is_called_so(tmp_path):
    rows = noise(12, 3, 2)
    rows.loc[(rows.lemma == "verb0") & (rows.annotator != "A"), "score"] = 4
    study = study_of(rows, tmp_path)
    expected = smf.ols("rivalry ~ lemma", study.sql("FROM rivalry")).fit()
    assert expected.rsquared_adj > 0 and expected.f_pvalue > 0.01
    notes = " ".join(study.regress(show="fit").attrs["notes"])
    assert f"than they would by chance (p = {expected.f_pvalue:.3f})" in notes
