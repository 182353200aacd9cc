"""Compare the two embeddings on WordNet's verbs, for docs/methods.md. It needs ../shared."""

import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from pdevdb.analysis.distances.vectors import training_texts
from pdevdb.facts import load
from pdevdb.store import Database
from pdevdb.text.training import corpus, embeddings

with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "wordnet.duckdb"), create=True) as db:
    load(db, [Path(__file__).resolve().parents[2] / "shared/data/wordnet30"])
    sentences = corpus.sentences(training_texts(db), "en", corpus.lemmatiser("en"))
    synonyms = db.execute("""
        SELECT DISTINCT a.lemma[:-3], b.lemma[:-3]
        FROM wordnet_sense AS a JOIN wordnet_sense AS b ON a.synset = b.synset AND a.lemma < b.lemma
    """).fetchall()

words = embeddings.vocabulary(sentences)
row_of = {word: row for row, word in enumerate(words)}
related = np.array([(row_of[a], row_of[b]) for a, b in synonyms if a in row_of and b in row_of]).T
unrelated = np.random.default_rng(1).choice(related.ravel(), size=(2, 100_000))
any_two = np.random.default_rng(1).integers(len(words), size=(2, 100_000))


def cosines(vectors, pairs):
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return (units[pairs[0]] * units[pairs[1]]).sum(axis=1)


print("| Embedding | Median cosine | Two seeds agree (Spearman) | Synonyms nearer than other verbs | Time |")
print("|---|---|---|---|---|")
for train in (embeddings.ppmi, embeddings.word2vec):
    first = train(sentences, words, 1)
    start = time.perf_counter()
    second = train(sentences, words, 2)
    seconds = time.perf_counter() - start
    median = np.median(cosines(first, any_two))
    agreement = spearmanr(cosines(first, any_two), cosines(second, any_two)).statistic
    nearer = np.searchsorted(np.sort(cosines(first, unrelated)), cosines(first, related)).mean() / unrelated.shape[1]
    print(f"| {train.__name__} | {median:.2f} | {agreement:.3f} | {nearer:.0%} | {seconds:.1f} s |")
