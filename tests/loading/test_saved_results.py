"""Results that a user saves in the study's folder."""

import shutil

import pytest

from pdevdb.facts import LoadError
from pdevdb.facts.tables import REVISED_TABLES
from pdevdb.store import Database

MOVE = "ove it out of the folder"


@pytest.fixture
def demo(bench, demo_file):
    with Database(shutil.copy(demo_file, bench.folder / "demo.duckdb")) as bench.db:
        yield bench


def test_no_table_or_view_changes_the_study(demo):
    with demo.db.writing():
        demo.db.execute("INSERT INTO detail.automatic_feature SELECT lemma, 'new', true, 'none' FROM kwic LIMIT 1")
    before, folder = demo.facts(), demo.folder / "saved"
    folder.mkdir()
    for name in set(demo.column("SHOW TABLES")) - {*REVISED_TABLES, "slot", "slot_label"}:
        demo.db.sql(f'FROM "{name}" LIMIT 3').to_csv(str(folder / f"{name}.csv"))
    faults = demo.load([folder], skip_invalid=True).faults
    assert demo.facts() == before
    assert [fault for fault in faults if MOVE not in fault.remedy] == []


@pytest.mark.parametrize("command", ["rivals", "rivals scrap 1 2", "show scrap"])
def test_a_commands_rows_are_refused(bench, run, demo_file, command):
    rows = run(*command.split(), "--format", "csv", "--db", demo_file).stdout
    assert MOVE in bench.fault({"saved.csv": rows}).remedy


def test_predictions_are_data_only_if_the_user_says_so(bench):
    files = {"t.csv": "lemma,predicted_pattern,confidence,runner_up,left,node,right\ngo,1,0.9,2,We,go,on\n"}
    with pytest.raises(LoadError, match="--as concordance --column pattern=predicted_pattern"):
        bench.load(files)
    bench.load(files, kind="concordance")
    assert bench.column("SELECT text FROM kwic") == ["We go on"]
