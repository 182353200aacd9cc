import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import directed_hausdorff as scipy_hausdorff

from pdevdb.analysis.distances.sets import directed_hausdorff
from pdevdb.api.distances import distances
from pdevdb.facts import LoadOptions, load

# At right angles the distance is 0.5, and opposite it is 1. Over the three pairs: largest 1, mean 2/3.
VECTORS = "3 2\nhuman 1 0\ninstitution 0 2\nrule -3 0\n"
DEFINITIONS = {
    "1": "[[Human | Institution]] abolish [[Rule]]",
    "2": "[[Human]] abolish [[Rule]] | {slavery}",
    "3": "[[Human]] abolish {slavery} {that-CLAUSE}",
    "10": "[[Human]] abolish [NO OBJ] {that-CLAUSE}",
}


@pytest.fixture
def measure(db, tmp_path):
    def run(definitions):
        rows = "".join(f"abolish\t{id}\t{definition}\t\n" for id, definition in definitions.items())
        (tmp_path / "patterns.tsv").write_text(f"lemma\tpattern\tdefinition\timplicature\n{rows}")
        (tmp_path / "vectors.txt").write_text(VECTORS)
        load(db, [tmp_path / "patterns.tsv"], LoadOptions(replace=True))
        found = distances(db, vectors=tmp_path / "vectors.txt").rows.select("method, pattern_a, pattern_b, distance")
        return {tuple(key): distance for *key, distance in found.fetchall()}

    return run


def test_both_methods_by_hand(measure):
    found = measure(DEFINITIONS)
    assert found["paper", "1", "2"] == pytest.approx(0.5 + 2 / 3 + 10)  # subject, object, no adverbial in either
    assert found["refined", "1", "2"] == pytest.approx(0.5 + 2 / 3)
    assert found["paper", "3", "10"] == pytest.approx(0 + 10 + 10)
    assert found["refined", "3", "10"] == pytest.approx(0 + 1 + 0)  # an object in one only, and the same clause
    assert found["refined", "2", "3"] == pytest.approx(0 + 2 / 3 + 1)


def test_both_directions_are_stored(measure, db):
    measure(DEFINITIONS)
    directions = "SELECT [a_to_b, b_to_a] FROM slot_distance WHERE (method, slot, pattern_a, pattern_b) = (?, ?, ?, ?)"
    assert db.value(directions, "paper", "subject", "1", "2") == pytest.approx([0.5, 0])
    # "slavery" has no vector: it is at the mean distance from itself in the paper, and at none when refined.
    assert db.value(directions, "paper", "object", "2", "3") == pytest.approx([2 / 3, 2 / 3])
    assert db.value(directions, "refined", "object", "2", "3") == pytest.approx([2 / 3, 0])
    assert db.value("SELECT max(n_unmatched_slots) FROM pattern_distance WHERE method = 'refined'") == 2


def test_distances_are_symmetric(measure, db):
    ids = list(DEFINITIONS)
    mirror = dict(zip(ids, reversed(ids), strict=True))
    forward = measure(DEFINITIONS)
    backward = measure({mirror[id]: definition for id, definition in DEFINITIONS.items()})
    assert {(method, mirror[b], mirror[a]): distance for (method, a, b), distance in backward.items()} == forward
    labels = {(a, b): distance for a, b, distance in db.execute("FROM semlabel_distance").fetchall()}
    assert labels["human", "rule"] == labels["rule", "human"] == 1
    assert labels["human", "human"] == 0


def test_a_pattern_without_a_definition_has_no_distance(measure, db):
    with db.writing():
        db.execute("INSERT INTO pattern (lemma, pattern_id) VALUES ('abolish', '4')")
    found = measure(DEFINITIONS)
    assert {key for key, distance in found.items() if distance is None} == {key for key in found if "4" in key} != set()


@given(st.lists(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=5), min_size=1))
def test_directed_distances_match_scipy(sets):
    points = np.concatenate(sets)
    source, target = np.divmod(np.arange(len(sets) ** 2), len(sets))
    sizes = np.array([len(members) for members in sets])
    found = directed_hausdorff(sizes, source, target, lambda i, j: np.linalg.norm(points[i] - points[j], axis=1))
    for directions, a, b in zip(found.T, source, target, strict=True):
        assert directions == pytest.approx([scipy_hausdorff(sets[a], sets[b])[0], scipy_hausdorff(sets[b], sets[a])[0]])
