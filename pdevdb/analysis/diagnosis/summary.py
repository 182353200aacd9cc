"""The diagnosis in plain words, for the terminal and the report."""

from collections.abc import Iterator, Mapping
from typing import Any

from pdevdb.analysis.agreement import HEADLINES
from pdevdb.analysis.diagnosis.pairs import RANKING
from pdevdb.common.wording import counted, listed
from pdevdb.store import Database

_MOST_NAMED = 5
_VERDICTS = {
    "competing patterns": "Patterns compete in {share}: {lemmas}.",
    "uncaptured KWICs": "Many KWICs fit no pattern in {share}: {lemmas}.",
    "annotators disagree": "Annotators disagree on the best pattern in {share}: {lemmas}.",
    "unproblematic": "No problem shows in {share}.",
    "not rated": "In {share}, nobody rated the patterns side by side, so whether they compete is not known.",
}


def describe_pair(pair: Mapping[str, Any]) -> str:
    """A row of rival_pair in words."""
    a, b, broad = pair["pattern_a"], pair["pattern_b"], pair["catch_all"]
    counts = (
        f"KWICs fitted by both: {pair['n_both']}; by {a} only: {pair['n_only_a']}; by {b} only: {pair['n_only_b']}."
    )
    if pair["relation"] == "distinct":
        return f"They do not compete. {counts}"
    reading = {
        "duplicate": " They look like duplicates.",
        "catch-all": f" {broad} looks like a catch-all: it also fits the KWICs of {a if broad == b else b}.",
    }.get(pair["relation"], "")
    return f"They {'compete' if pair['competing'] else 'do not compete'} ({pair['certainty']}). {counts}{reading}"


def describe_gain(merge: Mapping[str, Any]) -> str:
    """A row of merge_gain that has a gain, in words."""
    interval = "" if merge["low"] is None else f", 95% interval {merge['low']:+.2f} to {merge['high']:+.2f}"
    basis = ", going by each annotator's highest ratings" if merge["basis"] == "ratings" else ""
    return (
        f"would take chance-corrected agreement from {merge['agreement_before']:.2f} to "
        f"{merge['agreement_after']:.2f} ({merge['gain']:+.2f}{interval}){basis}"
    )


def findings(db: Database) -> list[str]:
    """What the stored diagnosis found, in a few sentences; none without ratings or tags. Refresh it first."""
    return [*_verdicts(db), *_top_pair(db), *_merges(db), *_coverage(db), *_agreement(db)]


def _verdicts(db: Database) -> Iterator[str]:
    n_lemmas = db.value("SELECT count(*) FROM diagnosis")
    query = """
        SELECT verdict, list(lemma ORDER BY certainty, lemma), count(*) FILTER (certainty = 'tentative')
        FROM verdict GROUP BY place, verdict ORDER BY place
    """
    for verdict, lemmas, n_tentative in db.execute(query).fetchall():
        share = f"{len(lemmas):,} of {counted(n_lemmas, 'lemma')}"
        if n_tentative:
            share += " (tentatively)" if n_tentative == len(lemmas) else f" ({n_tentative:,} of them tentatively)"
        yield _VERDICTS[verdict].format(share=share, lemmas=listed(lemmas, _MOST_NAMED))


def _top_pair(db: Database) -> Iterator[str]:
    query = f"FROM rival_pair WHERE competing ORDER BY {RANKING}, lemma, pattern_a, pattern_b LIMIT 1"
    for pair in db.records(query):
        either = pair["n_both"] + pair["n_only_a"] + pair["n_only_b"]
        yield (
            f"The closest rivals are patterns {pair['pattern_a']} and {pair['pattern_b']} of {pair['lemma']}: "
            f"both fit {pair['n_both']} of the {counted(either, 'KWIC')} that either fits ({pair['certainty']})."
        )


def _merges(db: Database) -> Iterator[str]:
    merges = db.records("""
        SELECT *, sum(worth_making::INTEGER) OVER () AS n_worth,
            (SELECT count(DISTINCT lemma) FROM merge_gain WHERE worth_making) AS n_lemmas,
            (competing IS NULL AND gain >= min_gain AND low > 0) IS TRUE AS promising
        FROM merge_gain, detail.threshold WHERE gain IS NOT NULL
        ORDER BY worth_making DESC, promising DESC, gain DESC, lemma, patterns LIMIT 1
    """)
    for best in merges:
        if best["n_worth"] > 1:  # their number would mislead, since one may be a part of another
            lead = f"Merges are worth making in {counted(best['n_lemmas'], 'lemma')}. The best:"
        elif best["n_worth"]:
            lead = "One merge is worth making:"
        elif best["promising"]:
            lead = "The most promising merge, going by tags alone:"
        else:
            yield "No merge of patterns is clearly worth making."
            return
        caution = " They differ in syntax." if best["caution"] else ""
        yield f"{lead} joining patterns {listed(best['patterns'])} of {best['lemma']} {describe_gain(best)}.{caution}"


def _coverage(db: Database) -> Iterator[str]:
    [(n_kwics, n_uncovered, n_patterns, n_unseen)] = db.execute(
        "SELECT sum(n_kwics), sum(n_uncovered), sum(n_patterns), (SELECT count(*) FROM unseen_pattern) FROM diagnosis"
    ).fetchall()
    if n_kwics:
        unseen = (
            f", and {n_unseen:,} of {counted(n_patterns, 'pattern')} went unseen in this sample" if n_unseen else ""
        )
        yield f"The patterns leave {n_uncovered:,} of {counted(n_kwics, 'KWIC')} uncovered{unseen}."


def _agreement(db: Database) -> Iterator[str]:
    query = "SELECT task, measure, value FROM agreement WHERE lemma IS NULL AND value IS NOT NULL"
    values = {(task, measure): value for task, measure, value in db.execute(query).fetchall()}
    figures = [
        f"{values[task, measure]:.2f} on {subject} ({name})"
        for task, (subject, measure, name) in HEADLINES.items()
        if (task, measure) in values
    ]
    if figures:
        yield f"Where 0 is chance and 1 is perfect, annotators agree at {listed(figures)}."
