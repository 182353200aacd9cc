-- Whether a lemma is a verb: any is, unless it ends in another part of speech, as shade.n does.
CREATE MACRO is_verb(lemma) AS NOT regexp_matches(lemma, '(?i).([.-][najrs]|[._-](nn|noun|adj|adv))$');
