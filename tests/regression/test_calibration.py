"""On real ratings, the default test must not take noise for an effect, and must find one that is there."""

import numpy as np
import pytest

from pdevdb.analysis.regression.cells import Cells
from pdevdb.analysis.regression.linear import fit_model
from pdevdb.analysis.regression.pearson import pearson_test
from pdevdb.facts import LoadOptions, load
from pdevdb.store import Database

TRIALS = 1000


@pytest.fixture(scope="module", params=["%", "%.v"], ids=["all lemmas", "verbs"])
def pairs(request, shared, tmp_path_factory):
    with Database(tmp_path_factory.mktemp("wssim") / "study.duckdb", create=True) as db:
        load(db, [shared / "data/wssim2"], LoadOptions())
        return db.arrays(
            """
            SELECT lemma, lemma || pattern_a AS a, lemma || pattern_b AS b, count(*)::DOUBLE AS n,
                sum(rivalry) AS total, sum(rivalry ** 2) AS squares
            FROM rivalry WHERE lemma LIKE ? GROUP BY ALL ORDER BY ALL
            """,
            request.param,
        )


def significant_shares(pairs, effect):
    """Over trials with a random vector per pattern, and `effect` SD of rivalry added for one SD of their distance."""
    lemmas, lemma_index = np.unique(pairs["lemma"], return_inverse=True)
    _, (a, b) = np.unique(np.array([pairs["a"], pairs["b"]]), return_inverse=True)
    n, total, squares = pairs["n"], pairs["total"], pairs["squares"]
    deviation = np.sqrt(squares.sum() / n.sum() - (total.sum() / n.sum()) ** 2)
    random = np.random.default_rng(2027)
    p_values = []
    for _ in range(TRIALS):
        vectors = random.normal(size=(max(a.max(), b.max()) + 1, 5))
        distance = np.linalg.norm(vectors[a] - vectors[b], axis=1)
        shift = effect * deviation * (distance - distance.mean()) / distance.std()
        cells = Cells(lemmas, lemma_index, n, total + n * shift, squares + 2 * shift * total + n * shift**2)
        design = cells.design({"distance": distance})
        base, lemma = (fit_model(design, with_lemmas=flag).coefficients for flag in (False, True))
        p_values.append(
            [pearson_test(design)["p_value"], base["p_value"][1], lemma["p_value"][1], base["naive_p_value"][1]]
        )
    return dict(zip(["pearson", "base", "lemma", "naive"], (np.array(p_values) < 0.05).mean(axis=0), strict=True))


def test_noise_is_rarely_significant(pairs):
    shares = significant_shares(pairs, effect=0)
    print(shares)
    assert shares.pop("naive") > 0.5
    assert max(shares.values()) < 0.07


def test_a_planted_effect_is_found(pairs):
    shares = significant_shares(pairs, effect=0.2)
    print(shares)
    assert shares["lemma"] > 0.9
    # Among the nine verbs, one has half of the pairs, which costs the models without lemmas some power.
    assert min(shares.values()) > (0.9 if len(set(pairs["lemma"])) > 9 else 0.8)
