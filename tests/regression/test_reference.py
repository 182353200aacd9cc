"""The whole analysis against an independent one in R, given the same vectors."""

import subprocess

import pandas as pd
import pytest

from pdevdb import Study

PAIR = ["lemma", "pattern_a", "pattern_b"]


@pytest.fixture(scope="module")
def both(rscript, shared, made_up_study, tmp_path_factory):
    folder, vectors = tmp_path_factory.mktemp("reference"), made_up_study.parent / "vectors.txt"
    subprocess.run([rscript, shared / "tools/reference.R", made_up_study, folder, vectors], check=True)
    study = Study(folder / "study.duckdb")
    study.analyze(made_up_study, vectors=vectors, report=False)
    return study, lambda name: pd.read_csv(folder / f"{name}.csv", dtype=dict.fromkeys(PAIR, str))


@pytest.mark.parametrize(
    ("table", "where", "column"),
    [("pair_rivalry", "true", "mean_rivalry"), ("pattern_distance", "method = 'paper'", "distance")],
)
def test_pairs(both, table, where, column):
    study, from_r = both
    ours = study.sql(f"FROM {table} WHERE {where}").set_index(PAIR)[column]
    assert ours.to_dict() == pytest.approx(from_r(table).set_index(PAIR)[column].to_dict(), abs=1e-6)


def test_pearson(both):
    study, from_r = both
    ours = study.sql("""
        SELECT r, naive_low, naive_high, naive_p_value, n_rows FROM correlation WHERE method = 'paper' AND slot IS NULL
    """)
    assert ours.iloc[0].tolist() == pytest.approx(from_r("pearson").iloc[0].tolist(), abs=1e-6)


@pytest.mark.parametrize("model", ["base", "lemma"])
def test_models(both, model):
    study, from_r = both
    where = f"WHERE method = 'paper' AND model = '{model}'"
    ours, theirs = study.sql(f"FROM coefficient {where} ORDER BY position"), from_r(f"model_{model}")
    assert ours.term.str.replace(r"\W", "", regex=True).tolist() == theirs.term.str.strip("()").str.lower().tolist()
    assert ours.estimate.tolist() == pytest.approx(theirs.estimate.tolist(), abs=1e-6)
    assert ours.naive_std_error.tolist() == pytest.approx(theirs.naive_se.tolist(), abs=1e-6)
    assert study.sql(f"FROM model_fit {where}").r_squared[0] == pytest.approx(theirs.r_squared[0], abs=1e-6)
