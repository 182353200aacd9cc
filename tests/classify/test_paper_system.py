"""The paper's system from end to end, on made-up sentences."""

from pathlib import Path

import duckdb
import pytest

from pdevdb.text.parser import MODEL_VARIABLE

TAGGED = [("1", who, "gun") for who in ("Ann", "Bob", "Cy", "Di")] + [
    ("2", who, "clerk") for who in ("Ed", "Flo", "Guy")
]


def conllu(name, clauses):
    """Sentences of a subject, a verb and an object, with no space before the stop."""
    words = "1 {0} {0} PROPN _ _ 2 nsubj _ _|2 {1}d {1} VERB _ _ 0 root _ _|3 {2} {2} NOUN _ _ 2 obj _ SpaceAfter=No|"
    sentence = (words + "4 . . PUNCT _ _ 2 punct _ _||").replace(" ", "\t").replace("|", "\n")
    Path(name).write_text("".join(sentence.format(*clause) for clause in clauses))
    return name


@pytest.fixture
def study(run, concordance, monkeypatch):
    """Tagged lines whose parses are in the corpus, so that no parser is needed."""
    monkeypatch.setenv(MODEL_VARIABLE, "no_such_model")
    run("load", concordance([("fire", tag, who, "fired", f"{what} .") for tag, who, what in TAGGED]))
    background = [("Hal", verb, what) for verb in ("raise", "use") for what in ("gun", "rifle")]
    conllu("corpus.conllu", [(who, "fire", what) for _, who, what in TAGGED] + background)


def test_a_corpus_fills_the_tables_and_a_second_replaces_it(study, rows_of):
    for _ in range(2):
        # 7 subjects and 2 objects of fire, and 1 and 2 of raise and of use, each from both ends.
        assert rows_of("classify", "corpus", "corpus.conllu") == [{"n_texts": 11, "n_words": 14, "n_triples": 30}]
    assert rows_of(
        "sql", "SELECT relation, frequency FROM detail.triple WHERE word = 'gun' AND collocate = 'fire'"
    ) == [{"relation": "object_of", "frequency": 4}]
    assert {row["neighbour"] for row in rows_of("sql", "FROM detail.thesaurus WHERE word = 'gun'")} == {
        "clerk",
        "rifle",
    }


def test_sketch(study, run, rows_of):
    run("classify", "corpus", "corpus.conllu")
    assert [tuple(row.values()) for row in rows_of("sketch", "fire", "--top", 2)] == [
        ("1", "object", 4, "gun (4)"),
        ("1", "subject", 4, "ann (1), bob (1)"),
        ("2", "object", 3, "clerk (3)"),
        ("2", "subject", 3, "ed (1), flo (1)"),
    ]


@pytest.mark.slow
def test_evaluate_and_predict(study, run, rows_of):
    run("classify", "corpus", "corpus.conllu")
    baseline, paper = rows_of("classify", "evaluate", "--model", "paper")[-2:]
    assert (baseline["micro_f1"], paper["model"], paper["micro_f1"]) == (0.5, "paper", 1)

    new = conllu("new.conllu", [("Ivy", "fire", "clerk"), ("Ivy", "fire", "rifle")])
    run("classify", "train", "--model", "paper")
    assert [row["predicted_pattern"] for row in rows_of("classify", "predict", new)] == ["2", None]
    run("classify", "train", "--model", "paper", "--minscore", 0.2)
    assert [row["predicted_pattern"] for row in rows_of("classify", "predict", new)] == ["2", "1"]
    assert "has no confidence" in run("classify", "predict", new, "--precision", 0.9, code=1).stderr


def test_tagged_conllu_is_enough_for_a_sketch(run, rows_of, monkeypatch):
    monkeypatch.setenv(MODEL_VARIABLE, "no_such_model")
    path = Path(conllu("tagged.conllu", [("Ann", "fire", "gun")]))
    path.write_text(path.read_text().replace("root\t_\t_", "root\t_\tPattern=7"))
    run("load", path)
    run("classify", "corpus", path)
    assert [tuple(row.values()) for row in rows_of("sketch", "fire")] == [
        ("7", "object", 1, "gun (1)"),
        ("7", "subject", 1, "ann (1)"),
    ]


def test_a_missing_parser_gets_the_command_that_installs_it(study, run):
    assert "python -m spacy download en_core_web_sm" in run("sketch", "fire", code=1).stderr


def test_raw_text_is_parsed_in_english_only(run, concordance):
    run("load", concordance([("dare", "1", "Lui", "dà", "il libro")]), "--language", "it")
    assert "English only" in run("sketch", "dare", code=1).stderr


def test_raw_text_is_parsed_with_passives_undone(parser, run, rows_of, concordance):
    run("load", concordance([("fire", "2", "The clerk was", "FIRED", "by the owner .")]))
    assert {(row["relation"], row["collocates"]) for row in rows_of("sketch", "fire")} == {
        ("subject", "owner (1)"),
        ("object", "clerk (1)"),
    }
    Path("corpus.txt").write_text("The old man loaded a gun.\n")
    run("classify", "corpus", "corpus.txt")
    assert [tuple(row.values()) for row in rows_of("sql", "FROM detail.triple WHERE word = 'man' ORDER BY ALL")] == [
        ("man", "modifier", "old", 1),
        ("man", "subject_of", "load", 1),
    ]


@pytest.mark.slow
def test_new_parses_of_the_tagged_lines_renew_the_evaluation(study, run, rows_of):
    run("classify", "corpus", "corpus.conllu")
    assert rows_of("classify", "evaluate", "--model", "paper")[-1]["micro_f1"] == 1
    with duckdb.connect("pdev.duckdb") as connection:
        connection.execute("UPDATE detail.line_parse SET relations = [], collocates = []")  # so nothing can vote
    assert rows_of("classify", "evaluate", "--model", "paper")[-1]["micro_f1"] == 0
