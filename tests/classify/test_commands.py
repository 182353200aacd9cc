"""Training, evaluation and doubtful tags, as users run them. All lines here are made up, unless they are read."""

import duckdb
import pytest

from pdevdb.text.encoder import SMALL_ENCODER, Encoder

LEXICAL = ("--model", "lexical")
NEW = ("lemma", "left", "node", "right")


@pytest.fixture
def encoded(monkeypatch, encoder):
    """Every text that goes to the encoder."""
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, t, s: texts.extend(t) or encode(self, t, s))
    return texts


def test_evaluation_stands_beside_the_baseline(fire, rows_of):
    scores = {(row["model"], row["lemma"]): row for row in rows_of("classify", "evaluate", *LEXICAL)}
    assert list(scores) == [("majority", "fire"), ("lexical", "fire"), ("majority", "MEAN"), ("lexical", "MEAN")]
    # The test lines are 14, 10 and 5 of 72, 48 and 24.
    baseline, lexical = scores["majority", "MEAN"], scores["lexical", "MEAN"]
    assert (baseline["n_test"], baseline["micro_f1"], baseline["macro_f1"]) == pytest.approx((29, 14 / 29, 28 / 43 / 3))
    assert (lexical["micro_f1"], lexical["macro_f1"], lexical["micro_gain"]) == pytest.approx((1, 1, 15 / 29))


@pytest.mark.slow
def test_random_tags_cannot_be_learnt_and_are_not_promised(run, rows_of, concordance, fire_rows):
    rows = [("fire", str(n % 3 + 1), *row[2:]) for n, row in enumerate(fire_rows)]
    run("load", concordance(rows))
    assert rows_of("classify", "train", *LEXICAL)[0]["held_out_accuracy"] < 0.5
    assert rows_of("classify", "evaluate", *LEXICAL)[-1]["micro_f1"] < 0.45
    assert rows_of("classify", "evaluate", *LEXICAL, "--precision", 0.8)[-1]["micro_recall"] < 0.02


def test_a_patterns_only_line_is_never_right_when_left_out(run, rows_of, concordance):
    rows = [("go", str(n), "we", "go", f"to {n}") for n in range(1, 9)] + [("be", "1", "it", "is", "so")]
    run("load", concordance(rows))
    assert [row["held_out_accuracy"] for row in rows_of("classify", "train", *LEXICAL)] == [None, 0]
    assert "two distinct tagged lines" in run("classify", "evaluate", *LEXICAL, code=1).stderr


def test_duplicates_and_unclassified_lines_are_left_out(run, concordance, fire_rows):
    others = [("fire", "u", "It", "fired", "oddly"), ("fire", "x", "The", "fire", "burned")]
    run("load", concordance(fire_rows + fire_rows[:50] + others))
    result = run("classify", "train", *LEXICAL, "--format", "csv")
    assert result.stdout.splitlines()[1].startswith("fire,144,3,")
    assert "without a target word: 2." in result.stderr


def test_the_tag_is_the_choice_of_most_annotators(run, rows_of, concordance):
    votes = {"k1": "112", "k2": "12u", "k3": "uu1", "k4": "222"}
    rows = [
        ("fire", k, a, tag, f"So {k} fired it") for k, tags in votes.items() for a, tag in zip("ABC", tags, strict=True)
    ]
    run("load", concordance(rows, header=("lemma", "kwic_id", "annotator", "best", "text")))
    tagged = rows_of("sql", "SELECT kwic_id, pattern_id, target_start, target_end FROM detail.tagged_line ORDER BY ALL")
    assert [tuple(row.values()) for row in tagged] == [("k1", "1", 6, 11), ("k4", "2", 6, 11)]


def test_wrong_tags_are_found(run, rows_of, concordance, fire_rows):
    wrong = ("fire", "2", "The owner", "fired", "the cannon again today .")
    run("load", concordance([*fire_rows, wrong]))
    assert "Doubtful tags: 1." in run("classify", "train", *LEXICAL).stderr
    [doubt] = rows_of("classify", "doubts", "Fire")
    assert (doubt["text"], doubt["pattern_id"], doubt["suggested_pattern"]) == (" ".join(wrong[2:]), "2", "1")


def test_identical_lines_with_two_tags_are_doubted(run, rows_of, concordance, fire_rows):
    run("load", concordance([*fire_rows, *(("fire", tag, "We", "fired", "it") for tag in "12")]))
    run("classify", "train", *LEXICAL)
    [doubt] = (row for row in rows_of("classify", "doubts") if row["identical_to"])
    assert (doubt["text"], {doubt["pattern_id"], doubt["suggested_pattern"]}) == ("We fired it", {"1", "2"})


