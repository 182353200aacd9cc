"""`group` on small dictionaries, all made up."""

import csv
from itertools import permutations

import numpy as np
import pytest

from pdevdb import Study
from pdevdb.api.grouping import group
from pdevdb.common.errors import PdevdbError

HEADER = "lemma;pattern;definition;implicature"
FIRE = [
    "fire;1;[[Human]] fire [[Weapon]];[[Human]] shoots a bullet out of [[Weapon]]",
    "fire;2;[[Human]] fire [[Weapon | Projectile]];[[Human]] shoots a bullet out of a gun",
    "fire;3;[[Institution]] fire [[Employee]];[[Institution]] ends the contract with [[Employee]]",
    "fire;10;[[Kiln]] fire [[Pot]];[[Kiln]] bakes clay until hard",
]
OTHERS = [
    "jell;1;[[Stuff]] jell [NO OBJ];become jelly",
    "jell;2;[[Human]] jell [[Liquid]];make into jelly",
    "shut;1;[[Human]] shut [[Door]];[[Human]] moves [[Door]] so that it covers the opening",
    "shut;2;[[Door]] shut [NO OBJ];[[Door]] moves so that it covers the opening",
    "give;1;[[Human]] give [NO OBJ] {up};[[Human]] stops trying to win",
    "give;2;[[Human]] give [NO OBJ] {in};[[Human]] stops trying to win",
    "walk;1;[[Human]] walk [NO OBJ];[[Human]] goes on foot",
]
PROBABILITIES = "SELECT pattern_a || '-' || pattern_b, probability FROM merge_candidate"


def edits(answer):
    return [row[:3] for row in answer.rows.fetchall()]


@pytest.mark.parametrize("choice", ["none", None])
def test_a_pattern_dictionary_gets_groups_and_keeps_its_alternations_and_phrases(db, load_text, request, choice):
    if not choice:
        request.getfixturevalue("encoder")
    load_text([HEADER, *FIRE, *OTHERS])
    answer = group(db, encoder=choice, threshold=0.4)
    assert edits(answer) == [("merge", "fire", "1 2"), ("keep", "jell", "1 2"), ("keep", "shut", "1 2")]
    assert "close in meaning" in answer.rows.fetchall()[0][-1]
    assert db.value("SELECT list(lemma ORDER BY lemma) FROM merge_candidate WHERE alternation") == ["jell", "shut"]
    groups = "SELECT lemma, list(group_id ORDER BY natural_key(pattern_id)) FROM pattern_group GROUP BY lemma"
    assert dict(db.sql(groups).fetchall()) == {
        "fire": [1, 1, 2, 3],
        **{lemma: [1, 1] for lemma in ("jell", "shut", "give")},
        "walk": [1],
    }


@pytest.mark.slow
def test_the_threshold_is_remembered_and_a_pair_left_alone_is_never_joined(db, load_text):
    load_text([HEADER, *FIRE])
    assert edits(group(db, encoder="none", threshold=0.001)) == [("merge", "fire", "1 2 3 10")]
    with db.writing():
        db.execute("INSERT INTO detail.kept_apart VALUES ('fire', '1', '2', 'two objects')")
    answer = group(db)
    assert edits(answer)
    assert not any({"1", "2"} <= set(patterns.split()) for *_, patterns in edits(answer))
    assert "suggests no merge" in " ".join(group(db, threshold=1).notes)


def test_entries_are_ranked_by_lines_and_then_by_percentages(db, load_text):
    shares = {"aim": (90, 10), "bid": (30, 70), "cut": ("", ""), "dig": ("", "")}
    entries = [f"{lemma};{n};;do the same thing;{shares[lemma][n - 1]}" for lemma in shares for n in (1, 2)]
    tags = [f"dig;{kwic};A;{1 if kwic < 2 else 2}" for kwic in range(5)]
    load_text([f"{HEADER};percent", *entries], ["lemma;kwic_id;annotator;best", *tags])
    rows = group(db, encoder="none").rows.project("lemma, patterns, lines_settled, percent_settled").fetchall()
    assert rows == [
        ("dig", "2 1", 2, 40),
        ("bid", "2 1", None, 30),
        ("aim", "1 2", None, 10),
        ("cut", "1 2", None, None),
    ]


