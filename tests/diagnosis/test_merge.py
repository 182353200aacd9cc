import krippendorff
import numpy as np
import pytest
from scipy import stats

from pdevdb.analysis.diagnosis import diagnose, merge
from pdevdb.api.agreement import agreement

# Annotators toss a coin between 1 and 2, and agree on 3.
TAGS = {"A": "1 2 1 2 1 2 1 2 3 3 3 3 3 3 3 3", "B": "2 1 2 1 1 2 2 1 3 3 3 3 3 3 3 3"}
FIRST_HALF, SECOND_HALF = "7" * 8 + "1" * 8, "1" * 8 + "7" * 8


def preview(db, *patterns):
    [row] = merge(db, "v", patterns).to_dicts()
    return row


@pytest.mark.slow
@pytest.mark.parametrize("n_kwics", [40, 600])
def test_gain_and_interval_match_scipys_bootstrap_and_a_jackknife_of_alpha(db, entries, n_kwics):
    rng = np.random.default_rng(1)
    tags = np.where(rng.random((3, n_kwics)) < 0.6, rng.integers(1, 5, n_kwics), rng.integers(1, 3, (3, n_kwics)))
    entries.tag("v", **{who: " ".join(map(str, row)) for who, row in zip("ABC", tags, strict=True)})

    def gain(kwics, tags=tags):
        before, after = tags[:, kwics], np.maximum(tags[:, kwics], 2)
        return np.subtract(*(krippendorff.alpha(x, level_of_measurement="nominal") for x in (after, before)))

    kwics = np.arange(n_kwics)
    low, high = stats.bootstrap([kwics], gain, n_resamples=2000, method="percentile", rng=rng).confidence_interval
    row = preview(db, "1", "2")
    assert row["gain"] == pytest.approx(gain(kwics))
    without_one = [gain(kwics, np.delete(tags, who, axis=0)) for who in range(3)]
    reach = 1.96 * np.sqrt(2 * np.var(without_one))
    low, high = row["gain"] - np.hypot(row["gain"] - low, reach), row["gain"] + np.hypot(high - row["gain"], reach)
    assert (row["low"], row["high"]) == pytest.approx((low, high), abs=(high - low) / 10)


def test_a_preview_equals_the_merge_done_by_hand(db, entries):
    entries.tag("v", A="1 1+2 3 2+3 4 4 1", B="2 1 3+4 1+3 4 u -", C="1 - 3 2 1+2+4 4 -")
    entries.tag("merged", A="1 1 3 1+3 4 4 1", B="1 1 3+4 1+3 4 u -", C="1 - 3 1 1+4 4 -")
    values = {(row["lemma"], row["measure"]): row["value"] for row in agreement(db, by="lemma").rows.to_dicts()}
    row = preview(db, "2", "1")
    for column, measure in (("agreement", "corrected_agreement"), ("raw", "raw_agreement")):
        assert row[f"{column}_before"] == pytest.approx(values["v", measure])
        assert row[f"{column}_after"] == pytest.approx(values["merged", measure])
    assert (row["patterns"], row["n_kwics"]) == (["1", "2"], 6)


def test_a_merge_worth_making_is_stored_as_previewed_and_changes_no_data(db, entries):
    entries.rate("v", FIRST_HALF, FIRST_HALF, SECOND_HALF)
    entries.tag("v", **TAGS)
    before = db.fingerprints(("rating", "best_pattern", "pattern"))
    row = preview(db, "1", "2")
    assert (row["worth_making"], row["agreement_after"], row["basis"]) == (True, 1, "choices")
    assert merge(db).to_dicts() == [row]
    assert db.fingerprints(before) == before
    diagnose(db, min_gain=0.9)  # before, 12 of 32 choices are disputed and 640 of 32 * 31 pairs differ by chance
    assert preview(db, "1", "2")["advice"] == "Not worth making: a gain of 0.581 is under 0.9."


def test_a_gain_is_not_rounded_up_to_what_it_falls_short_of(db, entries):
    entries.rate("v", FIRST_HALF, FIRST_HALF, SECOND_HALF)
    entries.tag("v", A="1 1 1 1 1 3", B="1 1 2 2 2 3")
    diagnose(db, min_gain=0.805)  # 6 of 12 choices are disputed and 82 of 12 * 11 pairs differ by chance: 0.80488
    assert preview(db, "1", "2")["advice"] == "Not worth making: a gain of 0.804 is under 0.805."


def test_advice_gives_its_reason(db, entries):
    entries.tag("v", **TAGS)
    assert "Ratings would show" in merge(db).to_dicts()[0]["advice"]
    entries.rate("v", "7171717111111111", "1717171711111111", SECOND_HALF)
    assert "ratings tell the patterns apart" in preview(db, "1", "2")["advice"]
    assert "would not rise" in preview(db, "1", "3")["advice"]
    assert "ratings tell the patterns apart" in preview(db, "1", "2", "3")["advice"]
    assert merge(db).fetchall() == []


def test_patterns_that_all_compete_are_also_tried_together(db, entries):
    entries.rate("v", "7711", "7711", "7711", "1177")
    merges = merge(db).to_dicts()
    assert sorted(row["patterns"] for row in merges) == [["1", "2"], ["1", "2", "3"], ["1", "3"], ["2", "3"]]
    assert {(row["gain"], row["advice"]) for row in merges} == {
        (None, "Cannot be judged: no two annotators judged the same KWIC.")
    }


def test_highest_ratings_stand_in_for_missing_choices(db, entries):
    entries.rate("v", "767671111", "676771117", "11111771-", annotators="A")
    entries.rate("v", "677661111", "766771111", "111117717", annotators="B")
    entries.tag("chosen", A="1 2 1 2 1+2 3 3 u -", B="2 1 1 2 2 3 3 u 3")
    row, [expected] = preview(db, "1", "2"), merge(db, "chosen", ["1", "2"]).to_dicts()
    assert (row["basis"], row["n_kwics"], row["gain"]) == ("ratings", 8, expected["gain"])


def test_caution_where_the_syntax_differs(db, entries):
    entries.tag("v", **TAGS)
    with db.writing():
        db.execute("""
            UPDATE pattern SET definition = CASE pattern_id
                WHEN '1' THEN '[[Human]] v' WHEN '2' THEN '[[Animal]] v' WHEN '3' THEN '[[Human]] v (on [[Food]])' END
        """)
    assert preview(db, "1", "2")["caution"] is None
    expected = 'They differ in syntax: 1 has subject; 3 has subject + optional adverbial "on".'
    assert preview(db, "1", "3")["caution"] == expected


def test_users_tables_with_the_names_of_working_tables_survive(db, entries):
    entries.rate("v", FIRST_HALF, FIRST_HALF, SECOND_HALF, annotators="AB")
    names = ("rated", "judged_unit", "merge_choice", "merge_tried")
    with db.writing():
        db.execute(";".join(f"CREATE TABLE {name} AS SELECT 'mine'" for name in names))
    assert preview(db, "1", "2")["n_kwics"] == 16
    in_the_file = db.value("SELECT current_database()")
    assert {db.value(f"FROM {in_the_file}.{name}") for name in names} == {"mine"}
