"""The consensus, on made-up annotators whose truth is known and on MASC's crowd."""

import json

import numpy as np
import pandas as pd
import pytest

from pdevdb import Study
from pdevdb.api.consensus import consensus
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import refresh


def tags(lemma, **given):
    """One character per KWIC: a pattern, or - for none."""
    return [(lemma, str(k), who, tag) for who, row in given.items() for k, tag in enumerate(row) if tag != "-"]


def found(db, lemma=None):
    return {row["kwic_id"]: row for row in consensus(db, lemma).rows.to_dicts()}


def test_a_record_in_one_lemma_decides_a_dispute_in_another(db, fill):
    """In `dispute` two guessers outvote a careful annotator on KWIC 0, and nothing in that lemma tells them apart."""
    rng = np.random.default_rng(1)
    truth, one, other = ("".join(rng.choice(list("123"), 90)) for _ in range(3))
    record = tags("record", A=truth, B=truth, C=truth, X=one, Y=other)
    fill("best_pattern", record + tags("dispute", A="112", X="212", Y="212"))
    refresh(db, JUDGMENT_CHECK)  # which lists the lemmas
    rows = found(db, "dispute")
    assert [rows["0"][name] for name in ("pattern_id", "runner_up", "n_votes", "n_annotators")] == ["1", "2", 1, 3]
    assert next(iter(rows)) == "0"  # the least sure
    assert "".join(found(db, "record")[str(k)]["pattern_id"] for k in range(90)) == truth


def test_decisions_stand_and_show_whom_to_trust(db, fill):
    """B and C share a misreading of the first 40 KWICs. Ten decisions for A turn the other thirty."""
    truth = "1122" * 20
    misread = "2211" * 10 + truth[40:]
    fill("best_pattern", tags("v", A=truth, B=misread, C=misread))
    assert found(db)["20"]["pattern_id"] == misread[20]
    fill("adjudication", [("v", str(k), truth[k]) for k in range(10)] + [("v", "untagged", "unclassified")])
    rows = found(db)
    assert "".join(rows[str(k)]["pattern_id"] for k in range(80)) == truth
    assert [rows["0"][name] for name in ("probability", "basis", "runner_up")] == [1, "adjudication", None]
    assert (rows["untagged"]["pattern_id"], rows["untagged"]["n_annotators"]) == ("unclassified", 0)


def test_one_persons_tags_stand_with_no_probability(db, fill):
    fill("best_pattern", tags("v", A="1111111112"))
    assert {k: (row["pattern_id"], row["probability"]) for k, row in found(db).items()}["9"] == ("2", None)
    assert "no probability" in consensus(db).notes[0]


def test_a_rare_tag_that_nobody_disputes_is_still_learnt_from(db, fill):
    fill("best_pattern", tags("v", A="1" * 99 + "2", B="1"))
    consensus(db)
    assert db.value("SELECT pattern_id FROM detail.line_tag WHERE kwic_id = '99'") == "2"


def test_the_highest_ratings_stand_in_for_choices(db, fill):
    scores = {"a": (7, 2), "b": (3, 6), "c": (1, 1)}
    rows = [("v", k, str(p), who, float(x)) for k, xs in scores.items() for p, x in enumerate(xs, 1) for who in "AB"]
    fill("rating", [*rows, ("v", "a", "2", "skipped pattern 1", 7.0)])
    summary = {k: (row["pattern_id"], row["n_annotators"], row["basis"]) for k, row in found(db).items()}
    assert summary == {"a": ("1", 2, "ratings"), "b": ("2", 2, "ratings"), "c": ("unclassified", 2, "ratings")}


def test_decisions_override_percentages_and_never_count_in_agreement(db, fill, agree):
    rows = tags("v", A="1112", B="1122")
    before = agree("best_pattern", rows)
    shares = "SELECT pattern_id, percent FROM tag_share ORDER BY ALL"
    assert db.execute(shares).fetchall() == [("1", 62.5), ("2", 37.5)]
    fill("adjudication", [("v", "0", "2"), ("v", "2", "2")])
    assert db.execute(shares).fetchall() == [("1", 25), ("2", 75)]
    assert agree("best_pattern", rows) == before


def test_an_empty_study_says_what_is_needed(db):
    answer = consensus(db)
    assert (len(answer.rows), "there are none" in answer.notes[0]) == (0, True)


def test_three_labels_of_masc_beat_the_majority_and_are_calibrated(shared, run, tmp_path):
    """Scored on the five verbs that played no part in choosing the settings."""
    line = ["lemma", "kwic_id"]
    labels = pd.read_csv(shared / "data/masc/labels.csv.gz", dtype=str)
    is_given = labels.groupby(line).cumcount() < 3
    labels[is_given].to_csv(tmp_path / "three.csv", index=False)
    run("load", "three.csv")
    rows = pd.DataFrame(json.loads(run("consensus", "--format", "json").stdout)).set_index(line)
    assert len(rows) == len(Study(tmp_path / "pdev.duckdb").consensus()) == 10_104

    def commonest(some):
        counts = pd.crosstab([some["lemma"], some["kwic_id"]], some["best"].astype(int))
        return counts.idxmax(axis=1).astype(str)

    answer = commonest(labels[~is_given]).loc[sorted(set(labels["lemma"]))[1::2]]
    is_right = rows["pattern_id"][answer.index] == answer
    majority_is_right = commonest(labels[is_given])[answer.index] == answer
    assert is_right.groupby("lemma").mean().mean() > majority_is_right.groupby("lemma").mean().mean() + 0.04
    probability = rows["probability"][answer.index]
    gaps = (probability - is_right).groupby((probability * 10).astype(int)).sum()
    assert gaps.abs().sum() / len(answer) == pytest.approx(0, abs=0.05)
