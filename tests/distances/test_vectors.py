import gzip
import os
import subprocess
import sys

import numpy as np
import pytest
from gensim.models.fasttext import FastText, save_facebook_model
from scipy.stats import spearmanr

from pdevdb import PdevdbError, Study
from pdevdb.analysis.distances.vector_file import read_vectors
from pdevdb.analysis.distances.vectors import training_texts
from pdevdb.common import resources
from pdevdb.facts import LoadOptions, load
from pdevdb.text.training import corpus, embeddings


def test_the_corpus_is_lemmatised_but_for_type_names():
    texts = ["[[Human Group 1]] has bought goods, with {bricks}.", "[[Goods]] fell"]
    assert corpus.sentences(texts, "en", corpus.lemmatiser("en")) == [
        ("human_group", "have", "buy", "good", "with", "brick"),
        ("goods", "fall"),
    ]


def test_other_languages():
    assert corpus.lemmatiser("it")("gatti") == "gatto"
    assert corpus.lemmatiser("hr")("knjigama") == "knjiga"
    assert corpus.lemmatiser("xx") is None


def test_vectors_trained_on_wordnet_carry_meaning(db, shared):
    load(db, [shared / "data/wordnet30"], LoadOptions())
    sentences = corpus.sentences(training_texts(db), "en", corpus.lemmatiser("en"))
    words = embeddings.vocabulary(sentences)
    a, b = np.random.default_rng(1).integers(len(words), size=(2, 20_000))
    cosines = []
    for seed in (1, 2):
        vectors = embeddings.ppmi(sentences, words, seed)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        cosines.append((vectors[a] * vectors[b]).sum(axis=1))
    assert np.median(cosines[0]) < 0.6
    assert spearmanr(*cosines).statistic >= 0.9
    vector = dict(zip(words, vectors, strict=True))
    assert vector["water"] @ vector["liquid"] > vector["water"] @ vector["law"]


@pytest.mark.slow
@pytest.mark.parametrize("embedding", ["ppmi", "word2vec"])
def test_every_process_gives_the_same_distances(tmp_path, embedding):
    def distances(hash_seed):
        def pdevdb(*arguments):
            command = [sys.executable, "-m", "pdevdb", *arguments, "--db", tmp_path / f"{hash_seed}.duckdb"]
            return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True)

        pdevdb("load", resources.SAMPLE / "patterns.tsv")
        return pdevdb("distances", "--embedding", embedding, "--format", "csv")

    first = distances("1")
    assert first == distances("2")
    assert len({line.split(",")[4] for line in first.splitlines()}) > 100


@pytest.mark.slow
def test_a_dictionary_too_small_to_train_on_still_gives_rivalry(run, tmp_path):
    rows = "".join(f"seal\t{n}\t[[Human]] seal [[Container]]\t\n" for n in range(1, 5))  # each token four times
    (tmp_path / "patterns.tsv").write_text(f"lemma\tpattern\tdefinition\timplicature\n{rows}")
    (tmp_path / "ratings.csv").write_text("lemma,kwic_id,pattern,annotator,score\nseal,1,1,A,7\nseal,1,2,A,5\n")
    summary = run("analyze", "patterns.tsv", "ratings.csv", "--scale", "1-7", "--no-report").stdout
    assert "too small to train" in " ".join(summary.split())
    assert run("sql", "SELECT rivalry FROM rivalry", "--format", "csv").stdout == "rivalry\n15.0\n"


@pytest.mark.parametrize(
    "content",
    [
        b"2 2\nhuman 1 2\nrule 3 4\n",
        b"human 1 2\nrule 3 4",
        b"4 2\ncaf\xc3 5 6\nhuman 1 2\nrule of law 7 8\nrule 3 4\n",
        b"\xef\xbb\xbf2 2\r\nhuman 1 2 \r\n\r\nrule 3 4 \r\n",
        b"Human\t9\t9\nhuman\t1\t2\nHUMAN\t8\t8\nRule\t3\t4\n",
    ],
)
def test_forms_of_a_vector_file(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    assert read_vectors(tmp_path / "vectors", {"human", "rule"}) == {"human": [1, 2], "rule": [3, 4]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"2 2\nhuman 1 2\nrule 3\n", "line 3: this vector has 1 numbers"),
        (b"human 1 2\nrule 3 nan\n", "line 2: the word is not followed by numbers"),
        (b"3 2\nhuman 1 2\nrule 3 4\n", "promises 3 vectors, but 2 follow"),
        (b"2 2\nhuman \x00\x00\x80\xbf\x00\x00\x80\xbf", "cut short"),
        ("human 1 2\nrule 3 4\n".encode("utf-16"), "UTF-16"),
        (b"2 2\rhuman 1 2\rrule 3 4\r", "end in CR alone"),
    ],
)
def test_faults_in_a_vector_file(tmp_path, content, message):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(PdevdbError, match=message):
        read_vectors(tmp_path / "vectors", {"human", "rule"})


def test_bad_vectors_leave_no_database(run, tmp_path):
    (tmp_path / "vectors.txt").write_text("cane 1 2\ngatto 3 4\n")
    assert "fewer than two" in run("analyze", resources.SAMPLE, "--vectors", "vectors.txt", code=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["vectors.txt"]


def test_binary_and_gzipped_vectors_give_what_gensim_saved(tmp_path):
    model = FastText([["human", "rule", "other"]] * 5, vector_size=4, min_count=1, bucket=10, workers=1)
    save_facebook_model(model, str(tmp_path / "fasttext.bin"))
    model.wv.save_word2vec_format(tmp_path / "word2vec.bin", binary=True)
    model.wv.save_word2vec_format(tmp_path / "text.vec")
    for path in list(tmp_path.iterdir()):
        packed, cut = tmp_path / f"{path.name}.gz", tmp_path / f"cut-{path.name}"
        packed.write_bytes(gzip.compress(path.read_bytes()))
        for each in (path, packed):
            found = read_vectors(each, {"human", "rule", "absent"})
            assert found == {word: pytest.approx(model.wv[word], abs=1e-6) for word in ("human", "rule")}
        for whole, suffix in ((path, ".bin"), (packed, ".gz")):
            cut.with_suffix(suffix).write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
            with pytest.raises(PdevdbError, match=r"cut short|line \d"):
                read_vectors(cut.with_suffix(suffix), {"human", "rule"})


def test_a_label_of_two_words_gets_their_mean_and_the_rest_are_counted(run, tmp_path):
    objects = ["Rule", "Rule Book", "Rule Breaker", "Human Group"]
    rows = "".join(f"bend\t{n}\t[[Human]] bend [[{label}]]\n" for n, label in enumerate(objects, 1))
    (tmp_path / "patterns.tsv").write_text(f"lemma\tpattern\tdefinition\n{rows}")
    (tmp_path / "vectors.txt").write_text("human 1 1\nrule 3 0\nbook 0 4\ngroup 9 9\nhuman_group 0 1\n")
    run("load", "patterns.tsv")
    assert "no vector for 1 of 5 semlabels: rule_breaker" in run("distances", "--vectors", "vectors.txt").stderr
    stored = Study(tmp_path / "pdev.duckdb").sql("FROM detail.semlabel_vector").set_index("label").vector
    assert stored["rule_book"] == pytest.approx([0.6, 0.8])
    assert stored["human_group"] == pytest.approx([0, 1])
