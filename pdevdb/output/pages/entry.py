"""One entry with its diagnosis, as text for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from pdevdb.analysis.agreement import HEADLINES
from pdevdb.analysis.diagnosis.listings import entry_rows
from pdevdb.analysis.diagnosis.merges import ranked_merges
from pdevdb.analysis.diagnosis.pairs import ranked_pairs
from pdevdb.analysis.diagnosis.phrases import best_of
from pdevdb.common.wording import counted
from pdevdb.output.pages.comments import Comments, comment_lines, commented_kwics, comments_on
from pdevdb.output.pages.layout import command, kwic_line, labelled, paragraph, section
from pdevdb.output.pages.pair import merge_lines, pair_lines
from pdevdb.store import Database

_MOST_PAIRS = 3
_MOST_KWICS = 3
_MOST_LISTED = 5
_EXPLOITATIONS = {
    "anomalous": "anomalous argument",
    "coercion": "coercion",
    "figurative": "figurative",
    "syntax": "syntax",
}


def entry_page(db: Database, lemma: str) -> list[str]:
    """Return the page of a lemma whose diagnosis is current."""
    patterns = entry_rows(db, lemma).to_dicts()
    comments = comments_on(db, lemma)
    return [
        f"{lemma}: {counted(len(patterns), 'pattern')}",
        *_verdicts(db, lemma),
        *section("Patterns", (line for pattern in patterns for line in _pattern(pattern))),
        *_pairs(db, lemma, comments),
        *section("Merges", _merges(db, lemma)),
        *section("KWICs that no pattern covers", _uncovered(db, lemma, comments)),
        *section("Comments", commented_kwics(db, lemma, comments)),
        *section("Best-pattern choices and tags", _tags(db, lemma)),
        *section("Agreement", _agreement(db, lemma)),
    ]


def _verdicts(db: Database, lemma: str) -> Iterator[str]:
    query = "SELECT verdict, certainty, reason FROM verdict WHERE lemma = ? ORDER BY place"
    verdicts = db.execute(query, lemma).fetchall()
    for verdict, certainty, reason in verdicts:
        yield paragraph(f"{verdict[0].upper()}{verdict[1:]}{f' ({certainty})' if certainty else ''}. {reason}")
    if not verdicts:
        yield paragraph(
            f"No diagnosis: it has no ratings or tags. {command(db, 'forecast')} predicts which patterns compete."
        )


def _pattern(pattern: Mapping[str, Any]) -> Iterator[str]:
    facts = []
    if pattern["dictionary_percent"] is not None:
        facts.append(f"{pattern['dictionary_percent']:g}% in the dictionary.")
    if pattern["not_yet_rated"]:
        facts.append("Not yet rated.")
    elif pattern["unseen"]:
        facts.append("Not seen in this sample.")
    elif pattern["n_rated_kwics"]:
        facts.append(f"Fits {pattern['n_fits']} of {counted(pattern['n_rated_kwics'], 'KWIC')}.")
    if pattern["tagged_percent"]:
        exploited = (
            f", {pattern['percent_exploited']:.1f}% of them exploitations" if pattern["percent_exploited"] else ""
        )
        facts.append(f"Has {pattern['tagged_percent']:.1f}% of the tags{exploited}.")
    return labelled(pattern["pattern_id"], (pattern["definition"], pattern["implicature"], " ".join(facts)), 2)


def _pairs(db: Database, lemma: str, comments: Comments) -> list[str]:
    pairs = ranked_pairs(db, lemma).to_dicts()
    if not pairs:
        return []
    if pairs[0]["relation"]:
        title = "Rival pairs"
        pairs = [pair for pair in pairs if pair["n_both"]]
        pairs.sort(key=lambda pair: not pair["competing"])
    elif pairs[0].get("n_confused_kwics"):
        title, pairs = "Confused pairs", [pair for pair in pairs if pair["n_confused_kwics"]]
    else:
        title = "Rival pairs, by forecast only"
    if not pairs:
        return section(title, [paragraph("Of the patterns rated side by side, no two fit the same KWIC.")])
    first = command(db, "rivals", lemma, pairs[0]["pattern_a"], pairs[0]["pattern_b"])
    hint = f"{command(db, 'rivals', lemma)} ranks every pair, and {first} shows one in full."
    lines, legend = pair_lines(db, lemma, pairs[:_MOST_PAIRS], comments, _MOST_KWICS)
    return section(title, [*lines, paragraph(f"{legend} {hint}")])


def _merges(db: Database, lemma: str) -> Iterator[str]:
    merges = ranked_merges(db, lemma).to_dicts()
    for merge in merges[:_MOST_LISTED]:
        yield from merge_lines(db, merge)
    if len(merges) > 1:
        yield paragraph(best_of(len(merges)))
    yield from _more(len(merges), command(db, "merge", lemma))


def _uncovered(db: Database, lemma: str, comments: Comments) -> Iterator[str]:
    kwics = db.records(
        """
        FROM (FROM uncovered_kwic WHERE lemma = $1) JOIN (FROM kwic WHERE lemma = $1) USING (kwic_id)
        ORDER BY appropriateness, natural_key(kwic_id)
        """,
        lemma,
    )
    for kwic in kwics[:_MOST_LISTED]:
        yield paragraph(kwic_line(kwic))
        yield from comment_lines(comments, kwic["kwic_id"], 4)
        if kwic["nearest_pattern"]:
            n_unrated = kwic["n_unrated_patterns"]
            gaps = f" Nobody rated {counted(n_unrated, 'pattern')} on it, which may cover it." if n_unrated else ""
            yield paragraph(f"Nearest is {kwic['nearest_pattern']}, at {kwic['appropriateness']:.1f}.{gaps}", 4)
    yield from _more(len(kwics), command(db, "diagnose", lemma, "--show", "uncovered"))


def _tags(db: Database, lemma: str) -> Iterator[str]:
    for tags in db.records("FROM detail.tag_summary WHERE lemma = ?", lemma):
        shares = {name: tags[f"percent_{kind}"] for kind, name in _EXPLOITATIONS.items()}
        kinds = [f"{name} {share:.1f}%" for name, share in shares.items() if share]
        yield paragraph(
            f"{counted(tags['n_annotators'], 'annotator')} tagged {counted(tags['n_kwics'], 'KWIC')}: "
            f"{tags['percent_unclassified']:.1f}% unclassified, {tags['percent_not_this_verb']:.1f}% not this verb, "
            f"{tags['percent_exploited']:.1f}% exploitations" + (f" ({', '.join(kinds)})." if kinds else ".")
        )
    query = """
        SELECT pattern_a, pattern_b, n_kwics FROM pattern_confusion WHERE lemma = ?
        ORDER BY n_kwics DESC, n_confusions DESC, pattern_a, pattern_b LIMIT ?
    """
    confusions = db.execute(query, lemma, _MOST_PAIRS).fetchall()
    if confusions:
        pairs = (f"{a} with {b} on {counted(n, 'KWIC')}" for a, b, n in confusions)
        yield paragraph(f"Most confused: {'; '.join(pairs)}.")


def _agreement(db: Database, lemma: str) -> Iterator[str]:
    query = "SELECT task, measure, value, low, high FROM agreement WHERE lemma = ?"
    figures = {(task, measure): rest for task, measure, *rest in db.execute(query, lemma).fetchall()}
    for task, (subject, measure, name) in HEADLINES.items():
        if (task, measure) in figures:
            value, low, high = figures[task, measure]
            figure = "undefined, since all judgments are the same" if value is None else f"{value:.2f}"
            interval = "" if low is None else f" (95% interval {low:.2f} to {high:.2f})"
            raw = figures[task, "raw_agreement"][0]
            yield paragraph(f"{subject.capitalize()}: {name} {figure}{interval}; raw agreement {raw:.2f}.")
    within = figures.get(("rating", "alpha_within_pattern"), [None])[0]
    if within is not None:
        yield paragraph(f"With chance reckoned within each pattern, the ratings agree at {within:z.2f}.")


def _more(n: int, listing: str) -> Iterator[str]:
    if n > _MOST_LISTED:
        yield paragraph(f"{listing} lists all {n:,}.")
