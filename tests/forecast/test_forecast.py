import csv
import shutil

import pytest

from pdevdb.analysis.forecast import forecast
from pdevdb.common.errors import PdevdbError

HEADER = ("lemma", "pattern", "definition", "implicature")
ENTRY = [
    ("fire", 1, "[[Human]] fire [[Weapon]]", "[[Human]] shoots a bullet from [[Weapon]]"),
    ("fire", 2, "[[Human]] fire [[Weapon | Projectile]]", "[[Human]] shoots [[Projectile]] out of a gun"),
    ("fire", 10, "[[Engine]] fire [NO OBJ]", "[[Engine]] starts to run"),
]
NOTE = "SELECT note FROM result WHERE stage = 'forecast'"
FORECASTS = "SELECT lemma, pattern_a, pattern_b, predicted FROM predicted_rivalry ORDER BY ALL"


@pytest.mark.parametrize(("choice", "named"), [("none", "shared words"), (None, "all-MiniLM-L6-v2")])
def test_a_dictionary_alone_gets_the_shipped_model(db, load_table, request, choice, named):
    if not choice:
        request.getfixturevalue("encoder")
    load_table(HEADER, *ENTRY)
    top, *rest = forecast(db, encoder=choice).fetchall()
    assert top[:3] == ("fire", "1", "2")
    assert "close in meaning" in top[4] or "main uses" in top[4]
    assert {row[1:3] for row in rest} == {("1", "10"), ("2", "10")}
    assert all(words in db.value(NOTE) for words in ("shipped", "Erk", named))


def test_predictors_by_hand(db, load_table):
    load_table((*HEADER, "percent"), *((*row, percent) for row, percent in zip(ENTRY, (20, 80, 0), strict=True)))
    forecast(db, encoder="none")
    [pair] = db.records("FROM detail.forecast_predictor WHERE pattern_a = '2'")
    assert (pair["syntax"], pair["rank"], pair["attested"]) == pytest.approx((0, -1.0986 / 2, 0.5), abs=1e-4)
    assert db.value("SELECT syntax FROM detail.forecast_predictor WHERE pattern_b = '2'") == pytest.approx(2 / 3)


def test_without_the_extra_it_still_runs_and_says_so(db, load_table, monkeypatch):
    monkeypatch.setattr("pdevdb.text.encoder.encoder_installed", lambda: False)
    load_table(HEADER, *ENTRY)
    assert len(forecast(db).fetchall()) == 3
    assert "shared words" in db.value(NOTE)


def test_another_language_is_not_given_to_the_english_encoder(db, load_table):
    rows = [("aprire", n, "[[Umano]] aprire [[Porta]]", text) for n, text in ((1, "spalanca"), (2, "avvia"))]
    load_table(HEADER, *rows, language="it")
    assert len(forecast(db).fetchall()) == 1
    assert "shared words" in db.value(NOTE)


def test_every_pair_has_a_forecast_on_the_scale_even_with_gaps_in_the_dictionary(sample):
    with sample.writing():
        sample.execute("UPDATE pattern SET implicature = NULL WHERE pattern_id = '1'")
        sample.execute(
            "UPDATE pattern SET implicature = NULL, definition = NULL WHERE lemma = 'boil' OR pattern_id = '3'"
        )
    rows = forecast(sample, encoder="none").fetchall()
    assert sorted(row[:3] for row in rows) == sorted(sample.sql("FROM detail.pattern_pair").fetchall())
    assert all(3 <= predicted <= 21 and reasons for *_, predicted, reasons in rows)
    assert "fitted to this study's 7 rated lemmas" in sample.value(NOTE)


def test_a_lemmas_judgments_move_every_forecast_but_its_own(sample):
    forecast(sample, encoder="none")
    before = sample.sql(FORECASTS).fetchall()
    with sample.writing():
        sample.execute("UPDATE rating SET score = 8 - score WHERE lemma = 'launch'")
        sample.execute("DELETE FROM best_pattern WHERE lemma = 'launch'")
    assert not sample.sql(FORECASTS).fetchall()
    forecast(sample)
    for old, new in zip(before, sample.sql(FORECASTS).fetchall(), strict=True):
        assert (old == new) == (old[0] == "launch")


def test_an_encoder_that_cannot_be_had_names_the_way_round_it(db, load_table, tmp_path, encoder):
    load_table(HEADER, *ENTRY)
    with pytest.raises(PdevdbError, match=r"has no tokenizer\.json.*--encoder none"):
        forecast(db, encoder=str(tmp_path))


def test_the_shipped_weights_refuse_the_same_model_pooled_in_another_way(db, load_table, encoder, monkeypatch):
    load_table(HEADER, *ENTRY)
    monkeypatch.setattr(type(encoder), "identity", "other pooling")
    with pytest.raises(PdevdbError, match="no weights for the encoder"):
        forecast(db, model="shipped")
    assert not db.value("SELECT count(*) FROM predicted_rivalry")


def test_what_cannot_be_forecast_is_refused(db, load_table):
    load_table(HEADER, ENTRY[0])
    with pytest.raises(PdevdbError, match="an entry of two patterns"):
        forecast(db)
    load_table(HEADER, *ENTRY[1:])
    with pytest.raises(PdevdbError, match="no model 'best'"):
        forecast(db, model="best")
    with pytest.raises(PdevdbError, match="takes 3 rated lemmas"):
        forecast(db, model="fitted", encoder="none")


def test_the_command_keeps_rows_and_notes_apart_and_rivals_shows_the_forecasts(run, sample_file):
    shutil.copy(sample_file, "pdev.duckdb")
    result = run("forecast", "Launch", "--encoder", "none", "--format", "csv")
    assert {row["lemma"] for row in csv.DictReader(result.stdout.splitlines())} == {"launch"}
    assert "forecasts, not ratings" in result.stderr
    assert len(run("forecast").stdout.splitlines()) == 2 + 20
    assert "forecast" in run("rivals", "launch", "--format", "csv").stdout.splitlines()[0]
