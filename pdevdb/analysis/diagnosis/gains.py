"""Try merges, and judge whether each is worth making."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import runs
from pdevdb.analysis.agreement.judgments import read_choices
from pdevdb.analysis.diagnosis.bootstrap import Choices, Gain
from pdevdb.analysis.diagnosis.stages import DIAGNOSIS
from pdevdb.store import Database, Rows, last_settings

Merge: TypeAlias = tuple[str, tuple[str, ...]]  # A lemma and some of its patterns.

_CONFUSED_PAIRS = """
    SELECT lemma, pattern_a, pattern_b
    FROM pattern_confusion SEMI JOIN (FROM diagnosis WHERE competing IS NULL) USING (lemma), detail.threshold
    WHERE n_kwics >= min_kwics AND NOT list_has_any([pattern_a, pattern_b], ['unclassified', 'not_this_verb'])
    QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY n_confusions DESC, pattern_a, pattern_b) <= 3
"""

# Where no two annotators chose best patterns, the patterns that each rated highest stand in for their choice.
# That needs all of a KWIC's ratings from them, and is `unclassified` if they gave every pattern the lowest.
_CHOICES = """
    CREATE OR REPLACE TEMP TABLE merge_choice AS
    SELECT lemma, kwic_id, annotator, pattern_id
    FROM detail.included_best_pattern SEMI JOIN (FROM merge_basis WHERE basis = 'choices') USING (lemma)
"""
_HIGHEST_RATED = """
    INSERT INTO merge_choice
    WITH scores AS (
        SELECT *, max(score) OVER own AS highest, count(*) OVER own AS n_rated
        FROM included_rating SEMI JOIN (FROM merge_basis WHERE basis = 'ratings') USING (lemma)
        WINDOW own AS (PARTITION BY lemma, kwic_id, annotator)
    )
    SELECT DISTINCT lemma, kwic_id, annotator, CASE WHEN highest > scale_min THEN pattern_id ELSE 'unclassified' END
    FROM scores JOIN detail.kwic_coverage USING (lemma, kwic_id), study
    WHERE score = highest AND n_rated = n_rated_patterns
"""

_JUDGED = """
    WITH syntax AS (FROM detail.pattern_syntax SEMI JOIN merge_basis USING (lemma)),
    groups AS (
        SELECT number, list(pattern_id ORDER BY natural_key(pattern_id)) AS patterns,
            string_agg(pattern_id || ' has ' || syntax, '; ' ORDER BY natural_key(pattern_id)) AS syntaxes,
            CASE WHEN count(DISTINCT syntax) > 1 THEN 'They differ in syntax: ' || syntaxes || '.' END AS caution
        FROM merge_member LEFT JOIN syntax USING (lemma, pattern_id)
        GROUP BY number
    ),
    rivals AS (
        SELECT a.number, count(*) AS n_competing
        FROM (FROM rival_pair WHERE competing) AS pair
        JOIN merge_member AS a ON a.lemma = pair.lemma AND a.pattern_id = pattern_a
        JOIN merge_member AS b ON b.number = a.number AND b.pattern_id = pattern_b
        GROUP BY a.number
    ),
    judged AS (
        SELECT tried.*, patterns, caution, min_gain, CASE WHEN tried.n_kwics > 0 THEN basis END AS basis,
            CASE WHEN n_competing_pairs IS NOT NULL
                THEN 2 * coalesce(n_competing, 0) = len(patterns) * (len(patterns) - 1) END AS competing
        FROM merge_tried AS tried JOIN groups USING (number) LEFT JOIN rivals USING (number)
        JOIN merge_basis USING (lemma) LEFT JOIN diagnosis USING (lemma), detail.threshold
    )
    SELECT lemma, patterns, basis, n_kwics, raw_before, raw_after, agreement_before, agreement_after, gain, low, high,
        competing, coalesce(competing AND gain >= min_gain AND low > 0, false) AS worth_making,
        CASE
            WHEN worth_making THEN 'Worth making: the patterns compete, and annotators would clearly agree more.'
            WHEN n_kwics = 0 THEN 'Cannot be judged: no two annotators judged the same KWIC.'
            WHEN gain IS NULL THEN 'Cannot be judged: all would choose the same, so chance explains their agreement.'
            WHEN gain <= 0 THEN 'Not worth making: agreement beyond chance would not rise.'
            WHEN gain < min_gain THEN printf('Not worth making: a gain of %.3f is under %g.', gain, min_gain)
            WHEN NOT competing THEN 'Not worth making: agreement would rise, but the ratings tell the patterns apart.'
            WHEN low IS NULL OR low <= 0 THEN 'Promising, but the gain may be luck: judge more KWICs.'
            ELSE 'Promising: annotators would clearly agree more. Ratings would show whether the patterns compete.'
        END AS advice,
        caution
    FROM judged
