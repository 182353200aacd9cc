"""Files that change after they were loaded."""

import gzip
from pathlib import Path

import pytest

from pdevdb import facts
from pdevdb.facts.undo import undo
from pdevdb.store import Database

pytestmark = pytest.mark.slow

FIX = "lemma,kwic_id,pattern,annotator,score\nfile,1,1,Ann,3\n"


def without(text, word):
    return "".join(line for line in text.splitlines(keepends=True) if word not in line)


def swapped(patterns):
    return patterns.replace("file,2,", "file,x,").replace("file,3,", "file,2,").replace("file,x,", "file,3,")


def test_lost_rows_are_asked_about_and_then_dropped(desk):
    first = desk.facts()
    shorter = {"ratings.csv": without(desk.ratings, ",Bo,")}
    message = desk.refusal(shorter)
    assert "no longer has 9 ratings and 3 best-pattern choices" in message
    assert "--replace" in message and "--keep-dropped" in message

    assert desk.load(shorter, replace=True).removed == {"rating": 9, "best-pattern choice": 3, "annotator": 1}
    assert desk.column("SELECT annotator FROM annotator") == ["Ann"]
    assert desk.column("SELECT count(*) FROM history WHERE change = 'removed' AND table_name = 'rating'") == [9]
    undo(desk.db)
    assert desk.facts() == first

    assert not desk.load(shorter, keep_dropped=True).changed
    desk.load({"ratings.csv": shorter["ratings.csv"].replace("5,2,1,1", "4,2,1,1")}, replace=True)
    assert desk.scores("Bo") == {"1": "441", "2": "342", "3": "124"}


@pytest.mark.parametrize("name", ["Anna", "ANN"])
def test_a_renamed_annotator_is_still_one(desk, name):
    desk.load({"ratings.csv": desk.ratings.replace("Ann", name)}, replace=True)
    assert desk.column("SELECT annotator FROM annotator ORDER BY ALL") == [name, "Bo"]


def test_a_correction_outlives_other_changes_and_goes_with_its_own_file(desk):
    desk.load({"fix.csv": FIX}, replace=True)
    desk.write("patterns.csv", desk.patterns.replace("good order", "order"))
    desk.write("ratings.csv", desk.ratings.replace("1,2,4,u", "1,2,5,u"))
    assert desk.load(replace=True).updated == {"pattern": 1, "rating": 1}
    assert desk.scores("Ann")["1"] == "321"
    desk.load({"fix.csv": without(FIX, "Ann")}, replace=True)
    assert desk.scores("Ann")["1"] == "521"


def test_rows_that_another_file_gives_are_not_dropped(desk):
    desk.load({"ratings.csv": without(desk.ratings, ",Bo,"), "bo.csv": without(desk.ratings, ",Ann,")})
    desk.load({"copy.csv": desk.ratings})
    assert not desk.load({"bo.csv": without(desk.ratings, "FILED")}, replace=True).changed
    assert desk.column("SELECT count(*) FROM rating") == [18]


def test_emptied_cells_and_lines_go_but_not_for_a_fault(desk):
    typo = desk.ratings.replace("5,2,1,1", "5,9,1,1")
    assert not desk.load({"ratings.csv": typo}, replace=True, skip_invalid=True).changed
    ratings = without(desk.ratings, "nails").replace("5,2,1,1", "5,,1,")
    patterns = desk.patterns.replace("[[Human]] formally hands in [[Claim]]", "")
    desk.load({"ratings.csv": ratings, "patterns.csv": patterns}, replace=True)
    assert (desk.scores("Ann"), desk.tags("Ann")) == ({"1": "52", "2": "5", "3": "11"}, ["2:2"])
    assert desk.column("SELECT kwic_id FROM kwic ORDER BY ALL") == ["1", "2"]
    assert desk.column("SELECT pattern_id FROM pattern WHERE implicature IS NULL") == ["2"]


def test_every_kind_of_row_can_be_changed_and_lost(desk):
    first = desk.facts()
    tables = {
        "examples.csv": ("lemma,pattern,example", "file,1,She filed it.", "file,2,He filed it."),
        "types.csv": ("type,parent", "Claim,Document", "Claim,Speech Act"),
        "pairs.csv": ("lemma,pattern_a,pattern_b,annotator,mutual_entailment", "file,1,2,Cy,1", "file,1,3,Cy,0"),
        "features.csv": ("lemma,kwic_id,finite,note", "file,1,yes,plain", "file,9,no,odd"),
    }
    for version in (1, 2):
        desk.load({name: f"{rows[0]}\n{rows[version]}\n" for name, rows in tables.items()}, replace=True)
    assert desk.column("SELECT text FROM pattern_example") == ["He filed it."]
    assert desk.rows("SELECT kwic_id, value FROM extra_value") == [("9", "odd")]
    desk.load({name: f"{rows[0]}\n" for name, rows in tables.items()}, replace=True)
    assert desk.facts() == first


