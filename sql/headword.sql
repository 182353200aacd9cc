-- A lemma as a text would have it, without its part of speech: give up for give_up.v, and shade for shade.n.
CREATE MACRO headword(lemma) AS
replace(regexp_replace(lemma, '(?i)(.)([.-][vnajrs]|[._-](vb|nn|noun|adj|adv))$', '\1'), '_', ' ');
