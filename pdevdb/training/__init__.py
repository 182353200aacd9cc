"""Word vectors from a dictionary's text. Nothing here touches the database, so another process can run it."""

import importlib
from dataclasses import dataclass

from pdevdb.training import corpus, embeddings
from pdevdb.training.embeddings import Floats


@dataclass(frozen=True)
class Training:
    """Calling it gives the words that are common enough and, if there are enough of those, a row for each."""

    texts: tuple[str, ...]
    aliases: tuple[tuple[str, str], ...]
    language: str
    embedding: str
    seed: int

    def __call__(self) -> tuple[list[str], Floats | None]:
        sentences = corpus.sentences(self.texts, self.language, corpus.lemmatiser(self.language) or str)
        if aliases := dict(self.aliases):
            sentences = [[aliases.get(token, token) for token in sentence] for sentence in sentences]
        words = embeddings.vocabulary(sentences)
        embed = embeddings.ppmi if self.embedding == "ppmi" else embeddings.word2vec
        return words, embed(sentences, words, self.seed) if len(words) > embeddings.DIMENSIONS else None


def prepare(language: str) -> None:
    """Load what training needs, which takes as long as training on a dictionary of PDEV's size."""
    for module in ("scipy.sparse.linalg", "threadpoolctl"):
        importlib.import_module(module)
    corpus.lemmatiser(language)


def lemmas_of(tokens: list[str], language: str) -> dict[str, str] | None:
    """None for a language without a word list."""
    lemma_of = corpus.lemmatiser(language)
    return {token: lemma_of(token) for token in tokens} if lemma_of else None
