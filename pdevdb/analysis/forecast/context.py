"""Vectors for a pattern's own words, and for the senses that surround it in WordNet.

A gloss is a few words long. The glosses of its relatives say the same thing in other words, and many more of them.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from pdevdb.analysis.lines.meanings import Matrix, Meanings, unit
from pdevdb.store import Database

_FEW_ENTRIES = 4  # The mean text of so few entries says as much about their lemmas as about the dictionary's style.

_SYNSETS = """
    CREATE OR REPLACE TEMP TABLE numbered_synset AS
    SELECT synset, coalesce(text_row, -1) AS text_row, row_number() OVER (ORDER BY synset) - 1 AS synset_row
    FROM (SELECT synset, detail.plain_text(min(gloss)) AS text FROM wordnet_sense GROUP BY synset)
    LEFT JOIN embedded USING (text)
"""
_LINKS = """
    SELECT kind, origin.synset_row,
        CASE WHEN kind IN ('hypernym', 'related') THEN coalesce(other.synset_row, -1)
            ELSE dense_rank() OVER (PARTITION BY kind ORDER BY target) - 1 END AS target_row
    FROM detail.sense_link JOIN numbered_synset AS origin USING (synset)
    LEFT JOIN numbered_synset AS other ON other.synset = target
"""
_SENSES = """
    SELECT coalesce(synset_row, -1) AS synset_row, coalesce(word_row, -1) AS word_row
    FROM compared
    LEFT JOIN (SELECT *, dense_rank() OVER (ORDER BY lemma) - 1 AS word_row FROM wordnet_sense)
        USING (lemma, pattern_id)
    LEFT JOIN numbered_synset USING (synset)
    ORDER BY pattern_row
"""


def wording_and_context(db: Database, meanings: Meanings) -> tuple[Matrix, Matrix]:
    """Return two unit vectors for each pattern: of its own text, and of that with its relatives' glosses."""
    n_entries = len(meanings.entries)
    style = meanings.text_vectors.mean(axis=0) * n_entries / (n_entries + _FEW_ENTRIES)
    texts = unit(meanings.text_vectors - style)
    wording = picking(meanings.own_text, len(meanings.texts)) @ texts
    if not db.value("SELECT count(*) FROM wordnet_sense"):
        return wording, wording
    context = wording.copy()
    for relatives in _WordNet(db, meanings).relatives(texts):
        context += unit(relatives)
    return wording, unit(context)


def picking(rows: Matrix, n_rows: int) -> Matrix:
    """Return the matrix that picks these rows out of another. For -1 it gives zeros."""
    return _ones(np.arange(len(rows)), rows, (len(rows), n_rows))


class _WordNet:
    """WordNet's links as sparse matrices, so that following one is a product."""

    def __init__(self, db: Database, meanings: Meanings) -> None:
        with db.registered("embedded", {"text": meanings.texts, "text_row": np.arange(len(meanings.texts))}):
            db.execute(_SYNSETS)
        patterns = {"lemma": meanings.lemmas, "pattern_id": meanings.pattern_ids}
        with db.registered("compared", patterns | {"pattern_row": np.arange(len(meanings.lemmas))}):
            senses = db.arrays(_SENSES)
        text_rows = db.arrays("SELECT text_row FROM numbered_synset ORDER BY synset_row")["text_row"]
        links = db.arrays(_LINKS)
        db.execute("DROP TABLE temp.numbered_synset")

        def linked(kind: str, n_targets: int = 0) -> Matrix:
            origins, targets = (links[end][links["kind"] == kind] for end in ("synset_row", "target_row"))
            return _ones(origins, targets, (len(text_rows), n_targets or targets.max(initial=0) + 1))

        self.hypernyms = linked("hypernym", len(text_rows))
        related = linked("related", len(text_rows))
        self.related = related + related.T
        self.derivations = linked("derivation")
        self.words = linked("word")
        self.gloss = picking(text_rows, len(meanings.texts))
        self.synset = picking(senses["synset_row"], len(text_rows))
        self.lemma = picking(senses["word_row"], self.words.shape[1])

    def relatives(self, texts: Matrix) -> Iterator[Matrix]:
        """Yield, for each kind of relative, the sum of its vectors for each pattern."""
        glosses = self.gloss @ texts
        above = unit(self.hypernyms @ glosses)
        below = unit(self.hypernyms.T @ glosses)
        beside = unit(self.related @ glosses)
        yield self.synset @ below
        yield self.synset @ beside

        senses = unit(glosses + (above + below + beside) / 2)
        hypernyms = self.synset @ self.hypernyms
        yield hypernyms @ (self.hypernyms.T @ senses)  # its sisters
        yield self.synset @ self.derivations @ _means(self.derivations, senses)

        words = _means(self.words, senses)
        for synsets in (self.synset, hypernyms):  # the other senses of its synonyms, and of its hypernyms' words
            named = synsets @ self.words
            yield (named - named * self.lemma) @ words


def _means(links: Matrix, senses: Matrix) -> Matrix:
    """Return, for each target, the mean of the senses that link to it."""
    shares = links @ sparse.diags_array(1 / np.maximum(links.sum(axis=0), 1))
    return shares.T @ senses


def _ones(rows: Matrix, columns: Matrix, shape: tuple[int, int]) -> Matrix:
    known = columns >= 0
    return sparse.csr_array((np.ones(known.sum(), np.float32), (rows[known], columns[known])), shape)
