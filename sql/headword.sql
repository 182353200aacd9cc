-- The part of speech at the end of a lemma's name, as in call.v, call-v or call_vb: a regular expression, which Python
-- reads too. Its groups are the letter before the ending, a verb's ending, and any other ending.
CREATE MACRO detail.lemma_ending() AS '(?i)(.)(?:([.-]v|[._-]vb)|([.-][najrs]|[._-](?:nn|noun|adj|adv)))$';

-- A lemma as a text would have it, without its part of speech: give up for give_up.v, and shade for shade.n.
CREATE MACRO headword(lemma) AS replace(regexp_replace(lemma, detail.lemma_ending(), '\1'), '_', ' ');
