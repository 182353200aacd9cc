"""Entries on their way to readers. All the data here is made up."""

import csv
import json
import re
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from pdevdb import PdevdbError, Study

PATTERNS = [
    ("sow", "1", "[[Human]] sow [[Seed]]", "[[Human]] puts [[Seed]] in the ground"),
    ("sow", "2", "idiom [[Human]] sow {doubt}", "[[Human]] makes people unsure"),
    ("sow", "10", "", "A pattern that nobody met"),
]
LINES = [
    ("1", "It rained. Then Mr. Hill SOWED the barley in the lower field. Nobody helped him."),
    ("1", "They SOWED the barley before the first frost."),
    ("1", "and SOWED"),
    ("1", "We SOW <g> the beans | peas in early spring."),
    ("1", "Long after all the others had gone home to their suppers and their beds, he still SOWED oats, row on row."),
    ("1.f", "The wind SOWED the barley all over the yard."),
    ("2", "The letter SOWED doubt among the members."),
    ("2", "SOW doubt, and the vote will be put off."),
    ("u", "She SOWED and sowed until the evening came."),
]
WORDING = "SELECT lemma, pattern_id, definition, implicature, flag, examples FROM entry ORDER BY ALL"


def write_table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])
    return path


@pytest.fixture(scope="module")
def sow_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sow")
    patterns = write_table(folder / "patterns.csv", "lemma pattern definition implicature", PATTERNS)
    rows = [("sow", number, "A", tag, text) for number, (tag, text) in enumerate(LINES, 1)]
    tags = write_table(folder / "tags.csv", "lemma kwic_id annotator best text", rows)
    Study(folder / "sow.duckdb").load(patterns, tags)
    return folder / "sow.duckdb"


@pytest.fixture
def study(sow_file, tmp_path):
    return Study(shutil.copy(sow_file, tmp_path / "pdev.duckdb"))


def rows_of(study, query):
    return study.sql(f"SELECT to_json(rows) AS row FROM ({query}) AS rows").row.tolist()


def test_shares_have_wilsons_intervals(study, tmp_path):
    rows = study.publish(out=tmp_path / "sow.txt")
    assert rows.pattern_id.tolist() == ["1", "2", "10"]
    assert rows.percent.tolist() == [75, 25, 0]  # of the 8 lines that have a pattern
    for row, count in zip(rows.itertuples(), (6, 2, 0), strict=True):
        low, high = proportion_confint(count, 8, method="wilson")
        assert (row.low, row.high) == pytest.approx((100 * low, 100 * high), abs=1e-3)


@pytest.mark.slow
def test_shares_are_not_counted_from_lines_that_may_have_been_picked(study, tmp_path):
    rows = [("sow", f"new{n}", f"On day {n} they SOWED the barley.") for n in range(40)]
    study.load(write_table(tmp_path / "more.csv", "lemma kwic_id text", rows))
    assert study.sql("SELECT count(percent) AS n FROM entry").n[0] == 0
    published = study.publish(out=tmp_path / "sow.txt")
    assert set(published.basis.dropna()) == {"estimated"}
    assert published.percent[0] > 75


def test_examples_are_short_whole_typical_and_no_exploitations(study):
    rows = study.publish("sow")
    assert rows[rows.pattern_id == "1"].text.tolist()[:2] == [
        "They sowed the barley before the first frost.",
        "Then Mr. Hill sowed the barley in the lower field.",
    ]
    assert "Sow doubt, and the vote will be put off." in rows.text.tolist()
    assert not {"3", "4", "6", "9"} & set(rows.kwic_id[:2])
    assert not {"6", "9"} & set(rows.kwic_id)


def test_a_pinned_line_comes_first(study, run):
    run("edit", "pin", "sow", "1", "3")
    first = study.publish("sow").iloc[0]
    assert (first.origin, first.text) == ("pinned", "and sowed")


def test_pinning_a_line_of_another_pattern_is_queried(study, run):
    assert "7 (tagged 2)" in run("edit", "pin", "sow", "1", "7", "2").output


def test_python_takes_a_list_where_the_command_takes_several(study):
    study.edit.pin("sow", "1", ["3", "4"])
    assert study.publish(["sow"]).kwic_id.tolist()[:2] == ["3", "4"]
    with pytest.raises(PdevdbError, match="Put it in quotes"):
        study.edit.pin("sow", "1", 3)


@pytest.mark.slow
def test_sentences_are_cut_from_tokenised_lines(study, tmp_path):
    sentences = {
        "Ask the NFU. Mr. Hill SOWED rye ( a little ) . He left .": "Mr. Hill sowed rye ( a little ) .",
        'He said " no rain . " We SOWED " early oats . " Then it came .': 'We sowed " early oats . "',
        "They SOWED Tom 's field , did n't they ? \" Yes , \" I said .": "They sowed Tom 's field , did n't they ?",
        "It was May . `` We SOWED it '' , she said . `` Good '' .": "`` We sowed it '' , she said .",
    }
    rows = [("sow", f"t{number}", text) for number, text in enumerate(sentences)]
    study.load(write_table(tmp_path / "more.csv", "lemma kwic_id text", rows))
    cut = study.sql("FROM detail.line_sentence WHERE kwic_id LIKE 't%' ORDER BY kwic_id")
    assert cut.text.tolist() == list(sentences.values())
    study.edit.pin("sow", "1", "t0", "t3")
    study.publish(out=tmp_path / "sow.html")
    page = (tmp_path / "sow.html").read_text(encoding="utf-8")
    assert "Mr. Hill <b>sowed</b> rye (a little)." in page and "“We <b>sowed</b> it”, she said." in page


