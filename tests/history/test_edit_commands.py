"""Merging, splitting, adding, rewording, renumbering and retiring patterns."""

import json
import shutil

import pytest
import xlsxwriter

from pdevdb import PdevdbError, Study, facts
from pdevdb.api import diagnosis, edit
from pdevdb.api.history import undo
from pdevdb.facts.joining import joined_definition

ABOUT_PATTERNS = {
    "entailment.csv": "lemma,pattern_a,pattern_b,annotator,mutual_entailment\n"
    "file,1,2,Ann,1\nfile,1,3,Ann,0\nfile,2,3,Ann,0.5\n",
    "examples.csv": "lemma,pattern,example\nfile,2,She filed a suit.\nfile,3,He filed the key.\n",
}
NEEDS = "SELECT pattern_id, reason FROM detail.needs_rating ORDER BY ALL"
PAIRS = "SELECT pattern_a, pattern_b, mutual_entailment FROM entailment ORDER BY ALL"


@pytest.mark.slow
def test_a_merge_carries_the_higher_rating_over_until_it_is_rated(desk):
    desk.load(ABOUT_PATTERNS)
    edit.merge(desk.db, "file", "2", "1", why="Both are paperwork")
    assert (desk.scores("Ann"), desk.scores("Bo")) == ({"2": "551", "3": "115"}, {"2": "442", "3": "124"})
    assert desk.tags("Bo") == ["1:2", "2:2", "3:unclassified"]
    assert desk.rows(PAIRS) == [("2", "3", 0.5)]
    assert desk.column("SELECT label FROM slot_label WHERE pattern_id = '2' AND slot = 'object'") == [
        "claim",
        "document",
    ]
    assert desk.rows(NEEDS) == [("2", "merged")]
    assert desk.scores("Ann", "detail.round_rating") == {"1": "521", "2": "251", "3": "115"}

    # A sheet with the old ids comes late, and then one annotator rates the merged pattern.
    desk.load({"late.csv": "lemma,kwic_id,annotator,Pattern 1,Pattern 2,Pattern 3,best\nfile,1,Cy,4,2,1,1\n"})
    assert (desk.scores("Cy"), desk.tags("Cy")) == ({"2": "4", "3": "1"}, ["1:2"])
    desk.load({"again.csv": "lemma,kwic_id,annotator,pattern,score\nfile,1,Ann,2,3\n"})
    assert desk.scores("Ann")["2"] == "351"
    carried = "SELECT DISTINCT kwic_id FROM detail.carried_judgment WHERE annotator = 'Ann' AND score > 0 ORDER BY ALL"
    assert desk.column(carried) == ["2", "3"]

    # No file overrules the edit, and a correction in an old one finds its place.
    desk.write("patterns.csv", desk.patterns.replace("rough", "coarse"))
    desk.write("ratings.csv", desk.ratings.replace("4,3,1,1", "2,3,1,1"))
    desk.load(replace=True)
    assert desk.column("SELECT pattern_id FROM pattern ORDER BY ALL") == ["2", "3"]
    assert desk.scores("Bo")["2"] == "342"


@pytest.mark.slow
def test_facts_follow_their_patterns_through_every_edit(desk):
    desk.load(ABOUT_PATTERNS)
    first = desk.facts()
    edit.keep(desk.db, "file", "2", "1", why="Lawyers need it")
    edit.pin(desk.db, "file", "2", "2")
    edit.renumber(desk.db, "file", {"1": "10", "2": "1"})
    assert desk.rows(PAIRS) == [("1", "10", 1), ("1", "3", 0.5), ("3", "10", 0)]
    assert desk.rows("FROM detail.kept_apart") == [("file", "1", "10", "Lawyers need it")]
    assert desk.rows(NEEDS) == []

    edit.split(desk.db, "file", "1", "2", lines=["2"], implicature="[[Human]] complains")
    edit.add(desk.db, "file", "4", definition="phrasal [[Human]] file [NO OBJ] [out]", lines=["3", "1"])
    edit.retire(desk.db, "file", "3")
    assert (desk.tags("Ann"), desk.tags("Bo")) == (["1:10", "2:2"], ["1:10", "2:10", "2:2", "3:4"])
    assert desk.rows("SELECT kwic_id, pattern_id FROM adjudication") == [("1", "4")]
    assert desk.rows("SELECT pattern_id, kwic_id FROM detail.pinned_example") == [("2", "2")]
    assert desk.rows("SELECT pattern_id, text FROM pattern_example") == [("1", "She filed a suit.")]
    assert desk.column("SELECT pattern_id FROM pattern WHERE flag = 'phrasal'") == ["4"]
    assert desk.rows(NEEDS) == [("2", "new"), ("4", "new"), (None, "retired")]
    id_map = "SELECT old_id, new_id FROM detail.pattern_map WHERE is_first ORDER BY ALL"
    assert desk.rows(id_map) == [("1", "10"), ("10", "10"), ("2", "1"), ("3", None), ("4", "4")]

    for _ in range(6):
        undo(desk.db)
    assert desk.facts() == first


@pytest.mark.slow
def test_the_id_map_has_a_row_for_each_meaning_of_an_id(desk):
    edit.reword(desk.db, "file", "3", implicature="grinds")
    edit.retire(desk.db, "file", "3")
    assert "stood for another pattern" in edit.add(desk.db, "file", "3", implicature="marches").notes[0]
    edit.merge(desk.db, "file", "1", "3")
    edit.reword(desk.db, "file", "1", implicature="hands in")
    rows = desk.rows("SELECT old_id, new_id, is_first FROM detail.pattern_map ORDER BY old_id, before_revision")
    assert rows == [("1", "1", True), ("2", "2", True), ("3", None, True), ("3", "1", False)]


