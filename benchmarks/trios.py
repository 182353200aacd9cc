"""How often the pairs that three of WSsim-2's annotators show as competing are found again by the other five.

python benchmarks/trios.py FOLDER_OF_WSSIM2
"""

import sys
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from pdevdb import Study

# Each trio and each five become lemmas of their own, so that one diagnosis judges them all.
COPY = """
    CREATE TEMP TABLE member AS FROM (VALUES {members}) AS member(side, annotator);
    CREATE TEMP TABLE copy AS SELECT DISTINCT lemma AS old, side || ' ' || lemma AS new, side FROM lemma, member;
    INSERT INTO lemma (lemma) SELECT new FROM copy;
    INSERT INTO pattern (lemma, pattern_id) SELECT new, pattern_id FROM pattern JOIN copy ON lemma = old;
    INSERT INTO kwic (lemma, kwic_id) SELECT new, kwic_id FROM kwic JOIN copy ON lemma = old;
    INSERT INTO rating SELECT new, kwic_id, pattern_id, annotator, score
    FROM rating JOIN copy ON lemma = old JOIN member USING (side, annotator)
"""
FOUND_AGAIN = """
    SELECT coalesce(sure, 'all') AS certainty, count(*) AS n_pairs, avg((five.competing IS TRUE)::INT) AS found_again
    FROM (SELECT *, if(certainty = 'tentative', certainty, 'clear or likely') AS sure FROM rival_pair) AS trio
    JOIN rival_pair AS five USING (pattern_a, pattern_b)
    WHERE trio.competing AND prefix(trio.lemma, 'trio') AND five.lemma = 'five' || trio.lemma[5:]
    GROUP BY ROLLUP (sure) ORDER BY ALL
"""


def main(ratings: str) -> None:
    with TemporaryDirectory() as folder:
        study = Study(Path(folder) / "trios.duckdb")
        study.load(ratings)
        annotators = study.sql("SELECT annotator FROM annotator ORDER BY ALL").annotator.tolist()
        members = [
            (f"{'trio' if name in trio else 'five'}{number}", name)
            for number, trio in enumerate(combinations(annotators, 3))
            for name in annotators
        ]
        study.sql(COPY.format(members=", ".join(map(str, members))), write=True)
        study.diagnose()
        print(study.sql(FOUND_AGAIN).to_string(index=False))


if __name__ == "__main__":
    main(sys.argv[1])
