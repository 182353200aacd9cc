"""One entry with its diagnosis, as text for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from pdevdb.analysis.agreement import HEADLINES
from pdevdb.analysis.diagnosis.advice import advice_on
from pdevdb.analysis.diagnosis.listings import BEST_EXAMPLE, BY_USE, Verdict, Verdicts
from pdevdb.analysis.diagnosis.merges import ranked_merges
from pdevdb.analysis.diagnosis.names import Names, names_of
from pdevdb.analysis.diagnosis.pairs import ranked_pairs
from pdevdb.analysis.diagnosis.phrases import best_of
from pdevdb.analysis.diagnosis.starting import start_note
from pdevdb.common.wording import counted
from pdevdb.facts.wording_notes import wording_notes
from pdevdb.output.pages.comments import Comments, comment_lines, commented_kwics, comments_on
from pdevdb.output.pages.layout import command, kwic_line, labelled, paragraph, section
from pdevdb.output.pages.pair import merge_lines, pair_lines
from pdevdb.store import Database, Rows

_MOST_PAIRS = 3
_MOST_KWICS = 3
_MOST_LISTED = 5
_EXPLOITATIONS = {
    "anomalous": "anomalous argument",
    "coercion": "coercion",
    "figurative": "figurative",
    "syntax": "syntax",
}


def entry_page(db: Database, lemma: str, entry: Rows, verdicts: Verdicts) -> list[str]:
    """Return the page of a lemma whose diagnosis is current, from its `entry_rows`."""
    patterns = entry.order(BY_USE).to_dicts()
    names = names_of(db, lemma)
    comments = comments_on(db, lemma)
    history = [f"  {names.shorten(note)}" for note in wording_notes(db, lemma)]
    return [
        f"{lemma}: {counted(len(patterns), 'pattern')}",
        *_verdicts(db, lemma, verdicts[lemma]),
        *section("What to do", _advice(db, lemma, verdicts, names)),
        *section("Rounds and earlier wordings", history),
        *section("Patterns, the most used first", _patterns(db, lemma, patterns, names)),
        *_pairs(db, lemma, names, comments),
        *section("Merges", _merges(db, lemma, names)),
        *section("KWICs that no pattern covers", _uncovered(db, lemma, names, comments)),
        *section("Comments", commented_kwics(db, lemma, comments)),
        *section("Best-pattern choices and tags", _tags(db, lemma, names)),
        *section("Agreement", _agreement(db, lemma)),
    ]


def _verdicts(db: Database, lemma: str, verdicts: list[Verdict]) -> Iterator[str]:
    for _, verdict, certainty, reason in verdicts:
        yield paragraph(f"{verdict[0].upper()}{verdict[1:]}{f' ({certainty})' if certainty else ''}. {reason}")
    if not verdicts:
        yield "  No diagnosis: it has no ratings or tags."
        yield f"  {start_note(db, lemma)}"


def _advice(db: Database, lemma: str, verdicts: Verdicts, names: Names) -> Iterator[str]:
    for step in advice_on(db, [lemma], verdicts, {lemma: names})[lemma]:
        yield paragraph(f"{step.action} {step.reason}", label="-")
        if step.command:  # A command that is wrapped cannot be copied.
            yield f"     {step.how}"


def _patterns(db: Database, lemma: str, patterns: list[dict[str, Any]], names: Names) -> Iterator[str]:
    query = f"""
        SELECT pattern_id, first(text ORDER BY {BEST_EXAMPLE}) FROM detail.entry_example
        WHERE lemma = ? GROUP BY pattern_id
    """
    examples = {pattern_id: f"As in: {text}" for pattern_id, text in db.execute(query, lemma).fetchall()}
    for pattern in patterns:
        pattern_id = pattern["pattern_id"]
        texts = (pattern["definition"], pattern["implicature"], _use(pattern), examples.get(pattern_id))
        yield from labelled(names.label(pattern_id), texts, 2)


def _use(pattern: Mapping[str, Any]) -> str:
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
    return " ".join(facts)


def _pairs(db: Database, lemma: str, names: Names, comments: Comments) -> list[str]:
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
    hint = f"{command(db, 'rivals', lemma)} ranks every pair."
    lines, legend = pair_lines(db, lemma, pairs[:_MOST_PAIRS], names, comments, _MOST_KWICS)
    return section(title, [*lines, paragraph(f"{legend} {hint}")])


def _merges(db: Database, lemma: str, names: Names) -> Iterator[str]:
    merges = ranked_merges(db, lemma).to_dicts()
    for merge in merges[:_MOST_LISTED]:
        yield from merge_lines(db, merge, names, names.listed(merge["patterns"]))
    if len(merges) > 1:
        yield paragraph(best_of(len(merges)))
    yield from _more(len(merges), command(db, "merge", lemma))


def _uncovered(db: Database, lemma: str, names: Names, comments: Comments) -> Iterator[str]:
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
            nearest = names.whole(kwic["nearest_pattern"])
            yield paragraph(f"Nearest is {nearest}, at {kwic['appropriateness']:.1f}.{gaps}", 4)
    yield from _more(len(kwics), command(db, "diagnose", lemma, "--show", "uncovered"))


def _tags(db: Database, lemma: str, names: Names) -> Iterator[str]:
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
        pairs = (f"{names.whole(a)} with {names.whole(b)} on {counted(n, 'KWIC')}" for a, b, n in confusions)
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
