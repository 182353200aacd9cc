"""The uses of a lemma in a corpus, each once, in an order that is random but always the same."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pdevdb.reading import trees
from pdevdb.reading.scanning import REACH, places
from pdevdb.text.forms import Finder
from pdevdb.text.sentences import sentence_around
from pdevdb.text.uses import use_in_tree


class Hit(NamedTuple):
    """A sentence with a form of the lemma. `left` and `right` hold the spaces around `node`."""

    left: str
    node: str
    right: str
    file: int  # its place among the corpus's files
    line: int
    is_tagged: bool = False  # the file says that the word has the lemma's part of speech


def text_hits(path: Path, encoding: str | None, finder: Finder, file: int) -> Iterator[Hit]:
    for line, before, after in places(path, encoding, finder.forms):
        text = before + after
        start = len(before)
        end = finder.end_of_use(text, start)
        if end:
            first, last = sentence_around(text, start, end)
            yield _hit(text[first:start], text[start:end], text[end:last], file, line)


def conllu_hits(path: Path, encoding: str | None, finder: Finder, file: int) -> Iterator[Hit]:
    """Build the tree of a sentence only if a form or the lemma stands in one of its fields."""
    for lines, columns in trees.sentence_lines(path, encoding):
        fields = "\t".join([line for _, line in lines]).lower().split("\t")
        if finder.forms.isdisjoint(fields) and not finder.may_be_split:
            continue
        tree = trees.tree_of(path, lines, columns)
        for index, token in enumerate(tree.tokens):
            span = use_in_tree(tree, index, finder.lemma, finder.language)
            if span:
                start, end = span
                left, right = tree.text[:start][-REACH:], tree.text[end:][:REACH]
                hit = _hit(left, tree.text[start:end], right, file, lines[0][0])
                yield hit._replace(is_tagged=token.pos != "_")


def _hit(left: str, node: str, right: str, file: int, line: int) -> Hit:
    """Return the hit with single spaces and composed accents, so that its id does not depend on the layout."""
    text = f"{left}\0{node}\0{right}"
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    parts = text.split("\0")
    if len(parts) > 3:  # The text had such a character itself.
        return _hit(left.replace("\0", " "), node, right.replace("\0", " "), file, line)
    return Hit(parts[0], parts[1], parts[2], file, line)


class Shuffle:
    """Orders the distinct hits by a digest of their text, so that a larger sample holds each smaller one.

    With a `pool`, it holds at most twice that many at once, and searches again if more are asked for.
    """

    def __init__(self, search: Callable[[], Iterable[Hit]], pool: int | None) -> None:
        self._search = search
        self._pool = pool
        self.n_hits = 0  # with repeats

    def __iter__(self) -> Iterator[Hit]:
        floor: bytes | None = b""
        while floor is not None:
            hits, floor = self._lowest_above(floor)
            yield from hits

    def _lowest_above(self, floor: bytes) -> tuple[list[Hit], bytes | None]:
        """Return the next hits in order, and the last one's digest if there are more."""
        kept: dict[bytes, Hit] = {}
        ceiling = None
        self.n_hits = 0
        for hit in self._search():
            self.n_hits += 1
            digest = hashlib.md5("\t".join(hit[:3]).encode(), usedforsecurity=False).digest()
            if digest > floor and (ceiling is None or digest < ceiling):
                kept.setdefault(digest, hit)
                if self._pool and len(kept) >= 2 * self._pool:
                    kept = dict(sorted(kept.items())[: self._pool])
                    ceiling = max(kept)
        return [kept[digest] for digest in sorted(kept)], ceiling
