import json
import shutil
from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score
from statsmodels.formula.api import ols

from pdevdb.analysis.forecast import compare, forecast, shipped
from pdevdb.analysis.forecast.model import fit
from pdevdb.analysis.forecast.pairs import Pairs
from pdevdb.api.forecast import compare_models
from pdevdb.common.errors import PdevdbError
from pdevdb.facts import LoadOptions, load
from pdevdb.store import Database

pytestmark = pytest.mark.slow


@pytest.fixture
def compared(sample, monkeypatch):
    """The sample, compared as on an installation without the extras."""
    monkeypatch.setattr("pdevdb.text.encoder.encoder_installed", lambda: False)
    compare(sample)
    return sample


def scores(db, model, measure):
    return dict(
        db.sql("SELECT lemma, score FROM detail.model_score WHERE model = ? AND measure = ?", model, measure).fetchall()
    )


def test_scores_and_intervals_match_other_libraries(compared):
    pairs = compared.sql("FROM rival_pair NATURAL JOIN pattern_distance WHERE method = 'ontology'").df()
    entries = [(lemma, rows) for lemma, rows in pairs.groupby("lemma") if len(rows) > 2]
    spearman = {
        lemma: stats.spearmanr(-rows.distance.round(9), rows.mean_rivalry).statistic
        if rows.distance.nunique() > 1
        else 0
        for lemma, rows in entries
    }
    precision = {
        lemma: average_precision_score(rows.competing, -rows.distance.round(9))
        for lemma, rows in entries
        if rows.competing.any()
    }
    assert scores(compared, "ontology distance", "mean_rivalry") == pytest.approx(spearman)
    assert scores(compared, "ontology distance", "competing") == pytest.approx(precision)

    [row] = compared.records("FROM model_comparison WHERE model = 'ontology distance' AND measure = 'mean_rivalry'")
    baseline = scores(compared, "frequency", "mean_rivalry")
    lead = stats.ttest_rel(list(spearman.values()), [baseline[lemma] for lemma in spearman]).confidence_interval()
    assert (row["gain_low"], row["gain_high"]) == pytest.approx(lead, abs=1e-3)
    assert row["low"] == pytest.approx(
        stats.ttest_1samp(list(spearman.values()), 0).confidence_interval().low, abs=1e-3
    )


def test_the_papers_models_are_scored_on_lemmas_left_out(compared):
    pairs = compared.sql("FROM analysis WHERE method = 'refined'").df()
    for model, formula in (("base", "distance + entailment"), ("lemma", "distance + entailment + lemma")):
        for lemma, score in scores(compared, f"{model} model", "mean_rivalry").items():
            slopes = ols(f"rivalry ~ {formula}", pairs[pairs.lemma != lemma]).fit().params[["distance", "entailment"]]
            own = pairs[pairs.lemma == lemma].groupby(["pattern_a", "pattern_b"]).mean(numeric_only=True)
            assert score == pytest.approx(stats.spearmanr((own[slopes.index] @ slopes).round(8), own.rivalry).statistic)


def test_what_cannot_run_is_named_with_its_remedy(compared):
    notes = " ".join(compare_models(compared).notes)
    assert "The implicature distance is left out. The encoder is not installed" in notes
    assert "lies between lemmas" in notes


def test_a_study_without_ratings_is_refused(db):
    with pytest.raises(PdevdbError, match="nothing to compare"):
        compare(db)


def test_ratings_of_one_lemma_without_a_dictionary_give_what_they_can(db, load_table):
    rows = [("go", 1, pattern, "A", pattern) for pattern in (1, 2, 3)]
    load_table(("lemma", "kwic_id", "pattern", "annotator", "score"), *rows, scale="1-7")
    assert not compare(db).fetchall()
    assert "The forecast is left out" in " ".join(compare_models(db).notes)


@pytest.fixture(scope="module")
def wssim_file(shared, tmp_path_factory):
    path = tmp_path_factory.mktemp("wssim") / "wssim.duckdb"
    with Database(path, create=True) as db:
        load(db, [shared / "data/wssim2", shared / "data/wordnet30"], LoadOptions())
    return path


