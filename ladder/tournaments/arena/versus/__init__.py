"""A match between two groups: an arena in each, whose players meet only those of the other."""
