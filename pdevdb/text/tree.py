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


@dataclass(frozen=True)
class Tree:
    """A parsed text. It has one root for each of its sentences."""

    text: str
    tokens: tuple[Token, ...]

    def children(self, head: int, *relations: str) -> list[int]:
        """The dependents of a token, in order. A relation such as `obl` also selects its subtypes (`obl:agent`)."""
        return [
            child
            for child in self._dependents[head]
            if not relations
            or (relation := self.tokens[child].relation) in relations
            or relation.partition(":")[0] in relations
        ]

    def token_at(self, start: int, end: int) -> int | None:
        """The target at these character offsets: the first verb among the tokens there, or else the first token."""
        found = [i for i, token in enumerate(self.tokens) if token.start < end and token.end > start]
        return min(found, key=lambda i: self.tokens[i].pos not in ("VERB", "AUX"), default=None)

    @cached_property
    def _dependents(self) -> list[list[int]]:
        dependents: list[list[int]] = [[] for _ in range(len(self.tokens) + 1)]  # the last holds the roots
        for i, token in enumerate(self.tokens):
            dependents[token.head].append(i)
        return dependents