@pytest.mark.slow
def test_ratings_and_confusions_move_the_probability(db, load_text):
    load_text([HEADER, *FIRE])
    group(db, encoder="none")
    before = dict(db.sql(PROBABILITIES).fetchall())
    # Both always agree on 1 and 2. Of the eight other lines, they agree on four and split on four.
    choices = ["1 1", "2 2"] * 4 + ["3 3", "10 10", "3 10", "10 3"] * 2
    tags = [
        f"fire;{n};{who};{tag}" for n, two in enumerate(choices) for who, tag in zip("AB", two.split(), strict=True)
    ]
    load_text(["lemma;kwic_id;annotator;best", *tags])
    group(db)
    confusability = "SELECT pattern_a || '-' || pattern_b, confusability, n_lines FROM detail.pair_confusability"
    assert {("1-2", 0, 4), ("3-10", 1, 4)} <= set(db.sql(confusability).fetchall())
    tagged = dict(db.sql(PROBABILITIES).fetchall())
    assert tagged["3-10"] > before["3-10"] and tagged["1-2"] < before["1-2"]

    fitting = [choice.split() if choice[:2] in ("1 ", "2 ") else ["3", "10"] for choice in choices]
    scores = [
        f"fire;{n};{pattern};{who};{7 if pattern in fits else 1}"
        for n, fits in enumerate(fitting)
        for pattern in ("1", "2", "3", "10")
        for who in "AB"
    ]
    load_text(["lemma;kwic_id;pattern;annotator;score", *scores], scale="1-7")
    [*_, why] = group(db, threshold=0.6).rows.filter("patterns = '3 10'").fetchall()[0]
    assert "more rivalry in the ratings" in why
    # However coarse the groups, patterns that never fit the same line are not merged.
    assert edits(group(db, threshold=0.001)) == [("merge", "fire", "3 10")]


@pytest.mark.slow
def test_the_worklist_has_no_merge_that_the_diagnosis_advises_against(db, load_text):
    rival = "7" * 12 + "1" * 8
    fits = {
        # 1 shares one line with the rivals 2 and 3, so the model's own contrast of ratings does not hold.
        "part": ["1" * 11 + "7" * 9, rival, rival],
        "agreed": [rival, rival],
        "trio": ["", "", ""],  # It is only tagged: 2 and 3 are always confused, and 1 and 2 seldom.
        # 1 is unrated, and so may join either of two that do not compete.
        "bridge": ["", rival, "1" * 11 + "7" * 9],
    }
    patterns = [f"{lemma};{n + 1};;do the same thing" for lemma in fits for n in range(len(fits[lemma]))]
    patterns += ["stray;1;;none of these things", "stray;2;;none of the above"]
    scores = [
        f"{lemma};{line};{pattern};{who};{score}"
        for lemma, columns in fits.items()
        for pattern, column in enumerate(columns, 1)
        for line, score in enumerate(column)
        for who in "AB"
    ]
    tags = [f"{lemma};{n};{who};{1 + n % 2}" for lemma in ("agreed", "stray") for n in range(12) for who in "AB"]
    tags += [f"part;{n};{who};{1 if n > 11 else best}" for n in range(20) for who, best in ("A2", "B3")]
    choices = ["23"] * 12 + ["11"] * 20 + ["12"] * 3
    tags += [f"trio;{n};{who};{two[place]}" for n, two in enumerate(choices) for place, who in enumerate("AB")]
    files = [HEADER, *patterns], ["lemma;kwic_id;pattern;annotator;score", *scores]
    load_text(*files, ["lemma;kwic_id;annotator;best", *tags], scale="1-7")
    answer = group(db, encoder="none", threshold=1e-9)
    assert db.value("SELECT count(DISTINCT (lemma, merged_into)) FROM pattern_group") == 5
    assert sorted(edits(answer)) == [("merge", "bridge", "1 2"), ("merge", "part", "2 3"), ("merge", "trio", "2 3")]
    assert "leaves out merges in agreed, bridge, part, stray and trio" in " ".join(answer.notes)
    assert [row[3] for row in group(db, "part", show="groups").rows.fetchall()] == ["1", "2", "2"]


