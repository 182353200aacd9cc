from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from pdevdb.analysis.forecast.model import fit, held_out
from pdevdb.analysis.forecast.overlaps import overlap
from pdevdb.analysis.forecast.pairs import TERMS, Pairs
from pdevdb.analysis.forecast.reasons import reasons


def planted(n_lemmas, **slopes):
    random = np.random.default_rng(1)
    index = np.repeat(np.arange(n_lemmas), 40)
    terms = random.normal(size=(len(index), len(TERMS)))
    logits = terms @ [slopes.get(term, 0) for term in TERMS] + random.normal(0, 0.1, len(index))
    return Pairs({}, np.arange(n_lemmas).astype(object), index, terms, 3 + 18 * expit(logits))


def test_overlap_by_hand():
    cosines = np.array([[1, 0.8, 0.1], [0.8, 1, 0.3], [0.1, 0.3, 1]])
    by_hand = [0.5 * 0.8 + 0.3 * 0.8 + 0.2 * 0.1, 0.5 * 0.1 + 0.3 * 0.3 + 0.2 * 0.1, 0.5 * 0.1 + 0.3 * 0.3 + 0.2 * 0.3]
    assert overlap(cosines, np.array([0.5, 0.3, 0.2])) == pytest.approx(by_hand)


def test_the_fit_finds_a_planted_effect_and_drops_a_term_that_points_the_wrong_way():
    pairs = planted(8, meaning=0.6, rank=-0.2)
    model = fit(pairs)
    weights = dict(zip(TERMS, model.weights, strict=True))
    assert weights["meaning"] == pytest.approx(0.6, abs=0.05)
    assert weights["rank"] == 0
    assert model.predict(pairs.terms).mean() == pytest.approx(pairs.observed.mean())


def test_a_model_of_some_terms_is_blind_to_the_others():
    pairs = planted(8, meaning=0.6, rank=0.3)
    assert list(np.flatnonzero(fit(pairs, ["rank"]).weights)) == [TERMS.index("rank")]


@pytest.mark.parametrize("n_lemmas", [3, 35])
def test_no_rating_of_a_lemma_reaches_its_own_model(n_lemmas):
    pairs = planted(n_lemmas, meaning=0.6)
    changed = replace(pairs, observed=np.where(pairs.lemma_index == 1, 24 - pairs.observed, pairs.observed))
    folds = list(zip(held_out(pairs), held_out(changed), strict=True))
    assert (sum(rows for (rows, _), _ in folds) == 1).all()
    for (rows, before), (_, after) in folds:
        same = np.array_equal(before.predict(pairs.terms), after.predict(pairs.terms))
        assert same == (1 in pairs.lemma_index[rows])


@pytest.mark.parametrize("rivalry", [3.0, 21.0])
def test_ratings_all_at_one_end_of_the_scale_are_forecast_there(rivalry):
    pairs = replace(planted(3), observed=np.full(120, rivalry))
    assert fit(pairs).predict(pairs.terms) == pytest.approx(rivalry, abs=0.001)


def test_an_entry_smaller_than_any_rated_one_gets_the_level_of_the_smallest():
    pairs = planted(8, small_entry=0.5)
    column = TERMS.index("small_entry")
    terms = np.zeros((2, len(TERMS)))
    terms[:, column] = pairs.terms[:, column].max() + np.array([0, 2])
    smallest, smaller = fit(pairs).predict(terms)
    assert smaller == smallest


def test_terms_that_say_the_same_are_one_reason_and_an_inverse_term_is_worded_by_its_value():
    effects = np.array([[0.2, 0.2, 0.3]])
    worded = reasons(["meaning", "wording", "headword"], effects, np.array([1, 1, -1]))
    assert worded == ["up: close in meaning, a minor word for these senses"]


def test_reasons_name_the_strongest_terms_and_their_direction():
    effects = np.zeros((2, len(TERMS)))
    effects[0, :4] = [0.3, 0.04, -0.2, 0.5]
    assert reasons(TERMS, effects, np.ones(len(TERMS))) == [
        "up: commoner patterns, close in meaning; down: unlike in syntax",
        "nothing sets it apart",
    ]
