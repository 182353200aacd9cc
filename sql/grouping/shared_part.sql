-- The share of two lists' members that are in both (Jaccard's index); NULL if either is unknown.
-- Neither list may have a member twice.
CREATE MACRO detail.shared_part(one, other) AS
CASE WHEN one IS NOT NULL AND other IS NOT NULL THEN (len(one) + len(other)) / list_unique(one || other) - 1 END;