def test_bad_input_changes_nothing(desk):
    db, first = desk.db, desk.facts()
    table = desk.write("edits.csv", "action,lemma,patterns\nmerge,file,1 2\nretire,file,2\n")
    attempts = {
        "no pattern '9'. It has 1 .*, 2 .*, 3 ": lambda: edit.merge(db, "file", "1", "9"),
        "only one pattern": lambda: edit.merge(db, "file", "1", "1"),
        "Did you mean file": lambda: edit.retire(db, "fiile", "1"),
        "3 is in use": lambda: edit.renumber(db, "file", ["2=3"]),
        "9 is in use": lambda: edit.renumber(db, "file", ["2=9", "3=9"]),
        "two new ids": lambda: edit.renumber(db, "file", ["2=8", "2=9"]),
        "OLD=NEW": lambda: edit.renumber(db, "file", ["2", "3"]),
        "in use in file, as 2": lambda: edit.add(db, "file", "02", implicature="x"),
        "cannot be a pattern's id": lambda: edit.add(db, "file", "u", implicature="x"),
        "never closed": lambda: edit.reword(db, "file", "1", definition="[[Human file"),
        "--implicature": lambda: edit.reword(db, "file", "1"),
        "no KWIC '7'": lambda: edit.split(db, "file", "1", "4", lines=["7"]),
        "edits.csv, line 3: file has no pattern '2'": lambda: edit.apply(db, table),
        "no table of edits": lambda: edit.apply(db, desk.folder / "ratings.csv"),
    }
    for words, attempt in attempts.items():
        with pytest.raises(PdevdbError, match=words):
            attempt()
    assert desk.facts() == first


@pytest.mark.slow
def test_commands(loaded_folder, run, tmp_path):
    path = shutil.copy(loaded_folder / "study.duckdb", tmp_path / "pdev.duckdb")
    saved = path.read_bytes()
    preview = run("edit", "merge", "file", "1", "2", "--dry-run").stdout
    assert "6 ratings and 2 best-pattern choices went to 1" in preview
    assert "[[Document | Claim]]" in preview and "pattern 1 (merged)" in preview
    assert path.read_bytes() == saved

    (tmp_path / "edits.csv").write_text(
        "Action;Lemma;Patterns;Implicature;Why\nreword;file;3;grinds;Shorter\nrenumber;file;1=2, 2=1;;\n"
    )
    run("edit", "apply", "edits.csv")
    assert "smooths a surface with a rough tool" in run("show", "file").stdout
    run("export", "map.csv", "--table", "pattern_map")
    assert "file,1,2,renumbered" in (tmp_path / "map.csv").read_text()
    run("edit", "undo")
    revisions = json.loads(run("edit", "history", "file", "--format", "json").stdout)
    assert [(row["action"], row["undone_by"]) for row in revisions[1:]] == [("reword and renumber", 3), ("undo", None)]
    assert revisions[1]["why"] == "file: reworded 3: Shorter"
    assert Study(path).edit.history().revision.tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("[[Human]] go [[Route]]", "[[Animal]] go [NO OBJ]", "[[Human | Animal]] go ([[Route]])"),
        (
            "[[Human = Pilot]] go [to [[Place]]]",
            "[[Plane]] go [to [[Port]]]",
            "[[Human | Plane]] go [to [[Place | Port]]]",
        ),
        ("[[Human]] go [NO OBJ]", "phrasal [[Human]] go [NO OBJ] [off]", None),
    ],
)
def test_the_joined_definition_allows_what_either_did(one, other, joined):
    assert joined_definition("go", [one, other], "en") == joined


def test_merging_the_telephone_senses_of_call_gives_what_the_preview_promised(shared, empty_desk):
    db = empty_desk.db
    facts.load(db, [shared / "data/wssim2", shared / "data/wsbest"])
    before = empty_desk.facts()
    senses = empty_desk.column("SELECT pattern_id FROM pattern WHERE lemma = 'call.v' AND implicature LIKE '%phone%'")
    [preview] = diagnosis.merge(db, "call", senses).rows.to_dicts()
    edit.merge(db, "call", *senses)
    diagnosis.diagnose(db, "call")
    agreement = db.value("SELECT agreement FROM diagnosis WHERE lemma = 'call.v'")
    assert agreement == pytest.approx(preview["agreement_after"])
    assert agreement == pytest.approx(0.6799, abs=5e-5)
    undo(db)
    assert empty_desk.facts() == before


def test_r_s_empty_cells_in_a_table_of_edits_are_no_wording(desk):
    table = "action,lemma,patterns,definition,implicature,lines,why\nreword,file,3,[[Human]] file [[Tool]],NA,NA,NA\n"
    edit.apply(desk.db, desk.write("edits.csv", table))
    assert desk.rows("SELECT definition, implicature FROM pattern WHERE pattern_id = '3'") == [
        ("[[Human]] file [[Tool]]", "[[Human]] smooths a surface with a rough tool")
    ]
    assert desk.column("SELECT why FROM revision WHERE action = 'reword'") == [None]


def test_a_number_cell_in_a_table_of_edits_is_refused_if_it_may_have_lost_a_zero(desk):
    def retire(cell):
        with xlsxwriter.Workbook(desk.folder / "edits.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["action", "lemma", "patterns"])
            sheet.write_row(1, 0, ["retire", "file", cell])
        edit.apply(desk.db, desk.folder / "edits.xlsx")

    edit.renumber(desk.db, "file", {"1": "1.1", "2": "1.10", "3": "1.2"})
    with pytest.raises(PdevdbError, match=r"line 2: .* the number 1\.1, which may stand for pattern 1\.10 of file"):
        retire(1.1)
    retire(1.2)
    retire("1.1")
    assert desk.column("SELECT pattern_id FROM pattern") == ["1.10"]
