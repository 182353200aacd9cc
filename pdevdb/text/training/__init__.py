"""Word vectors trained on a dictionary's text."""

from collections.abc import Mapping, Sequence

from pdevdb.text.training import corpus, embeddings
from pdevdb.text.training.embeddings import Floats


def train_vectors(
    texts: Sequence[str], aliases: Mapping[str, str], language: str, embedding: str, seed: int
) -> tuple[list[str], Floats | None]:
    """Return the words that are common enough, and a vector for each. With too few words there are no vectors."""
    sentences = corpus.sentences(texts, language, corpus.lemmatiser(language) or str)
    if aliases:
        sentences = [tuple(aliases.get(token, token) for token in sentence) for sentence in sentences]
    words = embeddings.vocabulary(sentences)
    if len(words) <= embeddings.DIMENSIONS:
        return words, None
    embed = embeddings.ppmi if embedding == "ppmi" else embeddings.word2vec
    return words, embed(sentences, words, seed)


def lemmas_of(tokens: list[str], language: str) -> dict[str, str] | None:
    """Return each token's lemma, or None for a language without a word list."""
    lemma_of = corpus.lemmatiser(language)
    return {token: lemma_of(token) for token in tokens} if lemma_of else None
