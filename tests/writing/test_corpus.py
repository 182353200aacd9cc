"""From a raw corpus to KWICs. The texts are made up."""

import gzip
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdevdb.reading import scanning
from pdevdb.reading.sampling import Hit, Shuffle, text_hits
from pdevdb.text.forms import Finder

KWICS = (
    "SELECT kwic_id, text, text[target_start + 1:target_end] AS node, reference FROM kwic ORDER BY text, target_start"
)
STORY = (
    "It rained for a week in the valley of the old mill. The farmers had sown barley in every one of the lower fields. "
    "Nobody thought of the floods that came in the spring of that year. Mr. Lee sows nothing at all before the frosts "
    "are over and the soil is warm. He says that a sower must wait for as long as the weather wants him to wait."
)


def load(run, *arguments, lemma="sow", code=0):
    return run("load", *arguments, "--as", "corpus", "--lemma", lemma, code=code)


def test_a_folder_of_text_gzip_and_conllu_without_repeats(run, rows_of, no_parser):
    Path("c/more").mkdir(parents=True)
    Path("c/a.txt").write_text("\ufeffSOW IT NOW\r\nIt rained. We sowed  oats. It grew.\r\nThe sow slept.\r\n", "utf-8")
    Path("c/more/b.txt.gz").write_bytes(gzip.compress(b"We sowed oats.\nSowing is fun, and we sow on"))
    words = "1 They they PRON _ _ _ _ _ _|2 sow sow VERB _ _ _ _ _ _||1 Sows sow NOUN _ _ _ _ _ _|"
    Path("c/d.conllu.gz").write_bytes(gzip.compress(words.replace(" ", "\t").replace("|", "\n").encode()))
    Path("c/table.csv").write_text("we,sow\n")
    said = load(run, "c").stderr
    assert [(row["text"], row["node"], row["reference"]) for row in rows_of("sql", KWICS)] == [
        ("SOW IT NOW", "SOW", "a.txt:1"),
        ("Sowing is fun, and we sow on", "Sowing", "b.txt.gz:2"),
        ("Sowing is fun, and we sow on", "sow", "b.txt.gz:2"),
        ("They sow", "sow", "d.conllu.gz:1"),
        ("We sowed oats.", "sowed", "a.txt:2"),
    ]
    assert "table.csv" in said and "spacy download" in said


@pytest.mark.slow
def test_a_larger_sample_keeps_the_smaller_one_and_another_lemma_keeps_both(run, rows_of, no_parser):
    lines = [f"In field {n} we sowed and reaped.\n" for n in range(300)]
    Path("a.txt").write_text("".join(lines))
    Path("b.txt").write_text("".join(lines[::-1] + lines[:1] * 500))
    load(run, "a.txt", "--sample", 5)
    five = rows_of("sql", KWICS)
    load(run, "a.txt", "--sample", 12)
    twelve = rows_of("sql", KWICS)
    assert (len(five), len(twelve)) == (5, 12) and all(row in twelve for row in five)
    load(run, "b.txt", "--sample", 12, "--db", "other.duckdb")
    assert [row["kwic_id"] for row in rows_of("sql", KWICS, "--db", "other.duckdb")] == [r["kwic_id"] for r in twelve]
    load(run, "a.txt", "--sample", 3, "--replace")
    load(run, "a.txt", "--sample", 4, lemma="reap")
    assert len(rows_of("sql", KWICS)) == 16
    load(run, "a.txt")
    assert len(rows_of("sql", KWICS)) == 304


def test_wrapped_text_gives_the_same_sentences(tmp_path):
    found = []
    for text in (STORY, textwrap.fill(STORY, 62)):
        (tmp_path / "a.txt").write_text(f"{text}\n\n")
        found.append(["".join(hit[:3]) for hit in text_hits(tmp_path / "a.txt", None, Finder("sow", "en"), 0)])
    assert found[0] == found[1] and [text[:11] for text in found[0]] == ["The farmers", "Mr. Lee sow"]


@given(
    st.lists(st.sampled_from(["go", "Went", "GONE", "ago", "good", "égo", "é" * 90, "\n", "a b " * 40]), max_size=60)
)
def test_blocks_lose_and_repeat_nothing(tmp_path_factory, words):
    text = " ".join(words)
    path = tmp_path_factory.getbasetemp() / "blocks.txt"
    path.write_text(text, "utf-8")
    matches = re.finditer(r"\b(go|Went|GONE)\b", text)
    expected = [(found[0], 1 + text.count("\n", 0, found.start())) for found in matches]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "_BLOCK", 97)
        assert [(hit.node, hit.line) for hit in text_hits(path, None, Finder("go", "en"), 0)] == expected


def test_a_small_pool_gives_the_same_order():
    hits = [Hit(str(n % 90), "sow", "", 0, n) for n in range(200)]
    whole = list(Shuffle(lambda: hits, None))
    assert len(whole) == 90 and list(Shuffle(lambda: hits, 4)) == whole


def test_the_parser_leaves_out_nouns_and_stray_particles(run, rows_of, shared_parser):
    Path("a.txt").write_text(
        "She answered quickly. We need good answers. They will answer the letter. I liked her first answer.\n"
        "He gave up. She gave the whole idea up. We gave bread to people up north.\n"
    )
    load(run, "a.txt", lemma="answer")
    load(run, "a.txt", lemma="give_up")
    assert [row["node"] for row in rows_of("sql", KWICS)] == ["gave up", "answered", "gave", "answer"]


def test_another_language_and_encoding(run, rows_of):
    Path("a.txt").write_text("Ieri parlò a lungo.\nIl parlamento tace.\n", "cp1252")
    assert "--encoding" in load(run, "a.txt", "--language", "it", lemma="parlare", code=1).stderr
    load(run, "a.txt", "--language", "it", "--encoding", "cp1252", lemma="parlare")
    assert [row["node"] for row in rows_of("sql", KWICS)] == ["parlò"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.txt --as corpus", "--lemma"),
        ("a.txt --sample 3", "--as corpus"),
        ("a.txt --as corpus --lemma sow --sample 0", "whole number"),
        ("a.txt --as corpus --lemma reap", "reaped"),
        ("cut.txt.gz --as corpus --lemma sow", "whole gzip"),
        ("wide.txt --as corpus --lemma sow", "utf-16"),
    ],
)
def test_bad_input_is_explained_and_makes_no_study(run, no_parser, arguments, words):
    Path("a.txt").write_text(STORY)
    Path("wide.txt").write_text(STORY, "utf-16")
    Path("cut.txt.gz").write_bytes(gzip.compress(STORY.encode())[:-20])
    assert words in run("load", *arguments.split(), code=1).stderr
    assert not Path("pdev.duckdb").exists()
