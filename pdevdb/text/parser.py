"""Trees from raw English text, by spaCy, relabelled as Universal Dependencies."""

import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pdevdb.common.errors import PdevdbError
from pdevdb.text.tree import Token, Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

DEFAULT_MODEL = "en_core_web_sm"
MODEL_VARIABLE = "PDEVDB_SPACY_MODEL"
MAX_CHARACTERS = 100_000

# spaCy's English labels that have another name in Universal Dependencies.
_RELATIONS = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "advmod",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def model_name(model: str | Path | None) -> str:
    return str(model or os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL)


class Parser:
    """An English spaCy model, by package name or from a folder. The environment can change the default."""

    def __init__(self, model: str | Path | None = None) -> None:
        self.name = model_name(model)
        download = f"python -m spacy download {DEFAULT_MODEL}"
        if not find_spec("spacy"):
            raise PdevdbError(
                "The parser is not installed", f'Run pip install ".[parser]" in the clone, and then: {download}'
            )
        import spacy

        try:
            self._pipeline = spacy.load(self.name, exclude=["ner"])
        except (OSError, ValueError, AttributeError):  # AttributeError: the name of a package that is no model
            raise PdevdbError(
                f"spaCy has no model {self.name}",
                f"Install the English one: {download}, or set {MODEL_VARIABLE} to a folder with a model's config.cfg.",
            ) from None
        if self._pipeline.lang != "en" or "parser" not in self._pipeline.pipe_names:
            raise PdevdbError(f"The spaCy model {self.name} does not parse English", f"Use this one: {download}")

    def parse(self, texts: Iterable[str]) -> Iterator[Tree]:
        """One tree for each text, in order, streamed."""
        return map(_tree, self._pipeline.pipe(map(_within_limit, texts), batch_size=64))


def _within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise PdevdbError(
            f"The text that starts {text[:40]!r} is longer than the {MAX_CHARACTERS:,} characters that can be parsed",
            "Split it into paragraphs or sentences.",
        )
    return text


def _tree(doc: "Doc") -> Tree:
    heads = [-1 if word.head.i == word.i else word.head.i for word in doc]
    relations = ["mark" if word.tag_ == "TO" else _RELATIONS.get(word.dep_, word.dep_) for word in doc]

    def promote(content: int, function: int, relation: str, function_relation: str) -> None:
        """Content words are the heads: put one in the place of the function word that spaCy set above it."""
        above = heads[function]
        heads[:] = [content if head == function else head for head in heads]
        heads[content], relations[content] = above, relation
        heads[function], relations[function] = content, function_relation

    for word in doc:
        above = heads[word.i]
        if above != word.head.i:
            continue  # a sister has taken that head's place already
        if word.dep_ in ("pobj", "pcomp") and word.pos_ != "ADP":
            clause, on_noun = word.dep_ == "pcomp", word.head.head.pos_ in _NOMINAL
            relation = relations[above]
            if word.head.dep_ in ("prep", "dative", "pcomp"):
                relation = ("acl" if on_noun else "advcl") if clause else ("nmod" if on_noun else "obl")
            promote(word.i, above, relation, "mark" if clause else "case")
        elif word.dep_ in ("attr", "acomp") and word.head.lemma_ == "be":
            if any(sister.dep_ == "expl" for sister in word.head.children):
                relations[word.i] = "nsubj"
            else:
                promote(word.i, above, relations[above], "cop")
    for i, relation in enumerate(relations):  # spaCy chains conjuncts; here they all hang on the first
        while relation == "conj" and heads[i] >= 0 and relations[heads[i]] == "conj":
            heads[i] = heads[heads[i]]
    tokens = (
        Token(w.text, w.lemma_.lower(), w.pos_, w.tag_, str(w.morph), head, relation, w.idx, w.idx + len(w))
        for w, head, relation in zip(doc, heads, relations, strict=True)
    )
    return Tree(doc.text, tuple(tokens))
