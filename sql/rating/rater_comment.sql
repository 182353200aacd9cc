-- One row per comment that an annotator wrote on a KWIC, in any round: a cell of a column called comment, note or remark.
CREATE VIEW detail.rater_comment AS
SELECT
    lemma,
    round,  --: The round's name.
    kwic_id,
    pattern_id,  --: The pattern, if the comment is on one rating; in an earlier round, by the id that it had then.
    annotator,
    value AS remark,  --: What the annotator wrote.
    is_latest  --: Whether the round is the lemma's latest.
FROM (
    SELECT *, true AS is_latest FROM extra_value JOIN detail.present_version USING (lemma)
    UNION ALL BY NAME
    SELECT *, false AS is_latest FROM detail.given_extra_value
)
WHERE kwic_id IS NOT NULL AND regexp_full_match(lower(name), '(comment|note|remark)s?');
