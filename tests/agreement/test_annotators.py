"""Ranks, flags, causes of disagreement and groups, on made-up annotators."""

import json
import tracemalloc
from itertools import product

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from pdevdb.analysis.agreement import AGREEMENT, STUDY_AGREEMENT, judgments
from pdevdb.analysis.annotators import QUALITY, refresh_annotators
from pdevdb.analysis.annotators.findings import findings
from pdevdb.api.agreement import agreement
from pdevdb.facts import LoadOptions, load
from pdevdb.facts.annotators import set_excluded, set_group
from pdevdb.store import refresh


def careful(rng, truth, accuracy=0.85):
    return np.where(rng.random(len(truth)) < accuracy, truth, rng.integers(1, 5, len(truth)))


def tags(lemma, **given):
    return [(lemma, str(k), who, str(tag)) for who, row in given.items() for k, tag in enumerate(row)]


def ratings(lemma, **given):
    """Each annotator's scores, two to a KWIC."""
    return [(lemma, str(n // 2), str(n % 2), who, float(x)) for who, row in given.items() for n, x in enumerate(row)]


def by_annotator(db, task):
    return {row["annotator"]: row for row in agreement(db, by="annotator", task=task).rows.to_dicts()}


def test_two_annotators_agreement_is_cohens_kappa(db, fill):
    rng = np.random.default_rng(1)
    truth = rng.integers(1, 5, 40)
    a, b = careful(rng, truth), careful(rng, truth)
    fill("best_pattern", tags("v", A=a, B=b))
    fill("rating", ratings("v", A=a, B=b))
    assert by_annotator(db, "best")["A"]["agreement"] == pytest.approx(cohen_kappa_score(a, b))
    assert by_annotator(db, "rating")["B"]["agreement"] == pytest.approx(cohen_kappa_score(a, b, weights="quadratic"))
    assert "cannot be told whether A and B" in agreement(db, by="annotator").notes[-1]


def test_the_others_figure_is_their_agreement_without_that_annotator(db, fill):
    rng = np.random.default_rng(2)
    truth = rng.integers(1, 5, 40)
    a, b, c = (careful(rng, truth) for _ in range(3))
    fill("best_pattern", tags("v", A=a, B=b, C=c))
    refresh(db, QUALITY)
    assert db.value("SELECT others FROM annotator_quality WHERE annotator = 'C'") == pytest.approx(
        cohen_kappa_score(a, b)
    )


def test_batches_change_no_annotators_standing(db, fill, monkeypatch):
    rng = np.random.default_rng(3)
    truth = rng.integers(1, 5, 20)
    panels = {"u": "ABC", "v": "BCD", "w": "AD"}
    rows = [row for lemma in panels for who in panels[lemma] for row in ratings(lemma, **{who: careful(rng, truth)})]
    fill("rating", rows)
    at_once = by_annotator(db, "rating")
    fill("rating", rows[:1])  # or the stored result would still be current
    fill("rating", rows)
    monkeypatch.setattr(judgments, "_BATCH", 7)
    assert by_annotator(db, "rating") == at_once


@pytest.mark.slow
def test_planted_annotators_are_flagged_and_careful_ones_are_not(db, fill):
    """100 teams, each with a lemma of its own, so that each is a trial."""
    rng = np.random.default_rng(3)
    choices, scores = [], []
    for team in range(100):
        truth = rng.choice([1, 2, 3, 4], 80, p=[0.5, 0.3, 0.1, 0.1])
        people = {f"careful {team} {n}": careful(rng, truth) for n in range(4)}
        planted = {f"random {team}": rng.integers(1, 5, 80), f"constant {team}": np.full(80, team % 4 + 1)}
        name = list(planted)[team // 4 % 2]
        choices += tags(str(team), **people, **{name: planted[name]})
        scores += ratings(str(team), **people, **{name: planted[name]})
    fill("best_pattern", choices)
    fill("rating", scores)
    refresh(db, QUALITY)
    shares = db.execute("""
        SELECT split_part(annotator, ' ', 1) AS kind, avg((coalesce(flag, 'careful') = kind)::INTEGER)
        FROM annotator_quality GROUP BY kind, task
    """).fetchall()
    assert len(shares) == 6
    assert all(share >= (1 if kind == "careful" else 0.95) for kind, share in shares), shares


def test_intervals_cover_the_truth(db, fill):
    """Two annotators who each attend 80% of the time, among even patterns, agree at 0.64."""
    rng = np.random.default_rng(4)
    rows = []
    for team in range(300):
        truth = rng.integers(1, 5, 50)
        rows += tags(str(team), **{f"{team}{n}": careful(rng, truth, 0.8) for n in "ab"})
    fill("best_pattern", rows)
    refresh(db, QUALITY)
    assert (
        0.91
        < db.value("SELECT avg((0.64 BETWEEN agreement_low AND agreement_high)::INTEGER) FROM annotator_quality")
        < 0.99
    )


def test_who_is_flagged_in_odd_teams(db, fill):
    rng = np.random.default_rng(5)
    truth = rng.integers(1, 5, 60)
    lopsided = np.array([1] * 57 + [2] * 3)
    noise = {f"noise {n}": rng.integers(1, 5, 60) for n in range(5)}
    choices = tags("noise", **noise) + tags("lopsided", A=lopsided, B=lopsided, C=lopsided, R=truth)
    fill("best_pattern", choices + tags("two", D=truth, Same=[2] * 60))
    fill("rating", ratings("reversed", E=truth, F=truth, G=truth, Back=5 - truth))
    refresh(db, QUALITY)
    flags = dict(db.execute("SELECT annotator, flag FROM annotator_quality WHERE flag IS NOT NULL").fetchall())
    assert flags == {"R": "random", "Same": "constant", "Back": "contrary"}


@pytest.mark.slow
def test_one_who_always_picks_the_same_stands_out_and_stays_until_excluded(run, tmp_path):
    rows = [f"mow,{k},{who},{3 if who == 'Zed' else k % 3 + 1}" for k in range(30) for who in ("Zed", "Ann", "Bo")]
    (tmp_path / "tags.csv").write_text("\n".join(["lemma,kwic_id,annotator,best", *rows]))
    assert "annotator Zed answers nearly always alike" in run("analyze", "tags.csv").stdout
    result = run("agreement", "--by", "annotator", "--format", "json")
    ranks = [(row["annotator"], row["rank"], row["agreement"], row["flag"]) for row in json.loads(result.stdout)]
    assert ranks == [("Ann", 1, 0.5, None), ("Bo", 1, 0.5, None), ("Zed", 3, 0, "constant")]
    assert "to 1.00" in result.stderr
    assert "`pdevdb exclude Zed`" in result.stderr
    assert "Zed" in (tmp_path / "pdev-report.html").read_text("utf-8")
    run("plot", "quality")
    assert "Zed" in (tmp_path / "quality.svg").read_text("utf-8")
    assert "no bias to draw" in run("plot", "bias", code=1).stderr
    run("exclude", "Zed")
    assert "Zed" not in run("agreement", "--by", "annotator").output


@pytest.mark.slow
def test_disagreement_is_put_down_to_annotators_or_to_the_entry(db, fill):
    rng = np.random.default_rng(6)
    truth = rng.integers(1, 5, 200)

    def guess():
        return rng.integers(1, 5, 200)

    spoilt = tags("spoilt", A=careful(rng, truth), B=careful(rng, truth), X=guess(), Y=guess())
    fill("best_pattern", spoilt + tags("vague", C=guess(), D=guess(), E=guess()) + tags("pair", F=truth, G=guess()))
    refresh_annotators(db)
    causes = {row["lemma"]: row for row in db.records("FROM detail.disagreement_cause")}
    assert {lemma: row["cause"] for lemma, row in causes.items()} == {
        "spoilt": "annotators",
        "vague": "entry",
        "pair": "unknown",
    }
    assert "without X and Y" in findings(db)[0]
    promised = db.value(
        "SELECT value FROM detail.agreement_without_flagged WHERE lemma IS NULL AND measure = 'corrected_agreement'"
    )
    set_excluded(db, ["X", "Y"], excluded=True)
    assert agreement(db, measure="corrected_agreement").rows.to_dicts()[0]["value"] == pytest.approx(promised)
    [after] = agreement(db, "spoilt", measure="corrected_agreement").rows.to_dicts()
    assert after["value"] == pytest.approx(causes["spoilt"]["agreement_without"])


@pytest.mark.slow
def test_groups_are_compared_and_a_model_stays_out(db, fill, agree):
    rng = np.random.default_rng(7)
    truth = rng.integers(1, 5, 60)
    a, b, c = careful(rng, truth), careful(rng, truth), careful(rng, truth, 0.5)
    people_only = agree("best_pattern", tags("v", A=a, B=b))
    fill("best_pattern", tags("v", A=a, B=b, Bot=a[:30]))
    refresh(db, AGREEMENT)
    set_group(db, " Models", ["bot"])
    assert agree("best_pattern", tags("v", A=a, B=b, Bot=a[:30])) == people_only
    [row] = agreement(db, by="group").rows.to_dicts()
    assert (row["name"], row["against"], row["n_kwics"]) == ("Bot", "people", 30)
    assert row["raw_agreement"] == pytest.approx((1 + np.mean(a[:30] == b[:30])) / 2)
    assert row["one_person"] < row["agreement"]

    fill("best_pattern", tags("v", A=a, B=b, C=c))
    refresh(db, AGREEMENT)
    set_group(db, "experts", ["A", "B"])
    set_group(db, "crowd", ["C"])
    rows = {(row["name"], row["against"]): row for row in agreement(db, by="group").rows.to_dicts()}
    assert rows.keys() == {("experts", "experts"), ("crowd", "experts")}
    assert rows["experts", "experts"]["agreement"] == pytest.approx(cohen_kappa_score(a, b))
    assert rows["crowd", "experts"]["agreement"] == pytest.approx(cohen_kappa_score([*c, *c], [*a, *b]))


def test_raters_without_names_get_only_the_measures_that_need_none(db, agree):
    rows = ratings("v", A="12345671", B="12435762")
    named = agree("rating", rows)
    with db.writing():
        db.execute("UPDATE annotator SET anonymous = true")
    unnamed = agree("rating", rows)
    assert {name for _, name in named.keys() - unnamed.keys()} == {
        "mean_spearman",
        "kappa",
        "kappa_linear",
        "kappa_quadratic",
    }
    assert all(named[key] == row for key, row in unnamed.items())
    for by in ("pair", "annotator"):
        answer = agreement(db, by=by)
        assert (len(answer.rows), "without names" in answer.notes[0]) == (0, True)


def test_agreement_within_patterns(db, agree):
    """Pattern 0's items have variances 0.5 and 0.5, and it has 17/3; pattern 1's have 0 and 2, and it has 2."""
    found = agree("rating", ratings("v", A="1453", B="2461") + ratings("blind", A="1717", B="2626"))
    assert found["v", "alpha_within_pattern"]["value"] == pytest.approx(1 - (0.5 + 1) / (17 / 3 + 2))
    assert found["blind", "alpha_within_pattern"]["value"] < 0 < 0.9 < found["blind", "alpha_interval"]["value"]


def test_one_lemmas_change_leaves_the_others(db, agree):
    kept = ratings("kept", A="123456712345", B="124357621345")
    before = agree("rating", kept + ratings("changed", A="1234", B="1243"))
    with db.writing():
        db.execute("UPDATE rating SET score = 7 WHERE lemma = 'changed' AND kwic_id = '0'")
    assert db.value("SELECT list(DISTINCT lemma) FROM agreement") == ["kept"]
    refresh(db, AGREEMENT)
    assert db.value("SELECT count(DISTINCT lemma) FROM agreement") == 2
    rows = db.records("FROM agreement WHERE lemma = 'kept'")
    assert {("kept", row["measure"]): row for row in rows} == {k: row for k, row in before.items() if k[0] == "kept"}


def test_a_crowd_on_one_item_takes_little_memory(db, fill):
    """3,000 annotators make 4.5 million pairs, and their scores on a slider are all different."""
    rng = np.random.default_rng(8)
    items = product(range(3000), ("shared", None))
    fill("rating", [("v", kwic or str(n // 3), "1", f"w{n}", rng.uniform(1, 7)) for n, kwic in items])
    tracemalloc.start()
    with db.atomic():
        refresh(db, STUDY_AGREEMENT)
        refresh(db, QUALITY)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
    assert db.value("SELECT count(*) FROM annotator_quality") == 3000
    assert "more than 100 annotators" in agreement(db).notes[-1]


def test_none_of_wssims_annotators_is_flagged(db, shared):
    load(db, [shared / "data/wssim2", shared / "data/wsbest"], LoadOptions())
    assert [row["flag"] for row in agreement(db, by="annotator").rows.to_dicts()] == [None] * 16
    assert agreement(db, measure="alpha_within_pattern").rows.to_dicts()[0]["value"] == pytest.approx(0.466, abs=5e-4)


def test_the_classifier_is_scored_on_its_held_out_lines(db, fill):
    """It is right on three of A's four lines. A gives both patterns equally, so chance is a half."""
    fill("best_pattern", tags("v", A="1122"))
    with db.computing(only=["detail.held_out_prediction"]):
        db.execute("""
            INSERT INTO detail.held_out_prediction BY NAME
            SELECT 'v' AS lemma, unnest(['0', '1', '2', '3']) AS kwic_id,
                unnest(['1', '1', '2', '1']) AS predicted_pattern,
                1 AS confidence, 1 AS tag_confidence, 1 AS safe_precision
        """)
    [row] = agreement(db, by="group").rows.to_dicts()
    assert (row["kind"], row["raw_agreement"], row["agreement"], row["one_person"]) == ("model", 0.75, 0.5, None)
