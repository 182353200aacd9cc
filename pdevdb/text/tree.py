"""A dependency tree with Universal Dependencies labels, whichever parser or file it came from."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Token(NamedTuple):
    """A word. `head` is an index into the tree's tokens, or -1 for a root; `text[start:end]` is its place."""

    form: str
    lemma: str
    pos: str
    tag: str
    features: str
    head: int
    relation: str
    start: int
    end: int
    misc: str = "_"  # CoNLL-U's last field
    has_lemma: bool = True  # if not, `lemma` is the form


@dataclass(frozen=True)
class Tree:
    """A parsed text. It has one root for each of its sentences."""

    text: str
    tokens: tuple[Token, ...]

    @property
    def is_parsed(self) -> bool:
        """Whether the words have relations. CoNLL-U may leave them out."""
        return any(token.relation != "_" for token in self.tokens)

    def children(self, head: int, *relations: str) -> list[int]:
        """Return a token's dependents, in order. A relation such as `obl` also selects its subtypes (`obl:agent`)."""
        found = []
        for child in self._dependents[head]:
            relation = self.tokens[child].relation
            if not relations or relation in relations or relation.partition(":")[0] in relations:
                found.append(child)
        return found

    def token_at(self, start: int, end: int) -> int | None:
        """Return the target at these character offsets: the first verb there, or else the first token."""
        found = [i for i, token in enumerate(self.tokens) if token.start < end and token.end > start]
        return min(found, key=lambda i: self.tokens[i].pos not in ("VERB", "AUX"), default=None)

    @cached_property
    def _dependents(self) -> list[list[int]]:
        dependents: list[list[int]] = [[] for _ in range(len(self.tokens) + 1)]  # the last holds the roots
        for i, token in enumerate(self.tokens):
            dependents[token.head].append(i)
        return dependents
