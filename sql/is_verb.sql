-- Whether a lemma is a verb: any is, unless it ends in another part of speech, as shade.n does.
CREATE MACRO is_verb(lemma) AS regexp_extract(lemma, detail.lemma_ending(), 3) = '';
