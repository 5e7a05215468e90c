"""A table in words, records and HTML. Presenters write nothing."""
