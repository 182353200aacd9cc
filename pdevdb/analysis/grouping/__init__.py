"""Which patterns of an entry are one sense: a probability for each pair, groups, and a worklist of edits."""
