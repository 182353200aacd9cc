-- One row per pair of words that share a context in the background corpus (El Maarouf and Baisa, equation 3).
-- It is computed on demand, so select by word: WHERE word = 'letter'.
CREATE VIEW detail.word_similarity AS
WITH scored AS (
    SELECT word, relation, collocate, score, sum(score) OVER (PARTITION BY word) AS total FROM detail.association
)
SELECT
    a.word,  --: A lemma, in lower case.
    b.word AS neighbour,  --: Another, or the same.
    -- Rounded so that the order of summing, which threads change, cannot show.
    round(sum(a.score + b.score - (a.score - b.score) * (a.score - b.score) / 50) / min(a.total + b.total), 9)
        AS similarity  --: From 0 (no context shared) to 1.
FROM scored AS a JOIN scored AS b USING (relation, collocate)
GROUP BY a.word, b.word;
