"""The diagnosis in plain words, for the terminal and the report."""

from collections import defaultdict
from collections.abc import Iterator

from pdevdb.analysis.agreement import HEADLINES
from pdevdb.analysis.diagnosis.listings import Verdicts, verdicts_by_lemma
from pdevdb.analysis.diagnosis.merges import MERGE_RANKING
from pdevdb.analysis.diagnosis.names import names_of
from pdevdb.analysis.diagnosis.pairs import RANKING
from pdevdb.analysis.diagnosis.phrases import best_of, describe_gain, describe_share, merge_command
from pdevdb.common.wording import Mark, counted, listed
from pdevdb.reading.labels import questions
from pdevdb.store import Database

ASK_ABOUT_GAPS = (
    "If a gap means that the pattern does not apply, load the ratings again with `--unlisted lowest`. "
    "Otherwise have the gaps rated."
)
_MOST_NAMED = 5
_VERDICTS = {
    "competing patterns": "Patterns compete in {share}: {lemmas}.",
    "uncaptured KWICs": "Many KWICs fit no pattern in {share}: {lemmas}.",
    "annotators disagree": "Annotators disagree in {share}: {lemmas}.",
    "unproblematic": "No problem shows in {share}.",
    "not rated": "In {share}, nobody rated the patterns side by side, so whether they compete is not known.",
    "not known": "Part of the diagnosis is not known in {share}: {lemmas}.",
}


def gap_notes(db: Database, lemma: str | None = None) -> list[str]:
    """Return the question about gaps in the ratings, if they leave anything open."""
    query = """
        SELECT count(*) FROM diagnosis JOIN detail.panel USING (lemma)
        WHERE lemma = coalesce(?, lemma) AND has_gaps
            AND (n_unknown_pairs > 0 OR uncaptured IS NULL OR lists_only_high)
    """
    n_lemmas = db.value(query, lemma)
    if not n_lemmas:
        return []
    where = lemma or counted(n_lemmas, "lemma")
    return [f"Ratings are missing in {where}, and a gap is no evidence. {ASK_ABOUT_GAPS}"]


def label_questions(db: Database, lemma: str | None = None, mark: Mark = str) -> list[str]:
    """Return the questions about labels that look like "none of the above", if the diagnosis hangs on one."""
    query = "SELECT count(*) FROM detail.panel WHERE len(doubtful_labels) > 0 AND lemma = coalesce(?, lemma)"
    return questions(db, mark) if db.value(query, lemma) else []


def findings(db: Database, mark: Mark = str, verdicts: Verdicts | None = None) -> list[str]:
    """Return what the stored diagnosis found, in a few sentences. Each lemma in them has been through `mark`."""
    verdicts = verdicts_by_lemma(db) if verdicts is None else verdicts
    return [
        *_verdicts(db, mark, verdicts),
        *_doubts(db, mark),
        *_top_pair(db, mark),
        *_merges(db, mark),
        *_coverage(db),
        *_agreement(db),
    ]


def _verdicts(db: Database, mark: Mark, verdicts: Verdicts) -> Iterator[str]:
    n_lemmas, unrated = db.execute("SELECT count(*), list(lemma) FILTER (n_raters = 0) FROM detail.panel").fetchall()[0]
    found = defaultdict(list)
    for lemma, own in verdicts.items():
        for each in own:
            found[each.verdict].append((each.certainty or "", lemma))
    # A lemma that has a problem gets no such verdict, but is just as unrated.
    found["not rated"] = [("", lemma) for lemma in unrated or []]
    for verdict in filter(found.get, _VERDICTS):
        certainties, lemmas = zip(*sorted(found[verdict]), strict=True)
        n_tentative = certainties.count("tentative")
        share = f"{len(lemmas):,} of {counted(n_lemmas, 'lemma')}"
        if n_tentative == len(lemmas):
            share += " (tentatively)"
        elif n_tentative:
            share += f" ({n_tentative:,} of them tentatively)"
        named = listed([*map(mark, lemmas)], _MOST_NAMED)
        yield _VERDICTS[verdict].format(share=share, lemmas=named)


