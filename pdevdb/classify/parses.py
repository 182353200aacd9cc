"""The relations between a sentence's words, and the cache of those that each line's target has."""

from collections.abc import Iterator, Sequence

from pdevdb.classify.lines import Line, line_columns
from pdevdb.common.progress import track
from pdevdb.store import Database
from pdevdb.store.language import require_english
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


def links(tree: Tree, target: int | None = None) -> Iterator[tuple[int, str, int]]:
    """Each relation between two words, from both ends. The target counts as a verb whatever the tagger thought."""
    for head, token in enumerate(tree.tokens):
        found = [
            (_RELATIONS[r], child) for child in tree.children(head) if (r := tree.tokens[child].relation) in _RELATIONS
        ]
        if token.pos == "VERB" or head == target:
            found += [(f"pp_{marker}" if marker else slot, child) for slot, child, marker in arguments(tree, head)]
        for child in tree.children(head, "nmod"):
            found += [(f"pp_{tree.tokens[case].lemma}", child) for case in tree.children(child, "case")[:1]]
        for relation, child in found:
            if any(map(str.isalpha, token.lemma)) and any(map(str.isalpha, tree.tokens[child].lemma)):
                yield head, relation, child
                yield child, relation if relation == "and_or" else f"{relation}_of", head


def contexts(tree: Tree, start: int, end: int) -> list[Context]:
    target = tree.token_at(start, end)
    return sorted(
        {(relation, tree.tokens[other].lemma) for word, relation, other in links(tree, target) if word == target}
    )


def parser_for(db: Database) -> Parser:
    remedy = "Parse the lines with a tool for your language, and then run: pdevdb classify corpus FILE.conllu"
    require_english(db, "The parser", remedy)
    return Parser()


def parse_lines(parser: Parser, lines: Sequence[Line]) -> Iterator[list[Context]]:
    excerpts = [line.excerpt() for line in lines]
    trees = parser.parse(line.text for line in excerpts)
    return (contexts(tree, line.start, line.end) for tree, line in zip(trees, excerpts, strict=True))


def parse_tagged_lines(db: Database, lemma: str | None = None) -> None:
    """Parse the tagged lines that have no parse yet."""
    rows = db.execute(
        """
        SELECT DISTINCT text, target_start, target_end FROM detail.tagged_line
        ANTI JOIN detail.line_parse ON line_parse.line_key = line_key(text, target_start, target_end)
        WHERE coalesce(lemma = ?, true)
        ORDER BY length(text), text, target_start
    """,
        lemma,
    ).fetchall()
    if lines := [Line(*row) for row in rows]:
        parsed = track(parse_lines(parser_for(db), lines), "Parsing lines", len(lines))
        store_parses(db, dict(zip(lines, parsed, strict=True)))


def store_parses(db: Database, parses: dict[Line, list[Context]]) -> None:
    columns = line_columns(list(parses))
    columns["relations"] = [[relation for relation, _ in found] for found in parses.values()]
    columns["collocates"] = [[collocate for _, collocate in found] for found in parses.values()]
    key = "line_key(text, target_start, target_end)"
    with db.writing(), db.registered("parsed", columns):
        db.execute(f"DELETE FROM detail.line_parse WHERE line_key IN (SELECT {key} FROM parsed)")
        db.execute(f"INSERT INTO detail.line_parse SELECT {key}, relations, collocates FROM parsed")
