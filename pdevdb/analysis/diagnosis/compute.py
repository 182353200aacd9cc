"""Apply the rules of the diagnosis to the ratings and tags."""

from pdevdb.analysis.agreement.judgments import FEWEST_UNITS
from pdevdb.analysis.diagnosis.gains import store_gains
from pdevdb.analysis.rated import number_ratings, rivalry_among, with_pair_names
from pdevdb.store import Database

# A pattern contains another if it fits this share of the other's KWICs.
_CONTAINS = 0.8
# Finding no competing pair is only as sure as the sample would show one that shares this many of the KWICs.
_NOTICEABLE = 0.1

_RIVAL_PAIRS = f"""
    INSERT INTO rival_pair BY NAME
    WITH counted AS (
        SELECT entry, place_a, place_b, count(*) AS n_kwics, stable_mean(rivalry) AS mean_rivalry,
            stable_sum(CASE WHEN appropriateness_a >= $1 OR appropriateness_b >= $1 THEN rivalry END)
                AS where_either_fits,
            sum((rivalry >= $1)::INTEGER)::INTEGER AS n_both,
            sum((appropriateness_a >= $1)::INTEGER)::INTEGER AS n_a,
            sum((appropriateness_b >= $1)::INTEGER)::INTEGER AS n_b
        FROM {rivalry_among("rated")}
        GROUP BY ALL
    ),
    judged AS (
        SELECT *, n_a + n_b - n_both AS n_either, n_both >= min_kwics AS enough,
            enough AND n_both / n_b >= {_CONTAINS} AS a_contains_b,
            enough AND n_both / n_a >= {_CONTAINS} AS b_contains_a,
            CASE
                WHEN a_contains_b AND NOT b_contains_a AND n_a - n_both >= min_kwics THEN pattern_a
                WHEN b_contains_a AND NOT a_contains_b AND n_b - n_both >= min_kwics THEN pattern_b
            END AS catch_all
        FROM {with_pair_names("counted")}, detail.threshold
    )
    SELECT lemma, pattern_a, pattern_b, mean_rivalry, n_kwics, n_both, catch_all,
        n_a - n_both AS n_only_a,
        n_b - n_both AS n_only_b,
        CASE WHEN n_either >= min_kwics THEN where_either_fits / n_either END AS conditional_rivalry,
        enough AND n_both / n_either >= competing_share AS competing,
        -- The rule has two conditions, so the weaker decides. The count's error is that of a Poisson variable.
        CASE WHEN n_both > 0 THEN certainty(least(
            errors_above(n_both / n_either, n_either, competing_share),
            (n_both - min_kwics + 0.5) / sqrt(min_kwics - 0.5)
        )) END AS certainty,
        CASE
            WHEN catch_all IS NOT NULL THEN 'catch-all'
            WHEN a_contains_b OR b_contains_a THEN 'duplicate'
            WHEN n_both > 0 THEN 'overlap'
            ELSE 'distinct'
        END AS relation
    FROM judged
"""

_PATTERN_FITS = """
    INSERT INTO detail.pattern_fit
    SELECT lemma, pattern_id, n_kwics, n_fits, best
    FROM (
        SELECT entry, place, count(*) AS n_kwics, sum((appropriateness >= fit)::INTEGER) AS n_fits,
            max(appropriateness) AS best
        FROM rated, detail.threshold GROUP BY ALL
    )
    JOIN rated_entry USING (entry) JOIN rated_place USING (place)
"""

_RATED_COVERAGE = """
    INSERT INTO detail.kwic_coverage
    WITH highest AS (SELECT line, max(appropriateness) AS appropriateness, count(*) AS n FROM rated GROUP BY line)
    SELECT lemma, kwic_id, pattern_id, appropriateness, n, appropriateness < cover
    FROM (SELECT line, appropriateness, n, min(place) AS place FROM rated JOIN highest USING (line, appropriateness)
        GROUP BY ALL)
    JOIN rated_kwic USING (line) JOIN rated_place USING (place), detail.threshold
"""