def _doubts(db: Database, mark: Mark) -> Iterator[str]:
    yield from gap_notes(db)
    yield from label_questions(db, mark=mark)
    n_unrated = db.value("SELECT sum(n_unrated_patterns) FROM diagnosis")
    if n_unrated:
        yield f"Not yet rated, in entries that have ratings: {counted(n_unrated, 'pattern')}."
    blind = db.value("""
        SELECT list(lemma ORDER BY lemma) FROM diagnosis
        WHERE ignores_kwics AND NOT coalesce(competing OR uncaptured OR disagree, false)
    """)
    if blind:
        yield (
            f"The ratings of {listed([*map(mark, blind)], _MOST_NAMED)} hardly follow the KWICs: "
            "the raters may have ignored them, or the KWICs are all alike."
        )
    unconfirmed = db.value("SELECT list(lemma ORDER BY lemma) FROM detail.unconfirmed_lemma")
    if unconfirmed:
        named = listed([*map(mark, unconfirmed)], _MOST_NAMED)
        yield (
            f"As rated, the patterns of {named} do not compete, but it is not known "
            "whether annotators agree. Have more KWICs rated by two or more people."
        )
    if db.value("SELECT bool_or(anonymous) FROM detail.panel"):
        yield "Raters without names cannot be left out in turn, so no verdict on their judgments is more than likely."


def _top_pair(db: Database, mark: Mark) -> Iterator[str]:
    query = f"FROM rival_pair WHERE competing ORDER BY {RANKING}, lemma, pattern_a, pattern_b LIMIT 1"
    for pair in db.records(query):
        patterns = names_of(db, pair["lemma"]).listed([pair["pattern_a"], pair["pattern_b"]])
        yield (
            f"The closest rivals are patterns {patterns} of {mark(pair['lemma'])}: "
            f"{describe_share(pair)} ({pair['certainty']})."
        )


def _merges(db: Database, mark: Mark) -> Iterator[str]:
    merges = db.records(f"""
        SELECT *, count(*) OVER () AS n_tried, sum(worth_making::INTEGER) OVER () AS n_worth,
            (SELECT count(DISTINCT lemma) FROM merge_gain WHERE worth_making) AS n_lemmas
        FROM merge_gain WHERE n_kwics > 0
        ORDER BY {MERGE_RANKING}, lemma, patterns LIMIT 1
    """)
    for best in merges:
        if best["n_worth"] > 1:  # their number would mislead, since one may be a part of another
            lead = f"Merges are worth making in {counted(best['n_lemmas'], 'lemma')}. The best:"
        elif best["n_worth"]:
            lead = "One merge is worth making:"
        elif best["promising"]:
            lead = "The most promising merge, going by tags alone:"
        else:
            yield f"No merge of patterns is advised, of {best['n_tried']:,} tried."
            return
        names = names_of(db, best["lemma"])
        patterns = names.listed(best["patterns"])
        sentences = [f"{lead} joining patterns {patterns} of {mark(best['lemma'])} {describe_gain(best)}."]
        if best["gain"] is None:
            sentences.append("Annotators cannot choose between them.")
        if best["caution"]:
            sentences.append("They differ in syntax.")
        sentences.append(best_of(best["n_tried"]))
        sentences.append(f"To make it: `{merge_command(db.path, best, names)}`")
        yield " ".join(filter(None, sentences))


def _coverage(db: Database) -> Iterator[str]:
    [(n_kwics, n_uncovered, n_maybe, n_patterns, n_unseen, has_question)] = db.execute("""
        SELECT sum(n_kwics), sum(n_uncovered), sum(n_maybe_uncovered), sum(n_patterns),
            (SELECT count(*) FROM unseen_pattern), EXISTS (FROM detail.panel WHERE len(doubtful_labels) > 0)
        FROM diagnosis
    """).fetchall()
    if not n_kwics:
        return
    sentence = f"The patterns leave {n_uncovered:,} of {counted(n_kwics, 'KWIC')} uncovered"
    if has_question:
        sentence += " (and more, if a label means that no pattern fits)"
    if n_maybe:
        sentence += f" (and perhaps {n_maybe:,} more, on which some pattern was not rated)"
    if n_unseen:
        sentence += f", and {n_unseen:,} of {counted(n_patterns, 'pattern')} went unseen in this sample"
    yield f"{sentence}."


def _agreement(db: Database) -> Iterator[str]:
    query = "SELECT task, measure, value FROM agreement WHERE lemma IS NULL AND value IS NOT NULL"
    values = {(task, measure): value for task, measure, value in db.execute(query).fetchall()}
    figures = [
        f"{values[task, measure]:z.2f} on {subject} ({name})"
        for task, (subject, measure, name) in HEADLINES.items()
        if (task, measure) in values
    ]
    if not figures:
        return
    sentence = f"Where 0 is chance and 1 is perfect, annotators agree at {listed(figures)}."
    within = values.get(("rating", "alpha_within_pattern"))
    if within is not None:
        sentence += f" With chance reckoned within each pattern, the ratings agree at {within:z.2f}."
    yield sentence
