"""All that belongs to a person, and what a merge, a deletion and an export do with it."""
