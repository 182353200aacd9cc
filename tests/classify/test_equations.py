"""The four equations of El Maarouf and Baisa, each against a calculation by hand."""

from math import log, log2

import pytest

from pdevdb.classify import voting
from pdevdb.classify.stages import ASSOCIATIONS
from pdevdb.store import refresh


def insert(db, table, rows):
    with db.writing():
        db.connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def test_1_micro_and_macro_scores(db):
    # Tags A A A A B B C. The model gives A A B - B D A, where - is an abstention and D is in no test line.
    tags, given = "AAAABBC", ["A", "A", "B", None, "B", "D", "A"]
    rows = [("paper", 1, "v", str(i), tags[i], given[i], None, None) for i in range(7)]
    insert(
        db, "detail.test_prediction", rows + [("majority", 1, "v", str(i), tags[i], "A", None, None) for i in range(7)]
    )
    [score] = db.records("SELECT * EXCLUDE (model, lemma) FROM classifier_score WHERE model = 'paper' AND lemma = 'v'")
    # A has precision 2/3, recall 2/4 and F1 4/7; B has 1/2 for all three; C has 0. The baseline's A has F1 8/11.
    assert score == pytest.approx(
        {
            "n_patterns": 3,
            "n_test": 7,
            "micro_precision": 3 / 6,
            "micro_recall": 3 / 7,
            "micro_f1": 6 / 13,
            "macro_precision": (2 / 3 + 1 / 2) / 3,
            "macro_recall": (2 / 4 + 1 / 2) / 3,
            "macro_f1": (4 / 7 + 1 / 2) / 3,
            "micro_gain": 6 / 13 - 4 / 7,
            "macro_gain": (4 / 7 + 1 / 2) / 3 - 8 / 11 / 3,
        }
    )
    cells = db.execute("""SELECT predicted_pattern, n_lines, share FROM detail.classifier_confusion
        WHERE model = 'paper' AND pattern_id = 'A' ORDER BY ALL""")
    assert cells.fetchall() == [("A", 2, 0.5), ("B", 1, 0.25), (None, 1, 0.25)]


def test_1_mean_weighs_verbs_and_seeds_alike_whatever_their_size(db):
    outcomes = {("big", 1): "AAAA", ("big", 2): "AABB", ("small", 1): "B", ("small", 2): "A"}
    rows = [
        ("majority", seed, lemma, str(i), "A", given, None, None)
        for (lemma, seed), answers in outcomes.items()
        for i, given in enumerate(answers)
    ]
    insert(db, "detail.test_prediction", rows)
    assert db.value("SELECT micro_f1 FROM classifier_score WHERE lemma IS NULL") == pytest.approx((0.75 + 0.5) / 2)


def test_2_association_score(db):
    counts = [("drink", "object", "tea", 6), ("drink", "object", "it", 2), ("drink", "subject", "it", 1)]
    insert(db, "detail.triple", [*counts, ("see", "object", "it", 7)])
    refresh(db, ASSOCIATIONS)
    # 16 in all; tea is the collocate 6 times and `it` 10. drink-object-it has log2(2 * 16 / (8 * 10)) < 0.
    assert {row[:3]: row[3] for row in db.execute("FROM detail.association").fetchall()} == pytest.approx(
        {
            ("drink", "object", "tea"): log2(6 * 16 / (8 * 6)) * log(7),
            ("drink", "subject", "it"): log2(1 * 16 / (1 * 10)) * log(2),
            ("see", "object", "it"): log2(7 * 16 / (7 * 10)) * log(8),
        }
    )


def test_3_similarity(db):
    tea = [("tea", "object_of", "drink", 12), ("tea", "modifier", "hot", 3), ("tea", "modifier", "green", 5)]
    soup = [("soup", "object_of", "drink", 2), ("soup", "modifier", "hot", 3), ("soup", "subject_of", "green", 5)]
    insert(db, "detail.association", [*tea, *soup, ("car", "modifier", "fast", 4)])
    # Shared: drink gives 12 + 2 - 100 / 50 = 12, and hot gives 6. All scores sum to 20 + 10.
    found = {row[:2]: row[2] for row in db.execute("FROM detail.word_similarity").fetchall()}
    assert found == {("tea", "soup"): 0.6, ("soup", "tea"): 0.6} | {(w, w): 1 for w in ("tea", "soup", "car")}


@pytest.fixture
def vote(db, tag_lines):
    """Objects: gun 3 times with pattern 1 and once with 2, clerk twice with 2, pot once with 3. Subject: boss, 2."""
    objects = [("gun", "1")] * 3 + [("gun", "2"), ("clerk", "2"), ("clerk", "2"), ("pot", "3")]
    tag_lines([("fire", pattern, f"{i} fired {word}") for i, (word, pattern) in enumerate(objects)])
    insert(db, "detail.association", [("gun", "r", "a", 4), ("rifle", "r", "a", 4), ("rifle", "r", "b", 2)])  # 8 / 10
    with db.writing():
        db.execute("""
            INSERT INTO detail.line_parse SELECT line_key(text, target_start, target_end), ['object', 'subject'][:n],
                [split_part(text, ' ', 3), 'boss'][:n]
            FROM (SELECT *, if(text LIKE '%clerk', 2, 1) AS n FROM kwic)""")

    def cast(contexts, minscore=0.9, mindiff=0.1):
        db.execute("CREATE OR REPLACE TEMP TABLE asked (lemma TEXT, kwic_id TEXT, relation TEXT, collocate TEXT)")
        db.connection.executemany("INSERT INTO asked VALUES ('fire', 'new', ?, ?)", contexts)
        voting.relate(db, "asked")
        return voting.vote(db, "detail.line_context", "asked", minscore, mindiff).get(("fire", "new"), voting.NO_VOTE)

    return cast


def test_4_vote(vote):
    # A rifle is 0.8 of a gun: pattern 1 scores 0.8 * 3/4, and pattern 2 scores 0.8 * 1/4, plus 1 for boss.
    assert vote([("object", "rifle")], minscore=0.6) == ("1", "2", 0.6)
    assert vote([("object", "rifle"), ("subject", "boss")]) == ("2", "1", 1.2)


def test_4_takes_the_largest_and_not_the_sum_over_known_contexts(db, vote):
    insert(
        db, "detail.association", [("clerk", "r", "b", 2)]
    )  # a rifle is 4 / 8 of a clerk, so pattern 2 has 0.5, not 0.7
    assert vote([("object", "rifle")], minscore=0) == ("1", "2", 0.6)


def test_4_thresholds(vote):
    assert vote([("object", "rifle")]).pattern is None
    assert vote([("object", "rifle")], minscore=0, mindiff=0.4).pattern == "1"
    assert vote([("object", "rifle")], minscore=0, mindiff=0.41).pattern is None


@pytest.mark.parametrize("context", [("object", "pot"), ("subject", "gun"), ("object", "unheard")])
def test_4_needs_a_context_seen_twice_in_the_same_relation(vote, context):
    assert vote([context], minscore=0, mindiff=0) == voting.NO_VOTE
