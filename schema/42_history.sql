-- One row per change to the study's facts: a load, an edit, a write by SQL, or an undo. The view history has its rows.
CREATE TABLE revision (
    revision INTEGER PRIMARY KEY,  --: The revision's number, from 1.
    made_at TIMESTAMP NOT NULL,  --: When it was made, in UTC.
    action VARCHAR NOT NULL,  --: What made it, such as load, merge, sql or undo.
    summary VARCHAR NOT NULL,  --: What was done: the files, the edit or the query.
    why VARCHAR,  --: The reason, if one was given.
    undone_by INTEGER  --: The revision that took it back; NULL while it stands.
);

-- One row per fact that a revision added or removed. A changed fact is one of each. The rows that a load gives where
-- the table had none for their lemma and annotator are only counted, since undoing the load needs no more.
CREATE TABLE detail.change (
    revision INTEGER NOT NULL,  --: The revision that made the change.
    table_name VARCHAR NOT NULL,  --: The table of the fact.
    is_added BOOLEAN NOT NULL,  --: False if the fact was removed.
    lemma VARCHAR,
    kwic_id VARCHAR,
    pattern_id VARCHAR,  --: The pattern, or the first of a pair, by the id that it had then.
    pattern_b VARCHAR,
    annotator VARCHAR,
    cells VARCHAR,  --: The fact's other columns, as JSON; NULL for rows that are only counted.
    n_rows INTEGER  --: The number of rows that are only counted.
);
