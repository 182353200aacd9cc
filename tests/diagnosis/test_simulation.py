"""Verdicts on made-up ratings from 1 to 7, whose truth is known. Arrays are lemma by KWIC by pattern by annotator."""

import numpy as np
import pytest

from pdevdb.analysis.diagnosis.planning import plans
from pdevdb.analysis.diagnosis.stages import refresh_diagnosis
from pdevdb.store import Database

GRIDS = ("full", "gaps", "high")
N_LEMMAS = 100


def noisy(truth, n_annotators, rng, slips=1.2, habits=0.4):
    """Ratings of the truth, with each annotator's habit for each pattern and a slip in each rating."""
    n_lemmas, _, n_patterns = truth.shape
    habit = rng.normal(0, habits, (n_lemmas, 1, n_patterns, n_annotators))
    slip = rng.normal(0, slips, (*truth.shape, n_annotators))
    return np.clip(np.round(truth[..., None] + habit + slip), 1, 7)


def distinct(n_lemmas, n_kwics, n_patterns, rng):
    """Each KWIC has one pattern that fits."""
    own = rng.integers(n_patterns, size=(n_lemmas, n_kwics, 1))
    return np.where(own == np.arange(n_patterns), 6.5, 2.5)


def overlapping(shares, n_kwics, rng):
    """Two patterns, which in each lemma both fit the given share of the KWICs."""
    truth = distinct(len(shares), n_kwics, 2, rng)
    truth[rng.random(truth.shape[:2]) < shares[:, None]] = 6.5
    return truth


def store(db, studies):
    """Store each array as lemmas such as `name 0`. NaN is a gap."""
    with db.writing():
        db.execute("UPDATE study SET scale_min = 1, scale_max = 7")
        for name, scores in studies.items():
            db.execute(
                """
                INSERT INTO pattern (lemma, pattern_id)
                SELECT concat($1, ' ', entry), sense FROM range($2) AS entries(entry), range($3) AS senses(sense)
                """,
                *(name, scores.shape[0], scores.shape[2]),
            )
            places = np.nonzero(~np.isnan(scores))
            columns = dict(zip(("entry", "line", "sense", "rater"), map(np.ascontiguousarray, places), strict=True))
            with db.registered("drawn", columns | {"score": scores[places]}):
                db.execute(
                    "INSERT INTO rating SELECT concat(?, ' ', entry), line, sense, rater, score FROM drawn", name
                )
        db.execute("""
            INSERT OR IGNORE INTO lemma (lemma) SELECT DISTINCT lemma FROM pattern;
            INSERT OR IGNORE INTO annotator (annotator) SELECT DISTINCT annotator FROM rating;
            INSERT OR IGNORE INTO kwic (lemma, kwic_id) SELECT DISTINCT lemma, kwic_id FROM rating
        """)


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    rng = np.random.default_rng(1)
    shape = (N_LEMMAS, 15, 3)
    same_for_every_kwic = np.broadcast_to([6.5, 2, 2], shape)
    kinds = {
        "random": rng.integers(1, 8, (*shape, 3)).astype(float),
        "distinct": noisy(distinct(*shape, rng), 3, rng),
        "blind": noisy(same_for_every_kwic, 3, rng),
        "duplicate": noisy(overlapping(np.full(N_LEMMAS, 0.95), 15, rng), 3, rng),
    }
    studies = {}
    for kind, scores in kinds.items():
        studies[f"{kind} full"] = scores
        studies[f"{kind} gaps"] = np.where(rng.random(scores.shape) < 0.2, np.nan, scores)
        studies[f"{kind} high"] = np.where(scores < 5, np.nan, scores)
    noise = rng.integers(1, 8, (*shape, 2)).astype(float)
    studies["random alone"] = noise[..., :1]
    studies["random overlap"] = noise.copy()
    studies["random overlap"][:, 2:8, :, 0] = studies["random overlap"][:, 8:, :, 1] = np.nan  # Both rate two KWICs.
    studies["blind single"] = rng.integers(5, 8, (N_LEMMAS, 15, 1, 3)).astype(float)
    with Database(tmp_path_factory.mktemp("simulated") / "study.duckdb", create=True) as db:
        store(db, studies)
        refresh_diagnosis(db)
        yield db


def share(db, verdict, kind):
    return db.value("SELECT count(*) FROM verdict WHERE verdict = ? AND prefix(lemma, ?)", verdict, kind) / N_LEMMAS


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("kind", ["random", "blind"])
def test_ratings_that_say_nothing_clear_no_lemma(simulated, kind, grid):
    assert share(simulated, "unproblematic", f"{kind} {grid}") < 0.05


@pytest.mark.parametrize("kind", ["random alone", "random overlap", "blind single"])
def test_ratings_that_nothing_confirms_clear_no_lemma(simulated, kind):
    assert share(simulated, "unproblematic", kind) < 0.05


def test_a_lone_rater_is_asked_for_two_more(simulated):
    asked = [plan for plan in plans(simulated) if plan.lemma.startswith("random alone") and plan.verdict == "not known"]
    assert {plan.more_annotators for plan in asked} == {2}


@pytest.mark.parametrize("grid", GRIDS)
def test_distinct_pairs_are_not_called_competing(simulated, grid):
    query = "SELECT count(*) FROM rival_pair WHERE competing AND prefix(lemma, ?)"
    assert simulated.value(query, f"distinct {grid}") / (3 * N_LEMMAS) < 0.05


def test_the_truth_is_still_found(simulated):
    assert share(simulated, "annotators disagree", "random full") > 0.9
    assert share(simulated, "annotators disagree", "random gaps") > 0.9
    assert share(simulated, "unproblematic", "distinct full") > 0.9
    assert share(simulated, "unproblematic", "distinct gaps") > 0.8
    assert share(simulated, "competing patterns", "duplicate full") > 0.9
    assert share(simulated, "not known", "distinct high") > 0.9


@pytest.mark.slow
def test_a_planned_sample_settles_about_as_often_as_it_says(db):
    rng = np.random.default_rng(1)
    scores = noisy(overlapping(rng.uniform(0.1, 0.9, 400), 300, rng), 9, rng)
    store(db, {"first": scores[:, :15, :, :3]})
    planned = plans(db)
    larger = np.full(scores.shape, np.nan)
    for plan in planned:
        sample = np.s_[int(plan.lemma.split()[1]), : 15 + plan.more_kwics, :, : 3 + plan.more_annotators]
        larger[sample] = scores[sample]
    store(db, {"larger": larger})
    refresh_diagnosis(db)
    settled = db.value("SELECT avg((certainty <> 'tentative')::INT) FROM verdict WHERE prefix(lemma, 'larger')")
    promised = np.mean([plan.chance for plan in planned])
    print(f"{len(planned)} plans promised {promised:.2f}, and {settled:.2f} were settled")
    assert len(planned) > 100
    assert settled == pytest.approx(promised, abs=0.1)
