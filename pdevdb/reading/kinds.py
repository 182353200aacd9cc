"""The kinds of table, and how a header shows which one it is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.columns import NUMBERED_RATING, RATER_COLUMN, find_columns, pattern_in, plain, spellings, tagger_in
from pdevdb.reading.sheet_marks import reference_in

_KWIC = "text target_start target_end reference finite opacity"
_PHITAG_USE = "data_id context indices_target_token"
# Results that would pass for data are known by a column of theirs, or else by the name that `export` gives them.
_RESULT_COLUMNS = {"appropriateness_a", "dictionary_percent", "finite_is_automatic", "nearest_pattern", "runner_up"}
_ENTRY_COLUMNS = {"n_lines", "basis", "examples"}  # The view `entry` has no one column that a dictionary could not.
_RESULT_FILES = {"automatic_feature", "pair_entailment", "weighted_tag"}

# Columns that show a table to be about lines or judgments, and no list of types, aliases or people.
_ABOUT_LINES = ("kwic_id", "pattern_id", "text", "left", "right", "score", "best")


def is_result(path: Path, header: Sequence[str]) -> bool:
    has_result_columns = not _RESULT_COLUMNS.isdisjoint(header) or _ENTRY_COLUMNS.issubset(header)
    return path.stem in _RESULT_FILES or has_result_columns


def _any_header(header: Sequence[str]) -> bool:
    return True


def _has_likert(header: Sequence[str]) -> bool:
    """Not long ratings with a column `Likert`, nor a line of a concordance that has the word `liking`."""
    matches = [RATER_COLUMN.fullmatch(name) for name in header if name.lower() != "likert"]
    prefixes = [match[1].lower() for match in matches if match and " " not in match[2]]
    if not any(prefix.startswith("lik") for prefix in prefixes) or find_columns(["annotator"], header):
        return False
    return len(prefixes) > 1 or bool(find_columns(["id", "kwic_id", "text"], [name for name in header if name != "x"]))


def _has_numbered_ratings(header: Sequence[str]) -> bool:
    numbered = [name for name in header if NUMBERED_RATING.fullmatch(name)]
    return len(numbered) > 1 and not find_columns(["annotator"], header)


def _is_aliases(header: Sequence[str]) -> bool:
    """`from` and `to` are common words: quanteda has them for the place of a hit."""
    if "alias" in map(plain, header):
        return not find_columns(_ABOUT_LINES, header)
    return _only("from", "to", "label", "note", "notes", "comment", "comments")(header)


def _has_patterns(header: Sequence[str]) -> bool:
    ours = {"patterna", "patternb", "patternid", "patternnumber", "patternno"}
    return any(pattern_in(name) and plain(name) not in ours for name in header)


def _shows_patterns(header: Sequence[str]) -> bool:
    """A workbook that asks only for tags has its patterns just for reference."""
    return _has_patterns(header) or any(map(reference_in, header))


def _names_pattern(heading: str) -> str | None:
    return reference_in(heading) or pattern_in(heading)


def _has_taggers(header: Sequence[str]) -> bool:
    return sum(map(bool, map(tagger_in, header))) > 1 and not find_columns(["annotator", "best", "pattern_id"], header)


def _has(*names: str) -> Callable[[Sequence[str]], bool]:
    return lambda header: not set(names).isdisjoint(map(plain, header))


def _only(*names: str) -> Callable[[Sequence[str]], bool]:
    return lambda header: set(map(plain, header)) <= {*names, ""}


def _lacks(*columns: str) -> Callable[[Sequence[str]], bool]:
    return lambda header: not find_columns(columns, header)


def _is_roster(header: Sequence[str]) -> bool:
    """Judgments can have a column of groups too, so that alone tells a list of annotators only if it has no others."""
    if find_columns(["excluded"], header):
        return not find_columns(_ABOUT_LINES, header)
    found = find_columns(["annotator", "annotator_group", "anonymous"], header)
    return len(found) == len(list(filter(None, header)))


@dataclass(frozen=True)
class Kind:
    name: str  # Its reader is listed under this name in choosing.py.
    required: str  # Column names; `a|b` asks for either.
    optional: str = ""
    # What else must hold before a header is taken for this kind unasked.
    is_sure: Callable[[Sequence[str]], bool] = _any_header
    # Tells the headings of a table with a column for each annotator or pattern.
    is_series: Callable[[str], object] = lambda heading: False
    is_saved_result: bool = field(default=False, compare=False)  # It only looks like this kind, and is refused.

    def columns(self, header: Sequence[str]) -> dict[str, int]:
        return find_columns(f"{self.required} {self.optional}".replace("|", " ").split(), header)

    def needed(self, header: Sequence[str]) -> set[int]:
        """The columns that are read for their meaning, and not just kept."""
        return {*self.columns(header).values(), *(n for n, name in enumerate(header) if self.is_series(name))}

    def missing(self, header: Sequence[str]) -> list[str]:
        found = self.columns(header)
        absent = [names for names in self.required.split() if found.keys().isdisjoint(names.split("|"))]
        return [names.replace("|", " or ") for names in absent]


def _recorded(name: str, required: str, optional: str = "") -> Kind:
    """Return a kind that `export` writes, and that has no columns but its own."""
    return Kind(name, required, optional, _only(*map(plain, f"{required} {optional}".split())))


# The first that fits is taken, and files are read in this order, since a PhiTag file needs those above it.
KINDS = (
    Kind("study", "language scale_min scale_max", "made_up"),
    _recorded("adjudications", "lemma kwic_id pattern_id decided_by", "exploitation reason"),
    _recorded("kept-apart", "lemma pattern_a pattern_b reason"),
    _recorded("pinned-examples", "lemma pattern_id kwic_id pinned"),
    _recorded("study-rounds", "lemma round position is_latest"),
    _recorded("earlier-wordings", "lemma version pattern_id lineage", "definition implicature pattern_now"),
    _recorded("earlier-ratings", "lemma round version kwic_id pattern_id annotator score earlier"),
    _recorded("earlier-choices", "lemma round version kwic_id annotator pattern_id exploitation earlier"),
    _recorded("earlier-cells", "lemma round kwic_id annotator name value earlier", "version pattern_id pattern_b"),
    Kind("phitag-uses", _PHITAG_USE, "lemma indices_target_sentence"),
    Kind("phitag-senses", "sense_id definition", "lemma", _lacks("implicature")),
    Kind("phitag-instances", "instance_id data_ids label_set", "non_label"),
    Kind("phitag-judgments", "instance_id label", "annotator"),
    Kind("wug-uses", "identifier context indexes_target_token", "lemma"),
    Kind("wug-senses", "identifier_sense description_sense", "lemma"),
    Kind("wug-choices", "identifier identifier_sense", "annotator lemma"),
    Kind("wug-judgments", "identifier1 identifier2 judgment", "annotator lemma"),
    Kind(
        "gradeup",
        "",
        "id lemma kwic_id pattern_id text finite opacity",
        _has_likert,
        RATER_COLUMN.fullmatch,
    ),
    Kind("entailment", "pattern_a pattern_b mutual_entailment", "lemma annotator"),
    Kind("ratings", "kwic_id pattern_id score", f"lemma annotator {_KWIC}"),
    Kind("wide-ratings", "kwic_id pattern_id", f"lemma {_KWIC}", _has_numbered_ratings, NUMBERED_RATING.fullmatch),
    Kind(
        "decisions",
        "kwic_id decision decided_by",
        f"lemma reason {_KWIC}",
        lambda header: not _has_patterns(header),
        reference_in,
    ),
    Kind("sheet", "kwic_id", f"lemma annotator best {_KWIC}", _shows_patterns, _names_pattern),
    Kind("extras", "lemma name value", "kwic_id pattern_id pattern_b annotator", _lacks("text", "left", "best")),
    Kind(
        "concordance",
        "left node right",
        "lemma pattern_id best exploitation kwic_id annotator reference",
    ),
    Kind(
        "best",
        "kwic_id best|pattern_id",
        f"lemma annotator exploitation {_KWIC}",
        _has("best", "bestpattern", "wsd", "tag", "exploitation"),  # Or it may be ratings under another name.
    ),
    Kind("taggers", "kwic_id", f"lemma {_KWIC}", _has_taggers, tagger_in),
    Kind(
        "wordnet-senses",
        "lemma pattern_id synset sense_rank attested lexicographer_file synonyms hypernyms verb_group frames gloss",
        "definition causes see_also derivations",
    ),
    Kind("patterns", "pattern_id definition|implicature", "lemma percent flag example", _lacks("kwic_id")),
    Kind("features", "kwic_id", f"lemma {_KWIC}", _has("finite", "finiteness", "opacity")),
    Kind("kwics", "kwic_id text", f"lemma {_KWIC}", _lacks("pattern_id", "annotator", "score")),
    Kind("sentences", "reference text", "lemma pattern_id best annotator", _lacks("kwic_id", "score")),
    Kind(
        "examples",
        "pattern_id example|text",
        "lemma",
        _only("lemma", "pattern", "patternid", "text", "example"),
    ),
    Kind("ontology", "type parent", is_sure=_lacks(*_ABOUT_LINES)),
    Kind("labels", "lemma label meaning", "gloss", _only("lemma", "label", "meaning", "gloss")),
    Kind("aliases", "alias label|to", is_sure=_is_aliases),
    Kind("annotators", "annotator excluded|annotator_group", "anonymous", _is_roster),
)
# The kinds that only an export has, and the table that each fills.
RECORDS = {
    "adjudications": "adjudication",
    "kept-apart": "detail.kept_apart",
    "pinned-examples": "detail.pinned_example",
    "study-rounds": "round",
    "earlier-wordings": "detail.wording",
    "earlier-ratings": "detail.given_rating",
    "earlier-choices": "detail.given_best_pattern",
    "earlier-cells": "detail.given_extra_value",
}
KIND_NAMED = {kind.name: kind for kind in KINDS}
_OTHER_KINDS = {"long": "ratings", "longratings": "ratings", "sketchengine": "concordance", "sketch": "concordance"}
_OTHER_KINDS |= {"senseval": "key", "semeval": "key", "keys": "key"}


def declared_kind(name: str) -> str | None:
    """The kind that --as names; None for the formats that are always known by their files."""
    if plain(name) in ("phitag", "wordnet", "conllu", "wug", "wugs", "dwug"):
        return None
    name = _OTHER_KINDS.get(plain(name), plain(name))
    names = [*KIND_NAMED, "entries", "key", "corpus"]
    for each in names:
        if plain(each) in (name, f"{name}s"):
            return each
    listed = ", ".join(sorted(each for each in names if "-" not in each))
    raise PdevdbError(f"There is no kind of file called {name!r}", f"Give --as one of: {listed}.")


def renamings(pairs: Sequence[str]) -> dict[str, str]:
    """From `ours=theirs`, our name for each of theirs."""
    if not pairs:
        return {}
    known = {column for kind in KINDS for column in re.split("[ |]", f"{kind.required} {kind.optional}") if column}
    found = {}
    for pair in pairs:
        ours, _, theirs = (part.strip() for part in pair.partition("="))
        is_ours = any(plain(ours) in spellings(column) for column in known)
        if not theirs or not (is_ours or RATER_COLUMN.fullmatch(ours) or pattern_in(ours) or tagger_in(ours)):
            raise PdevdbError(
                f"--column {pair} does not start with one of pdevdb's column names",
                "Write ours=theirs, as in --column score=Rating. Ours include lemma, kwic_id, pattern, annotator, "
                "score, text, definition, implicature, left, node and right.",
            )
        found[plain(theirs)] = ours
    return found
