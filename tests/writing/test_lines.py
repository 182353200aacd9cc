"""`lines`, `sketch`, `draft` and `suggest` on made-up lines. What is expected follows from English grammar."""

import random
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdevdb.classify.constructions import FramedLine, construction_name
from pdevdb.classify.drafts import draft
from pdevdb.classify.new_patterns import MAY_BE_CHANCE, split_groups, uncovered_groups
from pdevdb.notation import parse_definition
from pdevdb.text.frames import Filler, frame
from pdevdb.text.semantic_types import Ontology

PEOPLE = ["She", "The captain", "He", "The soldier", "We", "The woman"]
ROWS = [
    *(("1", who, f"the {what} .") for who, what in zip(PEOPLE, ["gun", "rifle", "cannon"] * 2, strict=True)),
    *(("1", who, "at the car .") for who in PEOPLE[:5]),
    *(("2", who, "the clerk and the cook .") for who in PEOPLE[:3]),
    ("2.f", "The storm", "the imagination ."),
    *(("u", who, "up the engine .") for who in PEOPLE[:4]),
    ("", "Zoe", "a pot ."),
]


def load(run, rows=ROWS):
    lines = [f"fire\t{n}\t{tag}\t{left}\tfired\t{right}\n" for n, (tag, left, right) in enumerate(rows, 1)]
    Path("fire.tsv").write_text("lemma\tkwic_id\tpattern\tleft\tnode\tright\n" + "".join(lines))
    run("load", "fire.tsv")


def test_lines_are_aligned_filtered_and_sorted(run, rows_of, no_parser):
    load(run)
    page = run("lines", "fire").stdout.splitlines()
    assert len(page) == 20 and len({line.index("fired") for line in page}) == 1

    def ids(*options):
        return [int(row["kwic_id"]) for row in rows_of("lines", "fire", *options)]

    assert ids("--untagged") == [20]
    assert ids("--pattern", "u", "--sort", "left") == [17, 18, 16, 19]  # captain, he, she, soldier
    assert ids("--pattern", "1", "--pattern", "2", "--sort", "right", "--top", 7) == [7, 8, 9, 10, 11, 3, 6]
    assert ids("--pattern", "x") == []
    assert "It has 1, 2" in run("lines", "fire", "--pattern", "9", code=1).stderr


def test_next_gives_untagged_lines(run, rows_of):
    load(run, [("1" if n < 4 else "", left, right) for n, (_, left, right) in enumerate(ROWS)])
    chosen = rows_of("lines", "fire", "--next", 5, "--encoder", "none")
    assert len({row["kwic_id"] for row in chosen}) == 5 and not any(row["pattern_id"] for row in chosen)


def test_groups_and_a_sketch_need_no_tags(run, rows_of, shared_parser):
    load(run, [("", left, right) for _, left, right in ROWS])
    grouped = run("lines", "fire", "--group")
    headings = [line for line in grouped.stdout.splitlines() if line.startswith("verb")]
    assert headings == ["verb + object (11 lines)", "verb + at ... (5 lines)", "verb + up + object (4 lines)"]
    assert "not patterns" in grouped.stderr
    assert {"pattern_id": None, "relation": "pp_at", "n_lines": 5, "collocates": "car (5)"} in rows_of("sketch", "fire")


def test_a_line_with_two_objects_is_one_line_in_the_sketch(run, rows_of, shared_parser):
    load(run)
    row = {"pattern_id": "2", "relation": "object", "n_lines": 4, "collocates": "clerk (3), cook (3), imagination (1)"}
    assert row in rows_of("sketch", "fire")


def test_a_draft_stays_out_of_the_entry_until_it_is_taken(run, rows_of, shared_parser):
    load(run, [row for row in ROWS if "car" not in row[2]])
    first, second = rows_of("draft", "fire")
    assert (first["draft"], first["status"]) == ("[[Human]] fire [[Weapon]]", "draft")
    assert "object in 6 of 6: cannon 2, gun 2, rifle 2" in first["evidence"]
    assert (second["draft"], second["n_lines"]) == ("[[Human]] fire [[Human]]", 3)
    definitions = ("sql", "SELECT list(definition ORDER BY pattern_id) AS all FROM pattern")
    assert rows_of(*definitions) == [{"all": [None, None]}]
    run("edit", "reword", "fire", "2", "--definition", "[[Boss]] fire [[Human]]")
    assert [row["status"] for row in rows_of("draft", "fire", "--take")] == ["taken", "draft"]
    assert rows_of(*definitions) == [{"all": ["[[Human]] fire [[Weapon]]", "[[Boss]] fire [[Human]]"]}]


