"""Arguments as people give them to the Python API."""

import inspect
import io
import shutil

import pandas as pd
import pytest

from pdevdb import PdevdbError, Study


@pytest.fixture
def study(demo_file, tmp_path):
    return Study(shutil.copy(demo_file, tmp_path))


@pytest.mark.slow
def test_a_lone_name_is_not_taken_letter_by_letter(study, tmp_path):
    assert set(study.distances(methods="paper").method) == {"paper"}
    assert set(study.evaluate("lexical", seeds=1).model) == {"majority", "lexical"}
    assert study.sheet("A", folder=tmp_path, lemmas="scrap").lemmas[0] == 1
    assert study.report(tmp_path / "scrap.html", lemmas="scrap").exists()
    (tmp_path / "new.csv").write_text("lemma,kwic_id,pattern,annotator,Stars\nscrap,new,1,SimA,7\n")
    assert study.load(tmp_path / "new.csv", columns="score=Stars").added["rating"] == 1
    with pytest.raises(PdevdbError, match="no pattern '12'"):
        study.merge("scrap", "12")


def test_a_pattern_id_must_be_text(study):
    with pytest.raises(PdevdbError, match="not text"):
        study.rival_kwics("scrap", 1, 2)


def test_a_query_on_a_stale_result_says_why_it_is_empty(study):
    study.exclude("SimA")
    with pytest.warns(UserWarning, match="Stale.*diagnosis"):
        assert study.sql("FROM verdict").empty


def test_help_says_that_rows_are_a_data_frame(study):
    assert inspect.signature(study.rivals).return_annotation is pd.DataFrame


SAME_CALLS = [
    ("status", lambda study: study.status()),
    ("rivals scrap", lambda study: study.rivals("scrap")),
    ("rivals scrap 1 2", lambda study: study.rival_kwics("scrap", "1", "2")),
    ("show scrap", lambda study: study.patterns("scrap")),
    ("merge", lambda study: study.merge()),
    ("diagnose", lambda study: study.diagnose()),
    ("agreement --by annotator", lambda study: study.agreement(by="annotator")),
    ("consensus scrap", lambda study: study.consensus("scrap")),
    ("distances scrap", lambda study: study.distances("scrap")),
    ("regress", lambda study: study.regress()),
    ("forecast --encoder none", lambda study: study.forecast(encoder="none")),
    ("classify train --model lexical", lambda study: study.train("lexical")),
    ("lines scrap", lambda study: study.lines("scrap")),
    ("publish scrap", lambda study: study.publish("scrap")),
    ("edit history", lambda study: study.edit.history()),
]


@pytest.mark.slow
def test_study_and_the_commands_give_the_same_rows_and_notes(study, run):
    for command, method in SAME_CALLS:
        frame = method(study)
        printed = run(*command.split(), "--db", study.path, "--format", "csv")
        assert printed.stderr.strip() == "\n".join(frame.attrs["notes"]).strip(), command
        rows = pd.read_csv(io.StringIO(printed.stdout), dtype=str)
        assert (list(rows), len(rows)) == (list(frame), len(frame)), command
        for column in frame.select_dtypes("number"):
            expected = frame[column].astype(float).tolist()
            assert rows[column].astype(float).tolist() == pytest.approx(expected, nan_ok=True), command
        for column in frame.select_dtypes("str"):
            assert rows[column].fillna("").tolist() == frame[column].fillna("").tolist(), command
