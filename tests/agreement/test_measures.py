"""Each measure against an independent library."""

from itertools import combinations

import krippendorff
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

SCALE = list(range(1, 8))
KAPPAS = {"kappa": None, "kappa_linear": "linear", "kappa_quadratic": "quadratic"}


def grid(seed, n_kwics=12, missing=0.0):
    """Scores by annotator, KWIC and pattern. Nobody gives a 3 or a 4, so the scale has a gap."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(5, size=(n_kwics, 3))
    noisy = np.clip(truth + rng.integers(-1, 2, size=(4, n_kwics, 3)), 0, 4)
    return np.where(rng.random(noisy.shape) < missing, np.nan, np.array([1, 2, 5, 6, 7])[noisy])


def ratings(lemma, scores):
    return [(lemma, str(k), str(p), "ABCD"[a], float(x)) for (a, k, p), x in np.ndenumerate(scores) if x > 0]


def by_libraries(scores):
    scores = scores.reshape(len(scores), -1)
    pairs = [pair[:, ~np.isnan(pair).any(axis=0)] for pair in map(np.array, combinations(scores, 2))]
    expected = {
        "mean_spearman": np.mean([stats.spearmanr(*pair).statistic for pair in pairs]),
        "raw_agreement": np.mean(np.equal(*np.hstack(pairs))),
    }
    for level in ("nominal", "ordinal", "interval"):
        expected[f"alpha_{level}"] = krippendorff.alpha(scores, level_of_measurement=level)
    for name, weights in KAPPAS.items():
        expected[name] = np.mean([cohen_kappa_score(*pair, labels=SCALE, weights=weights) for pair in pairs])
    if not np.isnan(scores).any():
        expected["fleiss_kappa"] = fleiss_kappa(aggregate_raters(scores.T)[0])
    return expected


@pytest.mark.parametrize("missing", [0, 0.3])
def test_ratings_by_study_lemma_and_pair(db, agree, missing):
    one, other = grid(1, missing=missing), grid(2, 30, missing)
    both = np.concatenate((one, other), axis=1)
    found = agree("rating", ratings("one", one) + ratings("other", other))
    for lemma, scores in (("one", one), ("other", other), (None, both)):
        expected = by_libraries(scores)
        assert {name: found[lemma, name]["value"] for name in expected} == pytest.approx(expected)
        assert found[lemma, "kappa"]["n_items"] == ((scores > 0).sum(axis=0) > 1).sum()
    for a, b in combinations(range(4), 2):
        query = "SELECT measure, value FROM annotator_agreement WHERE annotator_a = ? AND annotator_b = ?"
        found = dict(db.execute(query, "ABCD"[a], "ABCD"[b]).fetchall())
        expected = by_libraries(both[[a, b]])
        expected["spearman"] = expected.pop("mean_spearman")
        assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_an_interval_leaves_out_one_kwic_at_a_time(agree):
    scores = grid(3, 8)
    found = agree("rating", ratings("v", scores))
    left_out = [by_libraries(np.delete(scores, kwic, axis=1)) for kwic in range(8)]
    for name, value in by_libraries(scores).items():
        reach = stats.t.ppf(0.975, 7) * np.sqrt(7 * np.var([replicate[name] for replicate in left_out]))
        row = found["v", name]
        assert (row["low"], row["high"]) == pytest.approx((value - reach, min(1, value + reach)), abs=1e-4)


def test_intervals_cover_the_truth(agree):
    """400 lemmas from one population, whose ratings on a KWIC go together; the whole study stands for the truth."""
    rng = np.random.default_rng(4)
    care = rng.uniform(0.2, 2.5, size=(400, 1, 30, 1))
    truth = rng.uniform(1, 7, size=(400, 1, 30, 3))
    scores = np.clip(np.round(truth + care * rng.normal(size=(400, 3, 30, 3))), 1, 7)
    found = agree("rating", [row for n, lemma in enumerate(scores) for row in ratings(str(n), lemma)])
    for name in ("mean_spearman", "alpha_ordinal", "kappa_quadratic", "fleiss_kappa", "raw_agreement"):
        truth = found[None, name]["value"]
        assert (
            0.92
            < np.mean([found[str(n), name]["low"] < truth < found[str(n), name]["high"] for n in range(400)])
            < 0.98
        )


def test_t_quantile(db):
    for degrees in (4, 9, 19, 1000):
        assert db.value("SELECT t_quantile(?)", degrees) == pytest.approx(stats.t.ppf(0.975, degrees), abs=1e-3)


def test_single_best_patterns(agree):
    choices = grid(5, 40)[:, :, 0]
    found = agree("best_pattern", [("v", str(k), "ABCD"[a], str(x)) for (a, k), x in np.ndenumerate(choices)])
    expected = by_libraries(choices)
    expected |= {"corrected_agreement": expected["alpha_nominal"], "exact_agreement": expected["raw_agreement"]}
    assert len(found) == 2 * 6
    assert all(row["value"] == pytest.approx(expected[name]) for (_, name), row in found.items())


def test_sets_of_best_patterns_are_compared_by_overlap(agree):
    sets = [{"1"}, {"1", "2"}, {"1", "2", "3"}, {"2", "3"}, {"3"}]
    gaps = np.array([[1 - len(a & b) / max(len(a), len(b)) for b in sets] for a in sets])
    chosen = np.searchsorted([1, 2, 5, 6, 7], grid(6, 40, 0.2)[:, :, 0])
    rows = [("v", str(k), "ABCD"[a], pattern) for (a, k), x in np.ndenumerate(chosen) if x < 5 for pattern in sets[x]]
    expected = krippendorff.alpha(np.where(chosen < 5, chosen, np.nan), level_of_measurement=lambda *_, **__: gaps)
    assert agree("best_pattern", rows)["v", "corrected_agreement"]["value"] == pytest.approx(expected)


def test_chance_is_reckoned_within_each_lemma(agree):
    """Two annotators toss coins in each lemma. That the lemmas' patterns differ is no agreement."""
    tosses = list(enumerate(("11", "12", "21", "22")))
    rows = [(v, str(k), who, v + x) for v in "uvw" for k, both in tosses for who, x in zip("AB", both, strict=True)]
    found = agree("best_pattern", rows)
    assert [found[None, name]["value"] for name in ("kappa", "fleiss_kappa", "raw_agreement")] == [0, 0, 0.5]


def test_entailment(agree):
    scores = grid(7, 30, 0.1)[:, :, 0]
    rows = [("v", "0", str(k + 1), "ABCD"[a], (x - 1) / 6) for (a, k), x in np.ndenumerate(scores) if x > 0]
    found, expected = agree("entailment", rows), by_libraries(scores)
    assert {name: found[None, name]["value"] for name in expected} == pytest.approx(expected)
    assert found[None, "kappa"]["task"] == "entailment"


def test_a_continuous_scale(agree):
    scores = np.random.default_rng(8).uniform(1, 7, size=(2, 200, 3))
    found = agree("rating", ratings("v", scores))
    assert found[None, "mean_spearman"]["value"] == pytest.approx(stats.spearmanr(*scores.reshape(2, -1)).statistic)
