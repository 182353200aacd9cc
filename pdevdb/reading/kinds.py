"""The kinds of table, and how a header shows which one it is."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pdevdb.common.errors import PdevdbError

# Other names for our columns, without case or punctuation, the likeliest first. Our own name always comes before them.
_SYNONYMS = {
    "lemma": "verb headword",
    "pattern_id": "pattern patternnumber patternno sense senseid",
    "kwic_id": "sentid sentenceid lineid sentenceno sentencenumber lineno linenumber kwicno",
    "annotator": "annotatorid rater",
    "score": "rating likert",
    "text": "kwic sentence context",
    "percent": "percentage",
    "finite": "finiteness",
    "pattern_a": "pattern1",
    "pattern_b": "pattern2",
    "mutual_entailment": "entailment",
    "best": "bestpattern wsd tag",
    "id": "jointid x",
    "left": "leftcontext",
    "node": "kwic keyword target",
    "right": "rightcontext",
    "type": "term semantictype",
    "alias": "from",
    "example": "examples",
}
_KWIC = "text target_start target_end reference finite opacity"
_PHITAG_USE = "data_id context indices_target_token"
# Results that would pass for data are known by a column of theirs, or else by the name that `export` gives them.
_RESULT_COLUMNS = {"appropriateness_a", "dictionary_percent", "finite_is_automatic", "nearest_pattern", "runner_up"}
_RESULT_FILES = {"automatic_feature", "pair_entailment", "weighted_tag"}

RATER_COLUMN = re.compile(r"(lik(?!(?-i:el|e[ds]?$)|elih|ely$)(?:ert)?|wsd(?:[\W_]*num)?)[\W_]*(\w.*)", re.IGNORECASE)
_NUMBERED_PATTERN = re.compile(
    r"(?:(?:pattern|sense|p)[ _.#]*)?(\d{1,3}(?:\.\d+)*[a-z]?)"
    r"(?: *[(\[].*|[:.](?: .*)?| [-\u2013=] .*| score| rating)?",
    re.IGNORECASE,
)
_TAGGER_COLUMN = re.compile(r"(?:best(?:[ _]?pattern)?|tag|wsd)[ _.]+(\w.*)", re.IGNORECASE)
_NAMED_PATTERN = re.compile(r"pattern +(\S.*?) *(?:\n.*)?", re.IGNORECASE | re.DOTALL)


def tagger_in(heading: str) -> str | None:
    """The annotator whose best patterns a column such as `Best Ann` holds."""
    found = _TAGGER_COLUMN.fullmatch(heading)
    return found[1] if found and plain(heading) not in spellings("best") else None


def pattern_in(heading: str) -> str | None:
    """The pattern that a sheet's column rates. A reminder of its meaning may follow the number."""
    found = _NUMBERED_PATTERN.fullmatch(heading) or _NAMED_PATTERN.fullmatch(heading)
    return found[1] if found else None


def is_result(path: Path, header: Sequence[str]) -> bool:
    return path.stem in _RESULT_FILES or not _RESULT_COLUMNS.isdisjoint(header)


def _any_header(header: Sequence[str]) -> bool:
    return True


def _has_likert(header: Sequence[str]) -> bool:
    """Not long ratings with a column `Likert`, nor a line of a concordance that has the word `liking`."""
    raters = [found for name in header if name.lower() != "likert" and (found := RATER_COLUMN.fullmatch(name))]
    names = [found[1].lower() for found in raters if " " not in found[2]]
    has_more = len(names) > 1 or find_columns(["id", "kwic_id", "text"], [name for name in header if name != "x"])
    return any(name.startswith("lik") for name in names) and bool(has_more) and not find_columns(["annotator"], header)


def _has_patterns(header: Sequence[str]) -> bool:
    ours = {"patterna", "patternb", "patternid", "patternnumber", "patternno"}
    return any(pattern_in(name) and plain(name) not in ours for name in header)


def _has_taggers(header: Sequence[str]) -> bool:
    return sum(map(bool, map(tagger_in, header))) > 1 and not find_columns(["annotator", "best", "pattern_id"], header)


def _has(*names: str) -> Callable[[Sequence[str]], bool]:
    return lambda header: not set(names).isdisjoint(map(plain, header))


def _only(*names: str) -> Callable[[Sequence[str]], bool]:
    return lambda header: set(map(plain, header)) <= {*names, ""}


def _lacks(*columns: str) -> Callable[[Sequence[str]], bool]:
    return lambda header: not find_columns(columns, header)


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
        return [
            names.replace("|", " or ") for names in self.required.split() if found.keys().isdisjoint(names.split("|"))
        ]


# The first that fits is taken, and files are read in this order, since a PhiTag file needs those above it.
KINDS = (
    Kind("study", "language scale_min scale_max", "made_up"),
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
    Kind("sheet", "kwic_id", f"lemma annotator best {_KWIC}", _has_patterns, pattern_in),
    Kind("extras", "lemma name value", "kwic_id pattern_id pattern_b annotator"),
    Kind(
        "concordance",
        "left node right",
        "lemma pattern_id best kwic_id annotator reference",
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
    Kind("patterns", "pattern_id definition|implicature", "lemma percent flag example"),
    Kind("features", "kwic_id", f"lemma {_KWIC}", _has("finite", "finiteness", "opacity")),
    Kind("kwics", "kwic_id text", f"lemma {_KWIC}", _lacks("pattern_id", "annotator", "score")),
    Kind(
        "examples",
        "pattern_id example|text",
        "lemma",
        _only("lemma", "pattern", "patternid", "text", "example"),
    ),
    Kind("ontology", "type parent"),
    Kind("aliases", "alias label|to"),
    Kind("annotators", "annotator excluded"),
)
KIND_NAMED = {kind.name: kind for kind in KINDS}
_OTHER_KINDS = {"long": "ratings", "longratings": "ratings", "sketchengine": "concordance", "sketch": "concordance"}
_OTHER_KINDS |= {"senseval": "key", "semeval": "key", "keys": "key"}


@lru_cache(4096)
def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold()) or name.strip().replace("%", "percent")


def spellings(column: str) -> list[str]:
    return [plain(column), *_SYNONYMS.get(column, "").split()]


def find_columns(ours: Sequence[str], header: Sequence[str]) -> dict[str, int]:
    """Where each of our columns is, if it is there."""
    places = {plain(name): index for index, name in reversed(list(enumerate(header)))}
    found: dict[str, int] = {}
    for column in ours:
        if spelling := next((spelling for spelling in spellings(column) if spelling in places), None):
            found[column] = places.pop(spelling)
    return found


def declared_kind(name: str) -> str | None:
    """The kind that --as names; None for the formats that are always known by their files."""
    if plain(name) in ("phitag", "wordnet", "conllu", "wug", "wugs", "dwug"):
        return None
    name = _OTHER_KINDS.get(plain(name), plain(name))
    names = [*KIND_NAMED, "entries", "key", "corpus"]
    if found := next((each for each in names if plain(each) in (name, f"{name}s")), None):
        return found
    listed = ", ".join(sorted(each for each in names if "-" not in each))
    raise PdevdbError(f"There is no kind of file called {name!r}", f"Give --as one of: {listed}.")


def renamings(pairs: Sequence[str]) -> dict[str, str]:
    """From `ours=theirs`, our name for each of theirs."""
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
