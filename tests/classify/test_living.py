"""The classifier in a study that changes. All lines are made up."""

import gzip
from pathlib import Path

import duckdb
import pytest

from pdevdb import Study
from pdevdb.classify import training

LEXICAL = ("--model", "lexical")
AS_TAGS = ("--as", "concordance", "--column", "pattern=predicted_pattern")
WHOLE = ("After a very long quarrel about pay the old owner", "fired", "the clerk who kept his books in 1874 .")


@pytest.mark.parametrize(
    ("left", "right", "is_copy"),
    [
        ("the old owner", "the clerk who", True),
        ("…wner", "the cle...", True),
        ("owner", "the clerk who kept his books in 1874.", True),
        ("", "the clerk who kept", True),
        ("So it ended . " + WHOLE[0], "the clerk who kept", True),
        ("the old owner", "the clerk again", False),
        ("the new owner", "the clerk who", False),
        ("owner", "the clerk who kept his books in 18", False),
    ],
)
def test_a_line_at_another_width_is_a_copy_whatever_its_id(db, left, right, is_copy):
    with db.writing():
        for kwic_id, (before, node, after) in {"whole": WHOLE, "cut": (left, "FIRED", right)}.items():
            span = len(before) + 1, len(before) + 1 + len(node)
            db.execute("INSERT INTO kwic VALUES ('fire', ?, ?, ?, ?, NULL)", kwic_id, f"{before} {node} {after}", *span)
            db.execute("INSERT INTO best_pattern VALUES ('fire', ?, 'A', '1', NULL)", kwic_id)
    learnt = db.value("SELECT list(DISTINCT first_copy ORDER BY first_copy) FROM detail.tagged_line")
    assert learnt == (["whole"] if is_copy else ["cut", "whole"])


def test_copies_do_not_make_random_tags_look_learnable(run, rows_of, concordance):
    rows = []
    for n in range(90):
        left, right = f"a{n} b{n} c{n}", f"d{n} e{n} f{n}"
        rows.append(("fire", f"narrow{n}", str(n % 3), left, "fired", right))
        rows.append(("fire", f"wide{n}", str(n % 3), f"Then {left}", "fired", f"{right} again"))
    run("load", concordance(rows, header=("lemma", "kwic_id", "pattern", "left", "node", "right")))
    score = rows_of("classify", "evaluate", *LEXICAL)[-1]
    assert score["n_test"] == 18 and score["micro_f1"] < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("given", ["with ids", "without ids", "the study's own"])
def test_predictions_that_are_corrected_and_loaded_are_the_same_kwics(fire, run, concordance, given):
    if given == "without ids":
        lines = concordance(
            [("fire", "A7", "We", "fired", "a rifle")], "new.tsv", ("lemma", "reference", "left", "node", "right")
        )
    else:
        lines = concordance(
            [("fire", "k1", "A7", "(FIRED, a rifle)")], "new.tsv", ("lemma", "kwic_id", "reference", "text")
        )
    run("load", lines)
    run("classify", "train", *LEXICAL)
    before = Study().sql("FROM kwic ORDER BY ALL")
    source = ("--lemma", "fire") if given == "the study's own" else (lines,)
    predicted = run("classify", "predict", *source, "--format", "csv").stdout
    Path("corrected.csv").write_text(predicted.replace(",fire,1,", ",fire,10,"))
    run("load", "corrected.csv", *AS_TAGS)
    assert Study().sql("FROM kwic ORDER BY ALL").equals(before)
    tags = Study().sql("SELECT pattern_id FROM best_pattern JOIN kwic USING (lemma, kwic_id) WHERE reference = 'A7'")
    assert tags.pattern_id.tolist() == ["10"]


def test_a_decision_comes_before_the_consensus_and_that_before_the_vote(db):
    with db.writing():
        db.execute("""
            INSERT INTO best_pattern (lemma, kwic_id, annotator, pattern_id)
            SELECT 'fire', kwic_id, annotator, '1'
            FROM (VALUES ('a'), ('b'), ('c'), ('d')) AS line(kwic_id), (VALUES ('A'), ('B')) AS person(annotator);
            INSERT INTO consensus (lemma, kwic_id, pattern_id, probability, runner_up, n_annotators, n_votes, basis)
            SELECT 'fire', kwic_id, '2', probability, '1', 2, 1, 'choices'
            FROM (VALUES ('a', 0.9), ('b', 0.9), ('c', 0.5)) AS line(kwic_id, probability);
            INSERT INTO adjudication (lemma, kwic_id, pattern_id) VALUES ('fire', 'a', '3'), ('fire', 'e', '3')
        """)
        tags = dict(db.execute("SELECT kwic_id, pattern_id FROM detail.line_tag").fetchall())
    assert tags == {"a": "3", "b": "2", "c": None, "d": "1", "e": "3"}


@pytest.mark.slow
def test_a_new_tag_retrains_its_lemma_alone_and_as_a_fresh_study_would(fire, run, concordance, fire_rows, monkeypatch):
    run("load", concordance([("sack", *row[1:3], "sacked", row[4]) for row in fire_rows[:30]], "sack.tsv"))
    run("classify", "train", *LEXICAL)
    sizes, learn = [], training.learn
    monkeypatch.setattr(
        training, "learn", lambda lines, tags, *rest: sizes.append(len(tags)) or learn(lines, tags, *rest)
    )
    run("load", concordance([("sack", "2", "We", "sacked", "him")], "more.tsv"))
    with pytest.warns(match="Stale"):
        assert Study().sql("SELECT DISTINCT lemma FROM detail.classifier_pattern").lemma.tolist() == ["fire"]
    run("classify", "train", *LEXICAL)
    assert sizes == [31]

    fresh = Study("fresh.duckdb")
    fresh.load("sack.tsv", "more.tsv")
    fresh.train("lexical")
    query = "SELECT kwic_id, round(confidence, 4) FROM detail.held_out_prediction WHERE lemma = 'sack' ORDER BY ALL"
    assert Study().sql(query).equals(fresh.sql(query))


def test_a_classifier_of_format_1_trains_again_with_its_own_encoder(run, concordance, encoder, monkeypatch):
    """The file has 18 of the lines of `fire_rows`, and version 0.2.0 trained it with its default encoder."""
    monkeypatch.delenv("PDEVDB_ENCODER")
    Path("pdev.duckdb").write_bytes(gzip.decompress(Path(__file__).with_name("format-1.duckdb.gz").read_bytes()))
    with duckdb.connect("pdev.duckdb", read_only=True) as old:
        [(old_digest,)] = old.sql("SELECT DISTINCT encoder_digest FROM line_vector").fetchall()
    lines = concordance(
        [("She", "fired", "the pistol"), ("He", "fired", "a secretary")], "a.tsv", ("left", "node", "right")
    )
    predicted = Study().predict(lines)
    assert predicted.predicted_pattern.tolist() == ["1", "2"]
    assert "all-MiniLM-L6-v2" in predicted.attrs["notes"][0]
    assert old_digest not in Study().sql("SELECT encoder_digest FROM detail.line_vector").encoder_digest.tolist()
