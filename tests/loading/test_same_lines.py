"""One concordance exported at two widths, without ids. The lines are made up."""

import csv

import pytest

HEADER = "lemma\tpattern\tleft\tnode\tright\n"
LINES = [
    ("1", "Every spring the farmers of the valley", "sow", "barley on the lower fields near the river ."),
    ("2", "It was said that his letters would", "sow", "doubt among the members of the council ."),
    ("1", "", "Sow", "the seed thinly , and cover it with a little sand ."),
    ("2", "They came to the town in order to", "sow", "the seeds of discord among us ."),
    ("1", "We went out to the garden in order to", "sow", "the seeds of the marigolds ."),
]


def concordance(cut_left=str, cut_right=str, lines=LINES):
    rows = [f"sow\t{tag}\t{cut_left(left)}\t{node}\t{cut_right(right)}\n" for tag, left, node, right in lines]
    return HEADER + "".join(rows)


def words(n, lines=LINES):
    return concordance(lambda left: " ".join(left.split()[-n:]), lambda right: " ".join(right.split()[:n]), lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    "narrow",
    [words(5), words(2), concordance(lambda left: "..." + left[-14:], lambda right: right[:14] + "...")],
    ids=["five words", "two words", "characters"],
)
def test_two_widths_are_the_same_lines_in_either_order_or_together(new_bench, narrow):
    wide = concordance()
    for steps in (
        [{"a.tsv": wide}, {"b.tsv": narrow}],
        [{"a.tsv": narrow}, {"b.tsv": wide}],
        [{"a.tsv": wide, "b.tsv": narrow}],
    ):
        bench = new_bench()
        for files in steps:
            bench.load(files)
        assert bench.rows("SELECT (SELECT count(*) FROM kwic), count(*) FROM best_pattern") == [(5, 5)]


def test_replace_takes_the_wider_text_under_the_same_id(bench):
    bench.load({"a.tsv": words(5)})
    ids = bench.column("SELECT kwic_id FROM kwic ORDER BY ALL")
    bench.load({"b.tsv": concordance()}, replace=True)
    assert bench.column("SELECT kwic_id FROM kwic ORDER BY ALL") == ids
    assert all(text.endswith(" .") for text in bench.column("SELECT text FROM kwic"))


def test_a_short_line_within_a_longer_one_is_another_use(bench):
    bench.load({"a.tsv": concordance()})
    bench.load({"b.tsv": HEADER + "sow\t2\tfarmers of the valley\tsow\tdoubt\nsow\t1\tto\tsow\tthe seeds\n"})
    assert bench.rows("SELECT count(*) FROM kwic") == [(7,)]


def test_semcors_make(bench, shared):
    with (shared / "data/semcor/verbs.tsv").open(encoding="utf-8") as file:
        rows = [row[1:] for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row[0] == "make.v"]
    bench.load({"wide.tsv": concordance(lines=rows)})
    for n in (3, 8):
        bench.load({f"narrow{n}.tsv": words(n, rows)})
    assert bench.rows("SELECT count(*) FROM kwic") == [(len(rows),)]
