-- One row per parsed KWIC, with what fills the slots of its target. The four lists go in step, an item for each filler.
CREATE TABLE detail.line_frame (
    line_key VARCHAR NOT NULL,  --: The line, by the macro line_key.
    slots VARCHAR[] NOT NULL,  --: The slot of each filler, named as in the table slot.
    markers VARCHAR[] NOT NULL,  --: Its preposition, particle, or kind of clause or complement; or empty.
    words VARCHAR[] NOT NULL,  --: Its head's lemma, or a pronoun as written; or empty.
    kinds VARCHAR[] NOT NULL  --: What that word is: noun, name or pronoun; or empty.
);
