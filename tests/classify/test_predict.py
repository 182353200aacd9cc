"""The files that `classify predict` reads, and what it prints. All lines are made up."""

import gzip
from itertools import islice
from pathlib import Path

import pytest

from pdevdb import classify
from pdevdb.classify import prediction
from pdevdb.store import Database

GUN, CLERK = ("She", "fired", "the gun again ."), ("He", "fired", "the clerk again .")


@pytest.fixture
def predict(fire, run, rows_of):
    run("classify", "train", "--model", "lexical")

    def tag(name, content, *options):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return rows_of("classify", "predict", name, *options)

    return tag


def table(separator, lead=""):
    return "".join(lead + separator.join(row) + "\n" for row in (GUN, CLERK, GUN))


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("new.tsv", "lemma\tleft\tnode\tright\n" + table("\t", "fire\t"), ()),
        ("new.csv", "\ufeffMy lines\r\n\r\nLemma;Left;Node;Right\r\n" + table(";", "Fire.v;"), ()),
        ("new.csv", '"corpus","bnc"\nReference,Left,KWIC,Right\n' + table(",", "A1,</s><s> "), ("--lemma", "fire")),
        ("new.csv", "left,word,right\n" + table(","), ("--column", "node=word")),
        ("fire.tsv", table("\t", "2\t"), ()),
        ("held-out.tsv", table("\t", "?\t"), ()),
        ("new.txt", table("\t"), ()),
        ("new.txt", table(" "), ()),
        ("new.txt.gz", gzip.compress(table(" ").encode()), ()),
        ("new.txt", table(" ").encode("utf-16"), ("--encoding", "utf-16")),
        ("new.csv", "kwic_id,text\n" + table(" ", "7,"), ()),
    ],
    ids=lambda value: value if str(value).startswith(("new", "fire", "held")) else "",
)
def test_each_form_of_input_gives_a_row_for_each_line_in_order(predict, name, content, options):
    rows = predict(name, content, *options)
    assert [(row["left"], row["node"], row["right"]) for row in rows] == [GUN, CLERK, GUN]
    assert [(row["lemma"], row["predicted_pattern"]) for row in rows] == [("fire", "1"), ("fire", "2"), ("fire", "1")]
    assert all(0.5 < row["confidence"] <= 1 and row["runner_up"] != row["predicted_pattern"] for row in rows)


def test_running_text_has_a_row_for_each_use_and_for_a_line_without_one(predict):
    rows = predict("a.txt", "Mr. Poe fires a rifle. Then he is firing the clerk.\n\nThe fire, at last, was out.\n")
    assert [(row["line"], row["left"], row["node"], row["predicted_pattern"]) for row in rows] == [
        (1, "Mr. Poe", "fires", "1"),
        (1, "Then he is", "firing", "2"),
        (3, "The fire, at last, was out.", "", None),
    ]


def test_conllu_gives_verbs_only_whatever_ids_come_before(predict):
    words = ["1-2 They've _ _ _ _ _ _", "1 They they PRON _ _ 3 nsubj", "2 've have AUX _ _ 3 aux", "2.1 x x _ _ _ _ _"]
    words += ["3 fired fire VERB _ _ 0 root", "4 fire fire NOUN _ _ 5 compound", "5 clerk clerk NOUN _ _ 3 obj"]
    [row] = predict("a.conllu", "".join(word.replace(" ", "\t") + "\t_\t_\n" for word in words))
    assert (row["left"], row["node"], row["right"], row["predicted_pattern"]) == ("They've", "fired", "fire clerk", "2")


@pytest.mark.slow
def test_a_lemma_that_was_not_learnt_keeps_its_row_and_is_counted(predict, run):
    rows = predict("a.csv", "lemma,left,node,right\nhire,He,fired,a gun\nfire,He,,a gun\nfire,He,fired,a gun\n")
    assert [row["predicted_pattern"] for row in rows] == [None, None, "1"]
    assert "2 without a verb that the classifier has learnt, 1 tagged" in run("classify", "predict", "a.csv").stderr