def test_suggested_commands_work_when_followed(run, rows_of, shared_parser):
    load(run)
    added, split = rows_of("suggest", "fire")
    assert (added["action"], added["kwic_ids"]) == ("add", ["16", "17", "18", "19"])
    assert MAY_BE_CHANCE not in added["reason"]
    assert (split["pattern_id"], split["draft"]) == ("1", "[[Human]] fire [NO OBJ] [at {car}]")
    for row in (added, split):
        run(*shlex.split(row["command"])[1:])
    assert [len(rows_of("lines", "fire", "--pattern", pattern)) for pattern in "134"] == [6, 4, 5]
    assert "suggests nothing" in run("suggest", "fire").stderr


@pytest.mark.parametrize(
    ("text", "construction"),
    [
        ("She *said that it was late.", "verb + that-clause"),
        ("He *asked why they had left.", "verb + wh-clause"),
        ('"It is late," she *said.', "verb + quote"),
        ("They *told him to leave.", "verb + object + to-infinitive"),
        ("She *made him laugh.", "verb + object + infinitive"),
        ("That *made her happy.", "verb + object + adjective"),
        ("He *kept asking for it.", "verb + -ing"),
        ("She *gave him a book.", "verb + indirect object + object"),
        ("I liked the book she *wrote.", "verb + object"),
        ("The door was *opened.", "verb + object"),
        ("In May, he *died.", "verb alone"),
    ],
)
def test_constructions(parser, text, construction):
    (tree,) = parser.parse([text.replace("*", "")])
    verb = tree.token_at(text.index("*"), text.index("*") + 1)
    assert construction_name(FramedLine("", frame(tree, verb)).parts) == construction


def with_objects(*words):
    return [FramedLine(str(n), [Filler("object", "", word, "noun")]) for n, word in enumerate(words)]


def test_a_studys_ontology_gives_the_types():
    ontology = Ontology({"thing": None, "person": "thing", "artefact": "thing", "kiln": "artefact"})
    assert draft("fire", with_objects("gun", "car", "box"), ontology).definition == "[[Person]] fire [[Artefact]]"
    assert draft("fire", with_objects("kiln"), ontology).definition == "[[Person]] fire [[Kiln]]"
    assert draft("fire", with_objects("zeal", "zest"), ontology).definition == "[[Person]] fire [[Thing]]"


WORDS = st.sampled_from(["gun", "man", "it", "up", "the", "that", "]]", "fire", "", "x2"])
KINDS = st.sampled_from(["noun", "name", "pronoun", ""])
FILLERS = st.one_of(
    st.builds(Filler, st.sampled_from(["subject", "object", "indirect_object"]), st.just(""), WORDS, KINDS),
    st.builds(Filler, st.just("adverbial"), st.sampled_from(["up", "out of", "with", "["]), WORDS, KINDS),
    st.builds(Filler, st.just("clause"), st.sampled_from(["that", "wh", "quote", "to inf", "inf", "ing"])),
    st.builds(Filler, st.just("complement"), st.sampled_from(["adj", "n"])),
    st.builds(Filler, st.just("particle"), st.sampled_from(["up", "on", "away"])),
)


@pytest.mark.slow
@given(st.lists(st.lists(FILLERS, max_size=6), min_size=1, max_size=3), st.sampled_from(["fire.v", "put_up_with"]))
def test_any_draft_parses(frames, lemma):
    definition = draft(lemma, [FramedLine("", fillers) for fillers in frames * 3], Ontology({})).definition
    assert parse_definition(definition, lemma, "en").slots[0].name == "subject"


def test_lines_that_are_uncovered_at_random_are_seldom_called_more_than_chance():
    rng = random.Random(1)
    nouns = ["gun", "rifle", "clerk", "pot", "car", "question", "idea", "house"]
    studies = [with_objects(*rng.choices(nouns, k=60)) for _ in range(100)]
    groups = [group for lines in studies for group in uncovered_groups(lines[:10], lines[10:], Ontology({}))]
    assert sum(MAY_BE_CHANCE not in group.reason for group in groups) <= 5


def test_an_optional_object_is_no_reason_to_split():
    lines = with_objects(*["gun"] * 6) + [FramedLine("", [])] * 6
    assert len(split_groups(lines, set())) == 1
    assert split_groups(lines, {("object", "")}) == []