@pytest.mark.slow
def test_new_lines_retire_the_model_and_predict_trains_again(fire, run, rows_of, concordance):
    run("classify", "train", *LEXICAL)
    run("classify", "evaluate", *LEXICAL)
    run("load", concordance([("fire", "4", f"Speech {n}", "fired", "their imagination") for n in range(6)], "more.tsv"))
    with duckdb.connect("pdev.duckdb") as other:
        assert (
            other.sql("SELECT 1 FROM detail.classifier_pattern UNION SELECT 1 FROM classifier_score").fetchall() == []
        )
    [row] = rows_of("classify", "predict", concordance([("fire", "It", "fired", "their imagination")], "new.tsv", NEW))
    assert row["predicted_pattern"] == "4"


@pytest.mark.slow
def test_without_the_extra_the_lexical_model_runs_and_says_so(fire, run, monkeypatch):
    monkeypatch.setattr("pdevdb.text.encoder.encoder_installed", lambda: False)
    for command in ("train", "evaluate"):
        assert 'lexical (the words around the verb; pip install ".[encoder]"' in run("classify", command).stderr
    assert 'pip install ".[encoder]"' in run("classify", "train", "--model", "encoder", code=1).stderr


def test_a_line_is_encoded_once(fire, run, concordance, fire_rows, encoded):
    assert SMALL_ENCODER in run("classify", "train").stderr
    run("classify", "evaluate", "--seeds", 2)
    new = ("fire", "1", "Someone else", "fired", "a pistol")
    run("classify", "predict", concordance([*fire_rows, new, new], "new.tsv"))
    assert len(encoded) == len(set(encoded)) == len(fire_rows) + 1


def test_the_encoder_knows_words_that_no_tagged_line_has(fire, rows_of, concordance, encoder):
    things = {"the pistol": "1", "the secretary": "2", "the ceramic vases": "10"}
    lines = concordance([("fire", "She", "fired", f"{thing} again .") for thing in things], "new.tsv", NEW)
    assert [row["predicted_pattern"] for row in rows_of("classify", "predict", lines)] == list(things.values())


def test_the_dictionary_gives_a_pattern_that_no_line_has(run, rows_of, concordance, fire_rows, encoder):
    patterns = [
        ("fire", "1", "[[Human]] fire [[Firearm]]", "[[Human]] shoots a gun"),
        ("fire", "2", "[[Human 1]] fire [[Human 2]]", "[[Human 1]] dismisses [[Human 2]] from a job"),
        ("fire", "3", "[[Story]] fire {imagination | enthusiasm}", "[[Story]] excites the imagination"),
        ("fire", "10", "[[Human]] fire [[Pottery]]", "[[Human]] bakes clay in a kiln"),
    ]
    few = [row for pattern in ("1", "2", "10") for row in [r for r in fire_rows if r[1] == pattern][:4]]
    run(
        "load",
        concordance(few),
        concordance(patterns, "patterns.tsv", ("lemma", "pattern", "definition", "implicature")),
    )
    lines = concordance([("fire", "The story", "fired", "his imagination")], "new.tsv", NEW)
    assert rows_of("classify", "predict", lines)[0]["predicted_pattern"] == "3"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("evaluate", "--precision", 86), "such as 0.9"),
        (("train", "--model", "lexical", "--encoder", "x"), "Leave out --encoder"),
        (("predict", "missing.tsv"), "There is no file missing.tsv"),
        (("predict", "tagged.tsv", "--encoding", "klingon"), "There is no encoding"),
        (("doubts", "fyre"), "no lemma 'fyre'"),
    ],
)
def test_mistakes_get_a_remedy(fire, run, arguments, message):
    assert message in run("classify", *arguments, code=1).stderr


def test_a_study_without_tags_says_what_to_load(run, concordance):
    run("load", concordance([("fire", "She", "fired", "it")], header=NEW))
    assert "Load a concordance with a pattern column" in run("classify", "train", *LEXICAL, code=1).stderr


def test_real_lines_give_the_known_baseline_and_keep_the_precision(run, rows_of, shared):
    run("load", shared / "data/pdev/answer.tsv")
    baseline, lexical = rows_of("classify", "evaluate", *LEXICAL)[-2:]
    # Measured independently: 70.8 / 6.4 for the baseline, and 93.2 for logistic regression on tf-idf.
    assert (baseline["micro_f1"], baseline["macro_f1"]) == pytest.approx((0.708, 0.064), abs=0.002)
    assert lexical["micro_f1"] > 0.932
    careful = rows_of("classify", "evaluate", *LEXICAL, "--precision", 0.98)[-1]
    assert careful["micro_precision"] > 0.97 and 0.5 < careful["micro_recall"] < lexical["micro_recall"]
