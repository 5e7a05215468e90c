"""Clubs and events in words and HTML. Presenters write nothing."""
