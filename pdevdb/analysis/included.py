"""What a stage must declare that it reads, if it reads the views of the judgments that count."""

# The annotators whom included_rating and its kin leave out. Naming only them lets a new annotator spoil no result.
LEFT_OUT = ("annotator(annotator)[excluded=true]", "annotator(annotator)[annotator_group=model]")
RATINGS = ("rating", *LEFT_OUT, "study(scale_min, scale_max)")  # behind appropriateness and rivalry
JUDGMENTS = ("rating", "best_pattern", "entailment", *LEFT_OUT)
# What tells people from the places of raters without names.
UNNAMED = "annotator(annotator)[anonymous=true]"
NAMED_JUDGMENTS = (*JUDGMENTS, UNNAMED)
