"""The background corpus, counted as dependency triples."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pdevdb.classify.lines import Line
from pdevdb.classify.parses import Parse, links, parser_for, store_parses
from pdevdb.classify.text import paragraphs
from pdevdb.common.errors import PdevdbError
from pdevdb.common.progress import track
from pdevdb.reading.trees import is_conllu, read_conllu
from pdevdb.store import Database
from pdevdb.text.tree import Tree

Counts = Counter[tuple[str, str, str]]  # by word, relation and collocate

_TRIPLES_AT_ONCE = 200_000


def store_corpus(db: Database, paths: Sequence[Path], encoding: str | None) -> int:
    """Replace the triples, and return the number of texts. A text that is a KWIC gives that KWIC its parse."""
    kwics = _kwics_by_text(db)
    db.execute("CREATE OR REPLACE TEMP TABLE counted AS FROM detail.triple LIMIT 0")
    counts = Counts()
    parses = {}
    n_texts = 0
    for tree in track(_trees(db, paths, encoding), "Reading the corpus"):
        n_texts += 1
        if not tree.is_parsed:
            continue
        if len(counts) >= _TRIPLES_AT_ONCE:
            _set_aside(db, counts)
        counts.update((tree.tokens[a].lemma, relation, tree.tokens[b].lemma) for a, relation, b in links(tree))
        for line in kwics.get(_squeezed(tree.text), []):
            parses[line] = Parse.of(tree, *_same_place(line, tree.text))
    if counts:
        _set_aside(db, counts)
    if not db.value("SELECT count(*) FROM counted"):
        raise PdevdbError("The corpus has no dependency triples", "Give files of running text, or parsed CoNLL-U.")
    db.execute("""
        DELETE FROM detail.triple;
        INSERT INTO detail.triple
        SELECT word, relation, collocate, sum(frequency) FROM counted GROUP BY ALL ORDER BY ALL;
        DROP TABLE counted
    """)
    if parses:
        store_parses(db, parses)
    return n_texts


def _kwics_by_text(db: Database) -> dict[str, list[Line]]:
    query = "SELECT text, target_start, target_end FROM detail.located_line WHERE target_end <= length(text)"
    kwics = defaultdict(list)
    for line in map(Line._make, db.execute(query).fetchall()):
        kwics[_squeezed(line.text)].append(line)
    return kwics


def _set_aside(db: Database, counts: Counts) -> None:
    words, relations, collocates = zip(*counts, strict=True)
    db.insert("counted", {"word": words, "relation": relations, "collocate": collocates, "frequency": counts.values()})
    counts.clear()


def _trees(db: Database, paths: Sequence[Path], encoding: str | None) -> Iterator[Tree]:
    parser = None if all(map(is_conllu, paths)) else parser_for(db)
    for path in paths:
        if parser is None or is_conllu(path):
            yield from read_conllu(path, encoding)
        else:
            yield from parser.parse(" ".join(text.split()) for _, text in paragraphs(path, encoding))


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _same_place(line: Line, text: str) -> tuple[int, int]:
    """Return the target's offsets in a text that differs from the line only in its spaces."""
    places = [i for i, character in enumerate(text) if not character.isspace()] + [len(text)]
    n_before = len(_squeezed(line.text[: line.start]))
    n_to_end = len(_squeezed(line.text[: line.end]))
    return places[n_before], places[n_to_end - 1] + 1
