"""A study over time: reloads, batches, conflicts, exclusion, status and limits."""

import json
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

from pdevdb import PdevdbError, facts
from pdevdb.facts.query import run_sql
from pdevdb.reading import limits

HEADER = "lemma,kwic_id,pattern,annotator,score\n"
FIRST = {"first.csv": "Scale: 1-7\n" + HEADER + "go,1,1,Ann,7\ngo,1,1,Bo,1\n"}


def test_the_same_file_changes_nothing_and_a_batch_adds(bench):
    bench.load(FIRST)
    facts = bench.facts()
    assert bench.load(FIRST).n_current == 1
    assert not bench.load({"copy.csv": FIRST["first.csv"]}).changed
    assert bench.facts() == facts
    assert bench.load({"second.csv": HEADER + "go,1,1,Ann,7\ngo,1,1,Cy,4\n"}).added == {"rating": 1, "annotator": 1}
    assert bench.load([bench.folder]).n_current == 3


@pytest.mark.slow
def test_a_changed_rating_is_a_conflict_until_replace(bench):
    bench.load(FIRST)
    changed = {"new.csv": HEADER + "go,1,1,Ann,7\ngo,1,1,Bo,2\ngo,2,1,Bo,3\n"}
    fault = bench.fault(changed)
    assert (fault.line, fault.cause) == (
        3,
        "the score for go, KWIC 1, pattern 1, annotator Bo is 2 here, but 1 in the study",
    )
    bench.load(changed, skip_invalid=True)
    assert bench.column("SELECT score FROM rating ORDER BY kwic_id, annotator") == [7, 1, 3]
    assert bench.load(changed, replace=True).updated == {"rating": 1}
    assert bench.column("SELECT score FROM rating ORDER BY kwic_id, annotator") == [7, 2, 3]
    assert not bench.load([bench.folder], replace=True).changed


def test_a_correction_stands_when_the_corrected_file_is_loaded_again(bench):
    scores = "SELECT score FROM rating ORDER BY kwic_id, annotator"
    bench.load(FIRST)
    bench.load({"fix.csv": HEADER + "go,1,1,Bo,2\n"}, replace=True)
    assert "corrections" in bench.load([bench.folder]).notes[0]
    bench.write("more.csv", HEADER + "go,2,1,Bo,3\n")
    assert [bench.load([bench.folder]).n_current for _ in range(2)] == [2, 3]
    assert not bench.load(FIRST, replace=True).changed
    assert bench.column(scores) == [7, 2, 3]
    bench.load({"first.csv": FIRST["first.csv"].replace("Ann,7", "Ann,6")}, replace=True)
    assert bench.column(scores) == [6, 2, 3]


@pytest.mark.slow
def test_a_file_that_is_changed_back_is_a_conflict(bench):
    bench.load(FIRST)
    bench.load({"first.csv": FIRST["first.csv"].replace("Bo,1", "Bo,2")}, replace=True)
    assert bench.fault(FIRST).line == 4


def test_rows_deleted_since_stay_deleted(bench):
    bench.load(FIRST)
    run_sql(bench.db, "DELETE FROM rating WHERE annotator = 'Bo'", write=True)
    bench.load({"first.csv": FIRST["first.csv"] + "go,1,1,Cy,4\n"})
    assert bench.column("SELECT annotator FROM rating ORDER BY ALL") == ["Ann", "Cy"]


@pytest.mark.slow
def test_order_and_the_number_of_commands_do_not_matter(new_bench):
    files = FIRST | {
        "p.csv": "lemma,pattern,definition\ngo,1,[[Human]] go [NO OBJ]\n",
        "k.csv": "lemma,kwic_id,text,finite\ngo,1,We GO,yes\n",
    }
    together = new_bench()
    together.load(files)
    for names in permutations(files):
        bench = new_bench()
        for name in names:
            bench.load({name: files[name]})
        assert bench.facts() == together.facts()


def test_a_folder_may_hold_other_things_but_no_data_is_passed_over_silently(bench):
    others = {"README.md": "a,b", "LICENSE": "", "study-report.html": "", ".DS_Store": "", "~$open.xlsx": ""}
    bench.paths(FIRST | others | {"notes.txt": "Call Ann.\n", "old.zip": ""})
    assert [note.split(":")[0][-7:] for note in bench.load([bench.folder]).notes] == ["tes.txt", "old.zip"]
    for name in ("strange.csv", "strange.txt"):
        bench.write(f"in/{name}", "who\twhat\nAnn\t3\n")
    assert [fault.file[-11:] for fault in bench.faults([bench.folder])] == ["strange.csv", "strange.txt"]


def test_an_annotator_is_excluded_and_brought_back(bench):
    bench.load(FIRST)
    assert facts.set_excluded(bench.db, ["bo"], excluded=True) == ["Bo"]
    bench.load({"copy.csv": FIRST["first.csv"]})
    assert bench.rows("SELECT n_ratings, appropriateness FROM appropriateness") == [(1, 21)]
    assert facts.set_excluded(bench.db, ["Bo"], excluded=False) == []
    assert bench.column("SELECT n_ratings FROM appropriateness") == [2]
    with pytest.raises(PdevdbError, match="It has: Ann and Bo"):
        facts.set_excluded(bench.db, ["Cy"], excluded=True)