@pytest.mark.slow
def test_it_abstains_only_when_asked(run, rows_of, concordance, fire_rows):
    unclear = [("fire", str(n % 2 + 1), f"Then {n}", "fired", f"it {n}") for n in range(60)]
    run("load", concordance(fire_rows + unclear))
    run("classify", "train", "--model", "lexical")
    lines = concordance([GUN, ("Then we", "fired", "it")], "new.tsv", ("left", "node", "right"))
    assert all(row["predicted_pattern"] for row in rows_of("classify", "predict", lines))
    sure, unsure = rows_of("classify", "predict", lines, "--precision", 0.95)
    assert (sure["predicted_pattern"], unsure["predicted_pattern"]) == ("1", None)
    assert unsure["confidence"] < 0.8


@pytest.mark.slow
def test_percentages_are_in_natural_order(predict):
    rows = predict("a.txt", table(" ") + "They fired the clay pots .\nNo verb.\n", "--percent")
    assert [(row["pattern_id"], row["percent"], row["n_lines"]) for row in rows] == [
        ("1", 50, 2),
        ("2", 25, 1),
        ("10", 25, 1),
    ]


@pytest.mark.slow
def test_rows_come_before_the_file_is_read_to_its_end(predict, monkeypatch, run):
    monkeypatch.setattr(prediction, "_CHUNK", 10)
    Path("a.tsv").write_text("left\tnode\tright\n" + table("\t") * 40 + "too\tshort\n")
    with Database(Path("pdev.duckdb")) as db:
        assert [row.predicted_pattern for row in islice(classify.predict(db, [Path("a.tsv")]), 99)] == [
            "1",
            "2",
            "1",
        ] * 33
    assert "a.tsv, line 122" in run("classify", "predict", "a.tsv", code=1).stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"one,two\n1,2\n", "is not a KWIC table"),
        ("a.tsv", b"before\tword\tafter\nHe\tfired\tit\n", "--column node=Word"),
        ("a.txt", "He fired the café".encode("cp1252"), "--encoding"),
        ("a.txt.gz", b"He fired it", "not a whole gzip file"),
        ("a.txt", b"fired " * 20_000, "line 1: it is longer than 100,000 characters"),
        ("a.txt", b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_get_a_cause(predict, run, name, content, message):
    Path(name).write_bytes(content)
    assert message in run("classify", "predict", name, code=1).stderr


@pytest.mark.parametrize("with_entry", [False, True])
@pytest.mark.parametrize(("n_lines", "highest"), [(1, 2 / 3), (2, 3 / 4), (10, 11 / 12)])
def test_few_lines_of_one_pattern_promise_little(run, rows_of, concordance, fire_rows, with_entry, n_lines, highest):
    """Even the training lines themselves get no more than the rule of succession, (n + 1) / (n + 2)."""
    rows = [row for row in fire_rows if row[1] == "1"][:n_lines]
    entry = [("fire", str(n), f"[[Human]] fire [[{thing}]]") for n, thing in enumerate(("Weapon", "Human", "Pot"), 1)]
    run("load", concordance(rows), *[concordance(entry, "entry.tsv", ("lemma", "pattern", "definition"))] * with_entry)
    run("classify", "train", "--model", "lexical")
    tagged = rows_of("classify", "predict", "tagged.tsv")
    assert [row["confidence"] for row in tagged] == pytest.approx([highest] * n_lines, abs=0.002)
    assert not any(row["predicted_pattern"] for row in rows_of("classify", "predict", "tagged.tsv", "--precision", 0.9))


def test_a_verb_with_vowel_signs_is_found_in_running_text(run, rows_of, concordance):
    run("load", concordance([("बोना", "1", "किसान ने", "बोया", "गेहूँ")]), "--language", "hi")
    run("classify", "train", "--model", "lexical")
    Path("new.txt").write_text("उसने धान बोया था\n", encoding="utf-8")
    [row] = rows_of("classify", "predict", "new.txt")
    assert (row["lemma"], row["left"], row["node"], row["right"]) == ("बोना", "उसने धान", "बोया", "था")