def test_a_judged_pattern_is_not_dropped_with_its_line(desk):
    assert "edit retire file 3" in desk.refusal({"patterns.csv": without(desk.patterns, "file,3")}, replace=True)


@pytest.mark.parametrize("name", ["patterns.csv", "renumbered.csv"])
def test_judgments_follow_a_renumbered_dictionary(desk, name):
    assert "conflict" in desk.refusal({name: swapped(desk.patterns)})
    desk.load({name: swapped(desk.patterns)}, replace=True)
    assert desk.scores("Ann") == {"1": "521", "2": "115", "3": "251"}
    assert desk.tags("Ann") == ["1:1", "2:3", "3:2"]
    assert desk.rows("FROM detail.needs_rating") == []

    # The ratings' file still has the old ids, until its headings are changed too.
    corrected = desk.ratings.replace("5,2,1,1", "5,3,1,1")
    desk.load({"ratings.csv": corrected}, replace=True)
    assert desk.scores("Ann") == {"1": "521", "2": "115", "3": "351"}
    renumbered = corrected.replace("Pattern 2,Pattern 3", "Pattern 3,Pattern 2")
    renumbered = (
        renumbered.replace(",2\n", ",x\n").replace(",3\n", ",2\n").replace(",x\n", ",3\n").replace('"1, 2"', '"1, 3"')
    )
    assert not desk.load({"ratings.csv": renumbered}).changed


def test_a_renumbering_that_is_not_plain_is_refused_with_its_edits(desk):
    closed_up = without(desk.patterns, "file,2").replace("file,3", "file,2")
    message = desk.refusal({"patterns.csv": closed_up}, replace=True)
    assert "edit retire file 2" in message and "3=2" in message
    reworded = swapped(desk.patterns).replace("rough", "coarse").replace("Artifact", "Artifact | Stuff")
    assert "edit renumber" in desk.refusal({"patterns.csv": reworded}, replace=True)


def test_lines_cannot_swap_their_ids_without_their_judgments(desk):
    lines = "lemma,kwic_id,text\nfile,2,She FILED the letters.\nfile,1,He FILED a complaint.\n"
    assert "judgments of another line" in desk.refusal({"kwics.csv": lines}, replace=True)
    desk.load({"ratings.csv": desk.ratings.replace("file,1", "file,4").replace("file,2", "file,1")}, replace=True)
    assert desk.scores("Ann")["1"] == "215"


def test_a_file_that_has_left_its_folder_is_named(desk):
    desk.load({"fix.csv": FIX}, replace=True)
    (desk.folder / "fix.csv").unlink()
    assert any("no longer has fix.csv" in note for note in desk.load().notes)


def test_a_file_for_each_annotator_under_one_name(empty_desk):
    sheet = "Scale: 1-5\nlemma,kwic_id,pattern,score\ngo,1,1,{}\n"
    empty_desk.load({"sheet.csv": sheet.format(1)}, annotator="Ann")
    empty_desk.load({"sheet.csv": sheet.format(2)}, annotator="Bo")
    assert empty_desk.rows("SELECT annotator, score FROM rating ORDER BY ALL") == [("Ann", 1), ("Bo", 2)]


def test_no_file_drops_what_format_1_loaded(tmp_path):
    frozen = Path(__file__).parents[1] / "formats/format-1-by-0.2.0.duckdb.gz"
    (tmp_path / "old.duckdb").write_bytes(gzip.decompress(frozen.read_bytes()))
    file = tmp_path / "again.csv"
    with Database(tmp_path / "old.duckdb") as db:
        n_ratings = db.value("SELECT count(*) FROM rating")
        assert db.value("SELECT count(*) FROM rating ANTI JOIN (FROM round WHERE is_latest) USING (lemma)") == 0
        for n_rows in (5, 1):
            db.execute(f"COPY (FROM rating ORDER BY ALL LIMIT {n_rows}) TO '{file}'")
            facts.load(db, [file], facts.LoadOptions(replace=True))
        assert db.value("SELECT count(*) FROM rating") == n_ratings
