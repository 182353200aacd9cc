"""The relations between a sentence's words, and the cache of what each line's parse says of its target."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pdevdb.classify.lines import Line, line_columns
from pdevdb.common.progress import track
from pdevdb.store import Database
from pdevdb.store.language import require_english
from pdevdb.text.frames import Filler, frame
from pdevdb.text.grammar import arguments
from pdevdb.text.parser import Parser
from pdevdb.text.tree import Tree

Context = tuple[str, str]  # a relation and a collocate

_RELATIONS = {
    "amod": "modifier",
    "compound": "modifier",
    "advmod": "modifier",
    "compound:prt": "particle",
    "conj": "and_or",
}
_KEY = "line_key(text, target_start, target_end)"


class Parse(NamedTuple):
    """What is kept of a line's tree."""

    contexts: list[Context]
    fillers: list[Filler]

    @classmethod
    def of(cls, tree: Tree, start: int, end: int) -> "Parse":
        target = tree.token_at(start, end)
        return cls(contexts(tree, start, end), [] if target is None else frame(tree, target))


def links(tree: Tree, target: int | None = None) -> Iterator[tuple[int, str, int]]:
    """Yield each relation between two words, from both ends. The target counts as a verb whatever its tag."""
    for head, token in enumerate(tree.tokens):
        if not _has_letters(token.lemma):
            continue
        for relation, child in _dependents(tree, head, is_verb=token.pos == "VERB" or head == target):
            if _has_letters(tree.tokens[child].lemma):
                yield head, relation, child
                yield child, relation if relation == "and_or" else f"{relation}_of", head


def _dependents(tree: Tree, head: int, *, is_verb: bool) -> Iterator[tuple[str, int]]:
    for child in tree.children(head):
        if tree.tokens[child].relation in _RELATIONS:
            yield _RELATIONS[tree.tokens[child].relation], child
    for slot, child, preposition in arguments(tree, head) if is_verb else ():
        yield f"pp_{preposition}" if preposition else slot, child
    for child in tree.children(head, "nmod"):
        for case in tree.children(child, "case")[:1]:
            yield f"pp_{tree.tokens[case].lemma}", child


def _has_letters(word: str) -> bool:
    return any(map(str.isalpha, word))


def contexts(tree: Tree, start: int, end: int) -> list[Context]:
    """Return the relations and collocates of the word at these offsets."""
    target = tree.token_at(start, end)
    found = {(relation, tree.tokens[other].lemma) for word, relation, other in links(tree, target) if word == target}
    return sorted(found)


def parser_for(db: Database) -> Parser:
    remedy = "Parse the lines with a tool for your language, and then run: pdevdb classify corpus FILE.conllu"
    require_english(db, "The parser", remedy)
    return Parser()


def parse_lines(parser: Parser, lines: Sequence[Line]) -> Iterator[list[Context]]:
    return (parse.contexts for parse in _parses(parser, lines))


def _parses(parser: Parser, lines: Sequence[Line]) -> Iterator[Parse]:
    excerpts = [line.excerpt() for line in lines]
    trees = parser.parse(line.text for line in excerpts)
    return (Parse.of(tree, line.start, line.end) for tree, line in zip(trees, excerpts, strict=True))


def parse_tagged_lines(db: Database, lemma: str | None = None) -> None:
    """Parse the tagged lines that have no parse yet."""
    parse_missing(db, "detail.line_parse", "FROM detail.tagged_line WHERE lemma = coalesce(?, lemma)", lemma)


def parse_missing(db: Database, cache: str, lines: str, *parameters: object) -> None:
    """Parse those of a query's lines that the cache, line_parse or line_frame, lacks. Both get the result."""
    query = f"""
        SELECT DISTINCT text, target_start, target_end FROM ({lines})
        ANTI JOIN {cache} AS known ON known.line_key = {_KEY}
        ORDER BY length(text), text, target_start"""
    missing = [Line(*row) for row in db.execute(query, *parameters).fetchall()]
    if missing:
        parsed = track(_parses(parser_for(db), missing), "Parsing lines", len(missing))
        store_parses(db, dict(zip(missing, parsed, strict=True)))


def store_parses(db: Database, parses: Mapping[Line, Parse]) -> None:
    columns = line_columns(list(parses))
    for place, name in enumerate(("relations", "collocates")):
        columns[name] = [[context[place] for context in parse.contexts] for parse in parses.values()]
    for place, name in enumerate(("slots", "markers", "words", "kinds")):
        columns[name] = [[filler[place] for filler in parse.fillers] for parse in parses.values()]
    caches = {"detail.line_parse": "relations, collocates", "detail.line_frame": "slots, markers, words, kinds"}
    with db.computing(only=caches), db.registered("parsed", columns):
        for cache, names in caches.items():
            db.execute(f"DELETE FROM {cache} WHERE line_key IN (SELECT {_KEY} FROM parsed)")
            db.execute(f"INSERT INTO {cache} SELECT {_KEY}, {names} FROM parsed")
