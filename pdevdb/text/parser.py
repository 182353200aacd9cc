"""Trees from raw English text, by spaCy, relabelled as Universal Dependencies."""

import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pdevdb.common.errors import PdevdbError
from pdevdb.text.tree import Token, Tree
from pdevdb.text.universal import to_universal

if TYPE_CHECKING:
    from spacy.tokens import Doc

DEFAULT_MODEL = "en_core_web_sm"
MODEL_VARIABLE = "PDEVDB_SPACY_MODEL"
MAX_CHARACTERS = 100_000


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
        """Return one tree for each text, in order, streamed."""
        return map(_tree, self._pipeline.pipe(map(_within_limit, texts), batch_size=64))


def _within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise PdevdbError(
            f"The text that starts {text[:40]!r} is longer than the {MAX_CHARACTERS:,} characters that can be parsed",
            "Split it into paragraphs or sentences.",
        )
    return text


def _tree(doc: "Doc") -> Tree:
    tokens = [
        Token(
            form=word.text,
            lemma=word.lemma_.lower(),
            pos=word.pos_,
            tag=word.tag_,
            features=str(word.morph),
            head=-1 if word.head.i == word.i else word.head.i,
            relation=word.dep_,
            start=word.idx,
            end=word.idx + len(word),
        )
        for word in doc
    ]
    return Tree(doc.text, to_universal(tokens))