@pytest.mark.slow
def test_the_text_loads_back_the_same(study, tmp_path):
    study.publish(out=tmp_path / "sow.txt")
    again = Study(tmp_path / "again.duckdb")
    again.load(tmp_path / "sow.txt")
    assert rows_of(again, WORDING) == rows_of(study, WORDING)
    assert again.publish(out=tmp_path / "again.txt").percent.tolist() == [75, 25, 0]


def test_wordnets_senses_load_back_the_same(shared, tmp_path):
    study, again = Study(tmp_path / "wordnet.duckdb"), Study(tmp_path / "again.duckdb")
    study.load(shared / "data/wordnet30")
    study.publish("call", "give up", "fire", out=tmp_path / "some.txt")
    again.load(tmp_path / "some.txt")
    assert len(rows_of(again, WORDING)) > 40
    assert set(rows_of(again, WORDING)) <= set(rows_of(study, WORDING))


texts = st.text(st.sampled_from("ab é,;\t\"'#:%[]{}=<>1"), min_size=1, max_size=12).map(str.strip).filter(bool)
ids = st.sampled_from(["1", "1.10", "2a", "other sense", "x%2:30:00::", "#4", "Id: 5"])


@pytest.mark.slow
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(ids, st.tuples(st.none() | texts, st.lists(texts, max_size=2, unique=True)), min_size=1))
def test_any_wording_loads_back_the_same(sow_file, tmp_path_factory, patterns):
    folder = tmp_path_factory.mktemp("wording")
    study, again = Study(shutil.copy(sow_file, folder)), Study(folder / "again.duckdb")
    statements = ["UPDATE study SET language = 'it'"]
    for pattern_id, (implicature, examples) in patterns.items():
        meaning = f"$${implicature}$$" if implicature else "NULL"
        statements.append(
            f"INSERT INTO pattern BY NAME SELECT 'dare.v' lemma, '{pattern_id}' pattern_id, {meaning} implicature"
        )
        statements += [
            f"INSERT INTO pattern_example VALUES ('dare.v', '{pattern_id}', $${text}$$)" for text in examples
        ]
    study.sql(";".join(statements), write=True)
    study.publish("dare", out=folder / "dare.txt")
    again.load(folder / "dare.txt")
    assert rows_of(again, WORDING) == rows_of(study, f"FROM ({WORDING}) WHERE lemma = 'dare.v'")
    assert again.sql("FROM study").language[0] == "it"


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Share: 140%", "is not a share"), ("goes on here", "has no label"), ("Implicature: again", "second implicature")],
)
def test_a_fault_in_labelled_text_names_its_line(run, tmp_path, line, cause):
    (tmp_path / "sow.txt").write_text(f"Lemma: sow\nId: 1\nImplicature: plant\n{line}\n")
    assert re.search(f"sow.txt, line 4: .*{cause}", run("load", "sow.txt", code=1).stderr)


def test_dmlex_marks_the_headword(study, tmp_path):
    study.publish(out=tmp_path / "sow.json")
    [entry] = json.loads((tmp_path / "sow.json").read_text(encoding="utf-8"))["entries"]
    assert [sense["id"] for sense in entry["senses"]] == ["sow/1", "sow/2", "sow/10"]
    assert entry["senses"][1]["labels"] == ["idiom"]
    assert entry["senses"][0]["examples"][0]["headwordMarkers"] == [{"startIndex": 5, "endIndex": 10}]


def test_dmlex_passes_its_schema(shared, demo_file, tmp_path):
    jsonschema = pytest.importorskip("jsonschema")
    Study(shutil.copy(demo_file, tmp_path)).publish(out=tmp_path / "demo.json")
    schema = json.loads((shared / "data/dmlex/dmlex_no-crosslingual.schema.json").read_text(encoding="utf-8"))
    published = json.loads((tmp_path / "demo.json").read_text(encoding="utf-8"))
    jsonschema.validate(published, schema)
    assert len(published["entries"]) == 259
    assert "made-up" in published["title"]


@pytest.mark.slow
def test_the_id_map_is_written_beside_the_entries(study, run, tmp_path):
    run("edit", "renumber", "sow", "10=3", "--why", "Close the gap")
    study.sql("INSERT INTO pattern (lemma, pattern_id) VALUES ('mow', '1')", write=True)
    run("edit", "renumber", "mow", "1=2")
    run("publish", "sow", "--out", "sow.html", "--id-map", "ids.csv")
    assert "mow" not in (tmp_path / "ids.csv").read_text()
    assert re.search(r"sow,.*10,3", (tmp_path / "ids.csv").read_text())


def test_bad_requests_write_nothing(study, tmp_path):
    (tmp_path / "kept.txt").write_text("mine")
    for lemmas, name, cause in [
        ((), "sow.pdf", "which format"),
        (("mow",), "a.txt", "no lemma"),
        ((), "kept.txt", "exists"),
    ]:
        with pytest.raises(PdevdbError, match=cause):
            study.publish(*lemmas, out=tmp_path / name, id_map=tmp_path / "ids.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kept.txt", "pdev.duckdb"]
    assert (tmp_path / "kept.txt").read_text() == "mine"
