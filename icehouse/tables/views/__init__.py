"""A table's pages. Each works as a plain form, and scripts only make it quicker."""
