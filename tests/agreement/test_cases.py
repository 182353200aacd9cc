"""Cases worked by hand, and inputs that break other tools."""

import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pdevdb.analysis.agreement import judgments
from pdevdb.analysis.agreement.arrays import numbered
from pdevdb.api.agreement import agreement
from pdevdb.common.errors import PdevdbError


def ratings(**scores):
    return [("v", str(k), "1", who, float(x)) for who, given in scores.items() for k, x in enumerate(given) if x != "-"]


def test_alpha_is_undefined_when_every_rating_is_7(db, agree, run):
    found = agree("rating", ratings(A="7777777", B="7777777", C="7777777"))
    assert {(name, row["value"]) for (_, name), row in found.items() if row["value"] is not None} == {
        ("raw_agreement", 1)
    }
    assert found[None, "alpha_ordinal"]["low"] is None
    db.connection.close()
    result = run("agreement", "--db", db.path, "--format", "json")
    values = {row["measure"]: row["value"] for row in json.loads(result.stdout)}
    assert (values["alpha_nominal"], values["raw_agreement"]) == (None, 1)
    assert "undefined" in result.stderr


def test_nominal_alpha_of_three_raters_without_gaps(agree):
    found = agree("rating", ratings(A="2222222222", B="1222222222", C="1111222222"))
    assert found[None, "alpha_nominal"]["value"] == pytest.approx(0.072)


def test_krippendorffs_own_example(agree):
    """Four observers and twelve units, from his "Computing Krippendorff's Alpha-Reliability" (2011)."""
    found = agree("rating", ratings(A="123321412---", B="1233224125-3", C="-3332342251-", D="12332441251-"))
    alphas = [found[None, f"alpha_{level}"]["value"] for level in ("nominal", "ordinal", "interval")]
    assert alphas == pytest.approx([0.743, 0.815, 0.849], abs=5e-4)


def test_an_annotator_who_never_varies_is_left_out_of_mean_spearman(agree):
    assert agree("rating", ratings(A="1234", B="1243", C="4444"))[None, "mean_spearman"]["value"] == pytest.approx(0.8)


def test_under_five_kwics_give_no_interval(agree):
    assert agree("rating", ratings(A="1234", B="1243"))[None, "raw_agreement"]["low"] is None


@pytest.mark.parametrize("scores", [{"A": "1234"}, {"A": "12--", "B": "--34"}])
def test_nothing_to_compare(db, agree, scores):
    assert agree("rating", ratings(**scores)) == {}
    assert "two annotators" in db.value("SELECT note FROM result WHERE stage = 'study agreement'")


def test_an_excluded_annotator_counts_nowhere(db, agree):
    without = agree("rating", ratings(A="1234567", B="1243576"))
    with db.writing():
        db.execute("INSERT INTO annotator (annotator, excluded) VALUES ('C', true)")
    assert agree("rating", ratings(A="1234567", B="1243576", C="7654321")) == without
    assert [row["annotator"] for row in agreement(db, by="annotator").rows.to_dicts()] == ["A", "B"]


def test_bias_compares_only_shared_items(db, agree):
    """A is above B by 1, 1, 1, 1 and 3: mean 1.4, standard error 0.4, and t(4) = 2.776."""
    agree("rating", ratings(A="234567", B="12343-"))
    a, b = agreement(db, by="annotator").rows.to_dicts()
    assert (a["n_items"], a["mean"], a["bias"], b["bias"]) == pytest.approx((6, 4.5, 1.4, -1.4))
    assert (a["low"], a["high"]) == pytest.approx((1.4 - 1.1106, 1.4 + 1.1106), abs=1e-3)


def test_confusions(db, agree):
    choices = {"1": (["2"], ["10"], ["10"]), "2": (["2", "10"], ["2"], ["2"]), "3": (["2"], ["2"], ["unclassified"])}
    agree(
        "best_pattern",
        [("v", k, who, p) for k, sets in choices.items() for who, s in zip("ABC", sets, strict=True) for p in s],
    )
    assert agreement(db, by="pattern").rows.fetchall() == [
        ("v", "2", "10", 1, 2, 0.5),
        ("v", "2", "unclassified", 1, 2, 0.5),
    ]
    bias = {row["annotator"]: row["bias"] for row in agreement(db, by="annotator").rows.to_dicts()}
    assert bias == pytest.approx({"A": -1 / 6, "B": -1 / 6, "C": 1 / 3})


@pytest.mark.slow
@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(st.tuples(*map(st.sampled_from, ("uvw", "1234567", "12", "ABC"))), st.integers(1, 7), min_size=40),
    st.randoms(),
)
def test_row_order_and_batches_change_nothing(agree, monkeypatch, scores, random):
    rows = [(*key, float(score)) for key, score in scores.items()]
    expected = agree("rating", rows)
    agree("rating", rows[:1])  # or the stored result would still be current
    random.shuffle(rows)
    with monkeypatch.context() as patch:
        patch.setattr(judgments, "_BATCH", 7)
        assert agree("rating", rows) == expected


def test_numbering_survives_keys_too_large_to_multiply():
    column = np.array([2**40, 5, 2**40])
    assert numbered(column, column, np.array([1, 0, 0]))[0].tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("options", "message"), [({"measure": "alpha"}, "alpha_ordinal"), ({"by": "pattern", "task": "rating"}, "one task")]
)
def test_bad_options(db, options, message):
    with pytest.raises(PdevdbError, match=message):
        agreement(db, **options)
