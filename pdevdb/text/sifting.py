"""Leave out the hits of a search that only look like the verb: `the answer`, or `gave it a push up the hill`."""

from collections.abc import Sequence
from functools import cached_property

from pdevdb.common.errors import PdevdbError
from pdevdb.common.lemmas import is_verb
from pdevdb.text.forms import follows_determiner, particles_of
from pdevdb.text.parser import Parser
from pdevdb.text.tree import Tree
from pdevdb.text.uses import has_particles

Parts = tuple[str, str, str]  # the left context, the node and the right context

_REACH = 150  # characters on each side, which is enough to tell a part of speech
_NOUN_MARKS = ("det", "amod", "nmod:poss", "nummod", "case")


class Sieve:
    """A lost use is never seen again, while a stray noun costs one key press: so in doubt, a hit is kept."""

    CHUNK = 64

    def __init__(self, lemma: str, language: str) -> None:
        self._particles = particles_of(lemma)
        self._is_verb = is_verb(lemma)
        self._language = language
        self.n_left_out = 0
        self.caveat = ""  # why nouns may be left among the hits

    def keeps(self, hits: Sequence[Parts]) -> list[bool]:
        """Say of each hit whether it may be a use of the lemma."""
        if not hits or not self._is_verb:
            return [True] * len(hits)
        if self._language != "en":
            self.caveat = "Nouns of the same spelling are left out in English only, or where CoNLL-U marks them."
            return [True] * len(hits)
        verdicts = [not follows_determiner(left, len(left)) for left, _, _ in hits]
        doubtful = [n for n, hit in enumerate(hits) if verdicts[n] and self._needs_parse(hit[1])]
        if doubtful and self._parser:
            excerpts = [(hits[n][0][-_REACH:], hits[n][1], hits[n][2][:_REACH]) for n in doubtful]
            trees = self._parser.parse(map("".join, excerpts))
            for n, (left, node, _), tree in zip(doubtful, excerpts, trees, strict=True):
                verdicts[n] = self._is_use(tree, len(left), node)
        return verdicts

    def _needs_parse(self, node: str) -> bool:
        is_participle = node.endswith("ed") and not node.endswith(("eed", "shed", "bed"))
        return bool(self._particles) or not is_participle

    def _is_use(self, tree: Tree, start: int, node: str) -> bool:
        word = tree.token_at(start, start + 1)
        if word is None:
            return True
        if is_noun(tree, word):
            return False
        is_whole = len(node.split()) > len(self._particles)
        return is_whole or has_particles(tree, word, self._particles)

    @cached_property
    def _parser(self) -> Parser | None:
        try:
            return Parser()
        except PdevdbError as error:
            self.caveat = f"Some lines may be nouns, which a parser would leave out. {error}"
            return None


def is_noun(tree: Tree, word: int) -> bool:
    """Say whether the tagger took the word for a noun, and the parse bears that out."""
    token = tree.tokens[word]
    if token.pos not in ("NOUN", "PROPN") or tree.children(word, "obj", "nsubj", "aux", "mark"):
        return False
    if tree.children(word, *_NOUN_MARKS):
        return True
    is_gerund = token.form.lower().endswith("ing")
    return token.relation in ("nsubj", "nsubj:pass", "obj", "compound") and not is_gerund