def test_a_pair_of_which_nothing_is_known_has_no_probability(db, load_text):
    load_text([HEADER, *FIRE[:2]], ["lemma;kwic_id;annotator;best", "go;1;A;1", "go;2;A;2"])
    answer = group(db, encoder="none", threshold=0.001)
    assert edits(answer) == [("merge", "fire", "1 2")]
    assert db.value("SELECT probability FROM merge_candidate WHERE lemma = 'go'") is None
    assert "Nothing is known of 1 pair" in " ".join(answer.notes)


def test_tags_alone_are_enough(db, load_text):
    load_text(["lemma;kwic_id;annotator;best", "go;1;A;1", "go;1;B;1", "go;2;A;2", "go;2;B;2"])
    assert not edits(group(db, encoder="none"))
    assert 0 < db.value("SELECT probability FROM merge_candidate") < 0.15


def test_tagging_accuracy_stands_beside_that_of_every_random_grouping(db, load_text):
    objects = {"1": "the gun", "2": "the gun", "3": "the clerk", "10": "the vase"}
    lines = [f"fire;{pattern};On day {n} of {len(objects) * n + i} they;fired;{words}"
             for n in range(6) for i, (pattern, words) in enumerate(objects.items())]  # fmt: skip
    load_text([HEADER, *FIRE], ["lemma;pattern;left;node;right", *lines])
    answer = group(db, encoder="none", threshold=0.4)
    assert edits(answer) == [("merge", "fire", "1 2")]
    guesses = db.sql("""
        SELECT pattern_id, predicted_pattern FROM detail.held_out_prediction JOIN best_pattern USING (lemma, kwic_id)
    """).fetchall()

    def accuracy(labels):
        group_of = dict(zip(objects, labels, strict=True))
        return np.mean([group_of[tag] == group_of[guess] for tag, guess in guesses])

    expected = accuracy("abcd"), accuracy("aabc"), np.mean([accuracy(labels) for labels in permutations("aabc")])
    assert group(db, show="accuracy").rows.fetchall()[0][3:] == pytest.approx(expected)
    assert "random groups of the same sizes" in " ".join(answer.notes)


def test_other_vectors_never_meet_the_shipped_weights(db, load_text, encoder, monkeypatch):
    load_text([HEADER, *FIRE])
    monkeypatch.setattr(type(encoder), "identity", "other pooling")
    assert "No weights are fitted to the encoder" in " ".join(group(db).notes)
    with_other = dict(db.sql(PROBABILITIES).fetchall())
    group(db, encoder="none")
    assert dict(db.sql(PROBABILITIES).fetchall()) == with_other


def test_bad_requests_are_refused(db, load_text):
    load_text([HEADER, FIRE[0]])
    with pytest.raises(PdevdbError, match="no entry has two patterns"):
        group(db)
    load_text([HEADER, FIRE[1]])
    for options in ({"threshold": 0}, {"threshold": 50}, {"threshold": float("nan")}, {"out": "a.doc"}, {"show": "x"}):
        with pytest.raises(PdevdbError):
            group(db, **options)
    assert not db.value("SELECT count(*) FROM merge_candidate")


@pytest.mark.slow
def test_the_command_saves_the_worklist_and_the_report_shows_it(run, tmp_path):
    entry = [HEADER, *FIRE, "sum;a b;;=1+1 <b>adds up", "sum;c;;=1+1 <b>adds up"]
    (tmp_path / "patterns.tsv").write_text("\n".join(entry).replace(";", "\t"), encoding="utf-8")
    run("load", "patterns.tsv")
    assert "merge  1 2" in run("group", "Fire", "--encoder", "none", "--threshold", "0.4").stdout
    assert "pdevdb edit apply work.csv" in run("group", "--out", "work.csv").stderr
    assert "already exists" in run("group", "--out", "work.csv", code=1).stderr
    with (tmp_path / "work.csv").open(encoding="utf-8") as file:
        saved = {row["lemma"]: row for row in csv.DictReader(file)}
    assert saved["sum"]["patterns"] == '"a b" c'
    assert saved["sum"]["meanings"].startswith("'=")
    assert list(Study().group().lemma) == list(saved)

    run("report", "--out", "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Entries to open first" in page and "&lt;b&gt;adds up" in page

    run("edit", "apply", "work.csv")
    assert list(Study().sql("SELECT pattern_id FROM pattern ORDER BY ALL").pattern_id) == ["1", "10", "3", "a b"]