# A KWIC that most find to be no use of the lemma is nothing for its entry to cover.
_TAGGED_COVERAGE = """
    INSERT INTO detail.kwic_coverage
    SELECT lemma, kwic_id, NULL, NULL, 0, 2 * sum(unclassified::INTEGER) > count(*)
    FROM (
        SELECT lemma, kwic_id, annotator,
            bool_and(pattern_id = 'unclassified') AS unclassified, bool_and(pattern_id = 'not_this_verb') AS stray
        FROM detail.included_best_pattern ANTI JOIN rated_entry USING (lemma)
        GROUP BY ALL
    )
    GROUP BY lemma, kwic_id
    HAVING 2 * sum(stray::INTEGER) <= count(*)
"""

_DIAGNOSIS = f"""
    INSERT INTO diagnosis BY NAME
    WITH coverage AS (
        SELECT lemma, count(*) AS n_kwics, sum(uncovered::INTEGER) AS n_uncovered, max(n_rated_patterns) > 0 AS is_rated
        FROM detail.kwic_coverage GROUP BY lemma
    ),
    pairs AS (
        SELECT lemma, sum(competing::INTEGER) AS n_pairs, max(conditional_rivalry) AS top_rivalry,
            min(certainty) FILTER (competing) AS surest, max(certainty) AS least_sure, min(n_kwics) AS n_compared
        FROM rival_pair GROUP BY lemma
    ),
    best AS (
        SELECT lemma, corrected.value AS agreement, corrected.n_items,
            -- When one pattern takes nearly every KWIC, a stray choice or two bring corrected agreement to zero.
            agreement < min_agreement AND raw.value < ample_agreement AS disagree,
            -- With no interval to go by, 1 / sqrt(n) bounds the standard error.
            least(
                (min_agreement - agreement) / coalesce(
                    greatest(corrected.high - agreement, agreement - corrected.low) / 1.96, 1 / sqrt(corrected.n_items)
                ),
                -errors_above(raw.value, raw.n_items, ample_agreement)
            ) AS errors
        FROM (FROM agreement WHERE task = 'best' AND measure = 'corrected_agreement' AND value IS NOT NULL) AS corrected
        JOIN (FROM agreement WHERE task = 'best' AND measure = 'raw_agreement') AS raw USING (lemma), detail.threshold
    )
    SELECT lemma, n_kwics, n_uncovered, top_rivalry, agreement, disagree,
        coalesce(n_patterns, 0) AS n_patterns,
        CASE WHEN is_rated AND n_patterns = 1 THEN 0 ELSE n_pairs END AS n_competing_pairs,
        n_competing_pairs > 0 AS competing,
        CASE WHEN competing THEN surest WHEN NOT competing THEN
            greatest(least_sure, certainty(errors_above(0, coalesce(n_compared, n_kwics), {_NOTICEABLE})))
        END AS competing_certainty,
        n_uncovered > 0 AND n_uncovered / n_kwics >= uncaptured_share AS uncaptured,
        CASE WHEN n_kwics < {FEWEST_UNITS} THEN 'tentative'
            ELSE certainty(errors_above(n_uncovered / n_kwics, n_kwics, uncaptured_share)) END AS uncaptured_certainty,
        CASE WHEN n_items < {FEWEST_UNITS} THEN 'tentative' WHEN n_items > 0 THEN certainty(errors) END
            AS disagree_certainty
    FROM coverage
    LEFT JOIN pairs USING (lemma)
    LEFT JOIN best USING (lemma)
    LEFT JOIN (SELECT lemma, count(*) AS n_patterns FROM pattern GROUP BY lemma) USING (lemma)
    CROSS JOIN detail.threshold
"""


def compute(db: Database, *, seed: int, **thresholds: float) -> None:
    db.insert("detail.threshold", {name: [float(value)] for name, value in thresholds.items()})
    number_ratings(db)
    db.execute(_RIVAL_PAIRS, thresholds["fit"])
    for statement in (_PATTERN_FITS, _RATED_COVERAGE, _TAGGED_COVERAGE, _DIAGNOSIS):
        db.execute(statement)
    store_gains(db, seed)
