"""Real ratings and best senses. The expected figures were computed apart, with pandas and SciPy."""

import pytest

from pdevdb.analysis.diagnosis import diagnose, findings, merge, rivals
from pdevdb.api.agreement import agreement
from pdevdb.facts import LoadOptions, load
from pdevdb.store import Database


@pytest.fixture(scope="module")
def wssim(shared, tmp_path_factory):
    with Database(tmp_path_factory.mktemp("wssim") / "study.duckdb", create=True) as db:
        load(db, [shared / "data/wssim2", shared / "data/wsbest"], LoadOptions())
        yield db


def values(rows):
    return [row["value"] for row in rows.to_dicts()]


def test_agreement(wssim):
    pairs = values(agreement(wssim, by="pair", measure="spearman").rows)
    assert (len(pairs), min(pairs), max(pairs)) == pytest.approx((28, 0.5205, 0.7181), abs=5e-5)
    assert values(agreement(wssim, measure="mean_spearman").rows) == pytest.approx([0.5966], abs=5e-5)
    assert values(agreement(wssim, task="best", measure="raw_agreement").rows) == pytest.approx([0.5737], abs=5e-5)


def test_agreement_on_the_verbs_alone(shared, db):
    load(db, [shared / "data/wssim2"], LoadOptions())
    with db.writing():
        db.execute("DELETE FROM rating WHERE lemma NOT LIKE '%.v'")
    assert values(agreement(db, measure="mean_spearman").rows) == pytest.approx([0.6014], abs=5e-5)


def test_verdicts(wssim):
    lemmas = dict(diagnose(wssim).aggregate("verdict, list(lemma ORDER BY lemma)").fetchall())
    assert lemmas["uncaptured KWICs"] == ["account.n", "shade.n", "shed.v", "soft.a"]
    assert lemmas["annotators disagree"] == ["fix.v", "new.a", "stiff.a", "suffer.v"]
    assert len(lemmas["competing patterns"]) == 9
    assert len(rivals(wssim).filter("competing").fetchall()) == 11
    assert "13 of 260 KWICs" in " ".join(findings(wssim))


def test_a_duplicate_and_a_catch_all(wssim):
    columns = "round(conditional_rivalry, 1), round(mean_rivalry, 6), n_both, n_only_a, n_only_b, relation"
    assert rivals(wssim).select(columns).fetchall()[0] == (18.1, 12.061585, 6, 0, 0, "duplicate")
    suffer = rivals(wssim, "suffer").order("mean_rivalry DESC").select(columns)
    assert suffer.fetchall()[0] == (12.4, 12.258261, 2, 0, 5, "catch-all")


def test_merges(wssim):
    [call] = merge(wssim, "call").to_dicts()
    assert (call["patterns"], call["worth_making"]) == (["call%2:32:01::", "call%2:32:04::"], True)
    [suffer] = merge(wssim, "suffer", ["2:29:01", "2:39:01"]).to_dicts()
    assert suffer["raw_after"] > suffer["raw_before"]
    assert suffer["gain"] < 0


def test_the_interval_of_a_merge_covers_the_choice_of_workers(shared, db):
    """Computed apart, leaving out workers gives 0.08 on each side, and resampling KWICs 0.01."""
    load(db, [shared / "data/masc"], LoadOptions())
    [row] = merge(db, "ask-v", ["2", "4"]).to_dicts()
    assert (row["high"] - row["low"]) / 2 == pytest.approx(0.08, abs=0.01)
