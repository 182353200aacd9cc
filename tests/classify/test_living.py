"""The classifier in a study that changes. All lines are made up."""

from pathlib import Path

import pytest

from pdevdb import Study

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


@pytest.mark.parametrize("given", ["with ids", "without ids"])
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
            INSERT INTO consensus (lemma, kwic_id, pattern_id, probability, n_annotators, n_votes, basis)
            SELECT 'fire', kwic_id, '2', probability, 2, 1, 'choices'
            FROM (VALUES ('a', 0.9), ('b', 0.9), ('c', 0.5)) AS line(kwic_id, probability);
            INSERT INTO adjudication (lemma, kwic_id, pattern_id) VALUES ('fire', 'a', '3'), ('fire', 'e', '3')
        """)
        tags = dict(db.execute("SELECT kwic_id, pattern_id FROM detail.line_tag").fetchall())
    assert tags == {"a": "3", "b": "2", "c": None, "d": "1", "e": "3"}