"""


def store_gains(db: Database, seed: int) -> None:
    merges = _candidates(db)
    if merges:
        with _tried(db, merges, seed):
            db.execute(f"INSERT INTO merge_gain BY NAME {_JUDGED}")


def preview(db: Database, merge: Merge) -> Rows:
    """The row that merge_gain would have for this merge."""
    with _tried(db, [merge], last_settings(db, DIAGNOSIS)["seed"]):
        return db.sql(_JUDGED).materialize()


def _candidates(db: Database) -> list[Merge]:
    pairs = db.execute("SELECT lemma, pattern_a, pattern_b FROM rival_pair WHERE competing").fetchall()
    circle: dict[tuple[str, str], set[str]] = defaultdict(set)
    for lemma, a, b in pairs:
        circle[lemma, a] |= {a, b}
        circle[lemma, b] |= {a, b}
    groups = {
        (lemma, tuple(sorted(rivals)))
        for (lemma, _), rivals in circle.items()
        if all(rivals <= circle[lemma, rival] for rival in rivals)
    }
    if db.value("SELECT count(*) FROM diagnosis WHERE competing IS NULL AND agreement IS NOT NULL"):
        pairs += db.execute(_CONFUSED_PAIRS).fetchall()
    return sorted(groups | {(lemma, tuple(sorted(pair))) for lemma, *pair in pairs})


@contextmanager
def _tried(db: Database, merges: list[Merge], seed: int) -> Iterator[None]:
    """Lay out the tables that _JUDGED reads. The merges are sorted by lemma."""
    members = [(number, lemma, pattern) for number, (lemma, group) in enumerate(merges) for pattern in group]
    numbers, lemmas, patterns = zip(*members, strict=True)
    with db.registered("merge_member", {"number": np.array(numbers), "lemma": lemmas, "pattern_id": patterns}):
        db.execute("""
            CREATE OR REPLACE TEMP TABLE merge_basis AS
            SELECT DISTINCT lemma,
                CASE WHEN lemma IN (SELECT lemma FROM agreement WHERE task = 'best') THEN 'choices' ELSE 'ratings' END
                AS basis
            FROM merge_member
        """)
        db.execute(_CHOICES)
        if db.value("SELECT bool_or(basis = 'ratings') FROM merge_basis"):
            db.execute(_HIGHEST_RATED)
        figures = dict(zip(Gain._fields, map(np.array, zip(*_gains(db, merges, seed), strict=True)), strict=True))
        names = {"number": np.arange(len(merges)), "lemma": [lemma for lemma, _ in merges]}
        with db.registered("merge_tried", names | figures):
            yield
        db.execute("DROP TABLE merge_choice; DROP TABLE merge_basis")


def _gains(db: Database, merges: list[Merge], seed: int) -> Iterator[Gain]:
    judgments = read_choices(db, "merge_choice")
    rows = {}
    if judgments:
        starts, sizes = runs(judgments.lemma)
        rows = dict(zip(judgments.lemmas, map(slice, starts, starts + sizes), strict=True))
    for lemma, of_lemma in groupby(merges, itemgetter(0)):
        choices = Choices(judgments, rows[lemma], seed) if judgments and lemma in rows else None
        yield from (choices.gain(patterns) if choices else Gain() for _, patterns in of_lemma)