def test_without_an_encoder_the_recipe_gives_the_shipped_weights(wssim_file, tmp_path):
    with Database(shutil.copy(wssim_file, tmp_path / "wssim.duckdb")) as db:
        made = shipped.recipe(db, ["none"])
    stored = json.loads(shipped.FILE.read_text(encoding="utf-8"))
    assert made["lemmas"] == stored["lemmas"]
    assert made["models"]["none"]["weights"] == pytest.approx(stored["models"]["none"]["weights"], abs=0.01)


# Every synset's gloss would be encoded, so only the rated senses stay, with one sense of each hypernym and hyponym.
DISTANT_SENSES = """
    DELETE FROM wordnet_sense WHERE lemma NOT IN (SELECT lemma FROM rating) AND rowid NOT IN (
        WITH link AS (SELECT lemma, synset, unnest(string_split(hypernyms, ' ')) AS hypernym FROM wordnet_sense),
        relative AS (
            SELECT hypernym FROM link SEMI JOIN rating USING (lemma)
            UNION
            SELECT synset FROM link WHERE hypernym IN (SELECT synset FROM wordnet_sense SEMI JOIN rating USING (lemma))
        )
        SELECT min(rowid) FROM wordnet_sense WHERE synset IN (FROM relative) GROUP BY synset
    )
"""


def test_on_real_ratings_the_forecast_beats_frequency_and_is_like_the_shipped_one(wssim_file, encoder, tmp_path):
    with Database(shutil.copy(wssim_file, tmp_path / "wssim.duckdb")) as db:
        with db.writing():
            db.execute(DISTANT_SENSES)
            for table in ("pattern", "pattern_example", "slot", "slot_label"):
                db.execute(f"DELETE FROM {table} WHERE lemma NOT IN (SELECT lemma FROM rating)")
        forecast(db)
        pairs = Pairs.read(db)
        terms = pairs.terms[pairs.rated]
        refitted, stored = (model.predict(terms) for model in (fit(pairs), shipped.shipped_model(encoder.identity)))
        assert stats.pearsonr(refitted, stored).statistic > 0.95  # not 1, since some terms need all of WordNet

        verbs = compare(db).filter("lemmas = 'verbs'").df().set_index(["model", "measure"])
        assert verbs.score["forecast", "mean_rivalry"] >= 0.5
        assert (verbs.gain["forecast"] > 0).sum() == 3
        assert "forecast, shipped" not in verbs.index


def test_an_empty_comparison_says_why(compared):
    with compared.writing():
        compared.execute("UPDATE rating SET score = 7")
    assert not compare(compared).fetchall()
    assert "Nothing could be scored" in compare_models(compared).notes[-1]


SHARES = "SELECT share FROM detail.lemma_variance ORDER BY response"


def test_the_share_between_lemmas_by_hand(db, load_table):
    # Appropriateness is three times the score, so rivalry is 3 and 9 in go, and 15 and 21 in run.
    cells = [("go", 1, 1), ("go", 2, 3), ("run", 1, 5), ("run", 2, 7)]
    rows = [(lemma, kwic, pattern, "A", score) for lemma, kwic, score in cells for pattern in (1, 2)]
    load_table(("lemma", "kwic_id", "pattern", "annotator", "score"), *rows, scale="1-7")
    compare(db)
    # Over KWICs it is Kelley's epsilon squared: (144 - 18) / 180. Over the two pairs, (72 - 9) / 72.
    assert [share for (share,) in db.sql(SHARES).fetchall()] == pytest.approx([0.875, 0.7])


def test_random_ratings_put_no_variance_between_lemmas(db, load_table):
    cells = list(product(range(150), range(4), range(1, 5)))
    scores = np.random.default_rng(0).integers(1, 8, len(cells))
    rows = [
        (f"v{lemma}", kwic, pattern, "A", score) for (lemma, kwic, pattern), score in zip(cells, scores, strict=True)
    ]
    load_table(("lemma", "kwic_id", "pattern", "annotator", "score"), *rows, scale="1-7")
    compare(db)
    assert max(db.sql(SHARES).fetchall()) < (0.1,)
