import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from pdevdb.classify import learning
from pdevdb.classify.calibration import Cases, conditional_logit, probabilities_of, safe_precisions
from pdevdb.classify.evaluation import split
from pdevdb.classify.features import Examples, Matrix, Space, lexical_features
from pdevdb.classify.lines import Line, Tagged


def tagged(sizes):
    return [Tagged("v", f"{p}.{i}", str(p), Line(f"{p} {i}", 0, 1)) for p, n in enumerate(sizes) for i in range(n)]


@pytest.mark.parametrize(("n_lines", "n_test"), [(1, 0), (2, 1), (3, 1), (4, 1), (10, 2), (13, 3), (250, 50)])
def test_a_fifth_is_for_the_test(n_lines, n_test):
    assert split(tagged([n_lines]), 1).sum() == n_test


@given(st.lists(st.integers(1, 40), min_size=1, max_size=6), st.integers(1, 100))
def test_no_pattern_has_fewer_training_than_test_lines_and_order_is_immaterial(sizes, seed):
    rows = tagged(sizes)
    is_test = split(rows, seed)
    assert all(2 * part.sum() <= len(part) for part in np.split(is_test, np.cumsum(sizes)[:-1]))
    assert (split(rows[::-1], seed)[::-1] == is_test).all()


def test_seeds_give_different_splits():
    assert (split(tagged([100]), 1) != split(tagged([100]), 2)).any()


def test_lexical_features_by_hand():
    features = lexical_features(Line("He quickly Fired it, twice", 11, 16), {})
    places = ["0 fired", "-1 -ly", "-2 he", "-1,0 -ly fired", "+1 it", "+2 ,", "+1,2 it ,", "+1,2,3 it , -ce"]
    assert list(features) == [*places, "<quick", "<he", ">it", ">,", ">twice"]
    assert (features[">it"], features[">twice"], features["<quick"]) == pytest.approx((1, 1 / 1.7, 0.7))


@pytest.mark.parametrize("dimensions", [0, 5])
def test_training_rows_have_length_one(dimensions):
    lines = [Line(text, 2, 5) for text in ("a ran off", "b ran a shop", "c ran")]
    examples = Examples.of(lines, np.random.default_rng(0).normal(size=(3, 4, dimensions)))
    placed = Space.fit(examples, examples.take(np.arange(0))).place(examples)
    assert np.diag(placed.gram()) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("block", [100, 8])
def test_held_out_scores_equal_those_of_refitting_without_the_line(monkeypatch, block):
    monkeypatch.setattr(learning, "_BLOCK", block)
    x, tags = np.random.default_rng(0).normal(size=(15, 6)), np.repeat([0, 1, 2], [9, 5, 1])
    targets = np.eye(3)[tags]
    _, _, held_out = learning.ridge_regression(Matrix(x[:, :2], sparse.csr_array(x[:, 2:])), targets)

    # Textbook weighted ridge regression, in which the intercept is one more column.
    x = np.c_[x, np.full(15, 0.1**0.5)]
    weight = 1 / (0.5 * np.sqrt(np.bincount(tags)[tags] / 5))
    blocks = [np.arange(15)] if block == 100 else [np.arange(0, 15, 2), np.arange(1, 15, 2)]
    for line in range(15):
        fits = []
        for rows in (rows[rows != line] for rows in blocks):
            weighted = x[rows].T * weight[rows]
            fits.append(x[line] @ np.linalg.solve(weighted @ x[rows] + np.eye(7), weighted @ targets[rows]))
        assert held_out[line] == pytest.approx(np.mean(fits, axis=0), abs=1e-4)


def test_the_logit_recovers_the_coefficients_that_made_the_choices():
    rng, truth = np.random.default_rng(0), np.array([2.0, -1.0])
    signals = rng.normal(size=(8000, 3, 2))
    # Gumbel noise makes the best utility follow a logit. The fourth choice, of utility 0, is an unknown pattern.
    choices = (np.c_[signals @ truth, np.zeros(8000)] + rng.gumbel(size=(8000, 4))).argmax(axis=1)
    signals, is_known = np.concatenate([signals, np.zeros((8000, 1, 2))], axis=1), np.tile([1, 1, 1, 0], (8000, 1)) > 0
    found = conditional_logit(Cases(signals, is_known, choices), np.zeros(2), np.full(2, 3), -np.inf)
    assert found == pytest.approx(truth, abs=0.1)


def test_probabilities_leave_room_for_an_unknown_pattern():
    scores = np.array([[np.log(6), np.log(3)], [-np.inf, -np.inf], [1000, 0]])
    assert probabilities_of(scores) == pytest.approx(np.array([[0.6, 0.3], [0, 0], [1, 0]]))


def test_safe_precision_by_hand():
    # 90 lines at 0.9, of which 71 are right: (71 + 10 * 0.9) / 100 = 0.8, less the root of 0.8 * 0.2 / 90.
    _, precisions = safe_precisions(np.full(90, 0.9), np.arange(90) >= 19)
    assert precisions[-1] == pytest.approx(0.8 - (0.16 / 90) ** 0.5)


@given(st.lists(st.tuples(st.floats(0, 1), st.booleans()), min_size=1, max_size=50))
def test_safe_precision_rises_with_confidence_and_never_passes_the_highest(lines):
    confidences, precisions = safe_precisions(*map(np.array, zip(*lines, strict=True)))
    assert (np.diff(confidences) >= 0).all() and (np.diff(precisions) >= 0).all()
    assert 0 <= precisions[0] <= precisions[-1] <= confidences[-1] + 1e-12