def test_an_exported_exclusion_holds_whenever_it_is_loaded(bench):
    bench.load(FIRST)
    bench.load({"annotator.csv": "annotator,excluded\nAnn,false\nBo,true\n"})
    assert bench.column("SELECT annotator FROM annotator WHERE excluded") == ["Bo"]


def test_a_verb_called_license_is_not_a_licence(bench):
    bench.paths({"license.tsv": "1\twe\tlicense\tit\n", "notice/notice.txt": "1 [[Human]] notice [[Event]]\n"})
    bench.load([bench.folder])
    assert bench.column("SELECT lemma FROM lemma ORDER BY ALL") == ["license", "notice"]


@pytest.mark.slow
def test_commands(run, tmp_path):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_text(FIRST["first.csv"] + "go,2,1,Ann,3\ngo,2,1,Bo,3\n")
    bad.write_text(HEADER + "go,3,1,Ann,8\ngo,3,1,Bo,2\n")
    assert "0 faults" in run("check", good).stderr
    [finding] = json.loads(run("check", bad, "--scale", "1-7", "--format", "json", code=1).stdout)[:1]
    assert (finding["severity"], finding["line"], finding["column"]) == ("fault", 2, "score")
    assert "bad.csv, line 2, column score" in run("load", good, bad, code=1).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.csv", "good.csv"]

    assert "Left out: " in run("load", good, bad, "--skip-invalid").stderr
    run("agreement")
    saved = (tmp_path / "pdev.duckdb").read_bytes()
    run("check", good, bad, code=1)
    assert (tmp_path / "pdev.duckdb").read_bytes() == saved

    def states():
        rows = json.loads(run("status", "--format", "json").stdout)
        return {
            Path(row["name"]).name: row["state"]
            for row in rows
            if row["item"] in ("file", "annotator") or row["name"] == "agreement"
        }

    assert states() == {"good.csv": "current", "bad.csv": "current", "agreement": "current"}
    run("exclude", "Bo")
    good.write_text("edited")
    bad.unlink()
    assert states() == {
        "good.csv": "changed since",
        "bad.csv": "moved or deleted",
        "Bo": "excluded",
        "agreement": "stale",
    }
    assert "nobody" in run("include", "Bo").stderr


def test_a_load_with_nothing_to_do_stays_light_and_read_only(run, tmp_path):
    (tmp_path / "first.csv").write_text(FIRST["first.csv"])
    run("load", "first.csv")
    script = """
import sys, pathlib, pdevdb.facts, pdevdb.store
with pdevdb.store.Database(pathlib.Path("pdev.duckdb")) as db:
    db.writing = None
    outcome = pdevdb.facts.load(db, ["first.csv"])
print(outcome.n_current, *{"numpy", "pandas", "pdevdb.facts.intake"} & sys.modules.keys())
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1\n"


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ({"scale": "5"}, "lowest and highest"),
        ({"encoding": "hex"}, "no encoding"),
        ({"kind": "grades"}, "one of: "),
        ({"columns": ["Grade=score"]}, "ours=theirs"),
        ({"language": "Klingon"}, "language code"),
    ],
)
def test_a_mistyped_option(bench, option, words):
    with pytest.raises(PdevdbError, match=words):
        bench.load(FIRST, **option)


def patterns(number):
    return "lemma,pattern,definition\n" + "".join(f"go,{n},[[Human]] go\n" for n in range(number))


PAST_A_LIMIT = {
    "32,767": "lemma,kwic_id,text\ngo,1," + "x" * (limits.MAX_CELL + 1),
    "1,000,000": "lemma,kwic_id,text\n" + "x" * 3_000_000,
    "an id": "lemma,kwic_id,text\ngo," + "1" * 201 + ",x",
    "1,000 columns": "lemma,kwic_id,text," + ",".join(map(str, range(1_000))),
    "limit is 500": patterns(501),
    "12": "lemma,pattern,definition\ngo,1,[[Human]] go " + "(" * 13 + "{x}" + ")" * 13,
}


@pytest.mark.parametrize("words", PAST_A_LIMIT)
def test_past_a_limit(bench, words):
    fault = bench.fault({"big.csv": PAST_A_LIMIT[words]})
    assert words in fault.cause + fault.remedy


def test_up_to_the_limits(bench):
    bench.load({"p.csv": patterns(500), "k.csv": "lemma,kwic_id,text\ngo,1," + "é" * limits.MAX_CELL})
    assert bench.rows("SELECT length(text), (SELECT count(*) FROM pattern) FROM kwic") == [(32_767, 500)]


def test_a_huge_file_is_refused_unread(bench):
    with (bench.folder / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "2 GB" in bench.fault([bench.folder / "huge.csv"]).cause
    (bench.folder / "huge.csv").unlink()


def test_thousands_of_like_faults_are_counted(bench):
    faults = bench.faults({"r.csv": HEADER + "".join(f"go,{n},1,A,9\n" for n in range(1_500))}, scale="1-5")
    assert (len(faults), faults[-1].cause) == (1_001, "500 more like those")


def test_a_file_of_malformed_rows_is_given_up(bench):
    faults = bench.check({"r.csv": HEADER + "go,1\n" * 1_000_000}, scale="1-5").faults
    assert (faults[-2].line, faults[-2].cause) == (50_002, "reading stopped here, after 50,000 malformed rows")
