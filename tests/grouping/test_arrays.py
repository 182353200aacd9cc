"""The arithmetic of grouping, on arrays."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from pdevdb.analysis.forecast.arrays import triangle
from pdevdb.analysis.grouping.clusters import cluster
from pdevdb.analysis.grouping.model import Logit
from pdevdb.analysis.grouping.pairs import SOURCES, Pairs
from pdevdb.analysis.grouping.shipped import shipped


def joined(probability, n_patterns, threshold, apart=False):
    labels = cluster(np.array(probability), n_patterns, threshold, apart)
    a, b = triangle(n_patterns)
    return labels[a] == labels[b]


def test_a_third_pattern_joins_by_its_mean_probability():
    assert joined([0.9, 0.6, 0.2], 3, 0.39).all()
    assert joined([0.9, 0.6, 0.2], 3, 0.41).tolist() == [True, False, False]


@given(st.lists(st.floats(0, 1), min_size=10, max_size=10), st.integers(0, 9), st.integers(0, 9))
def test_finer_groups_lie_within_coarser_and_none_has_a_pair_kept_apart_or_unknown(probability, kept, unknown):
    probability[unknown] = np.nan
    finer, coarser = (joined(probability, 5, threshold, np.arange(10) == kept) for threshold in (0.6, 0.2))
    assert (finer <= coarser).all()
    assert not coarser[[kept, unknown]].any()


def test_an_entrys_other_patterns_by_hand():
    pairs = Pairs({}, np.array([0, 1, 1, 1]))
    values = np.array([0.5, 0.8, 0.4, 0.2])
    assert pairs.nearest(values) == pytest.approx([0.5, 0.8, 0.6, 0.6])
    # The first two rows of the larger entry are (1, 0.8, 0.4) and (0.8, 1, 0.2).
    assert pairs.same_company(values)[:2] == pytest.approx([1 / 1.25, 1.68 / np.sqrt(1.8 * 1.68)])


def test_a_fit_finds_a_planted_slope_and_ignores_pairs_without_an_answer():
    random = np.random.default_rng(0)
    term = random.normal(size=4000)
    same = (random.random(4000) < expit(2 * term)).astype(float)
    same[:500] = np.nan
    assert Logit.fit({"x": term}, same, np.ones(4000)).weights["x"] == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize("models", ["encoded", "unencoded"])
@pytest.mark.parametrize("kind", ["wordnet", "plain"])
def test_in_an_entry_of_two_a_closer_pair_is_always_likelier(models, kind):
    model = getattr(shipped(), models)[kind]
    columns = {name: np.full(20, np.nan) for name in model.predictors}
    columns |= {model.predictors[0]: np.linspace(0, 1, 20), "small_entry": np.full(20, -np.log(2))}
    assert (np.diff(model.logits(Pairs(columns, np.arange(20)))) > 0).all()


def test_annotators_who_confuse_everything_join_nothing():
    columns = {name: np.full(200, np.nan) for source in SOURCES for name in (source, f"{source}_lines")}
    columns |= {"annotators": np.ones(200), "annotators_lines": np.full(200, 30.0)}
    effects = shipped().evidence.effects(Pairs(columns, np.arange(200)))
    assert np.abs(sum(effects.values())).max() < 0.05
