-- One row per annotator whose judgments count in none of the people's results: the excluded, and the models.
CREATE VIEW detail.left_out_annotator AS
SELECT annotator FROM annotator WHERE excluded OR annotator_group = 'model';
