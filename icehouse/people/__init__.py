"""Visitors. A guest is a person with no password."""
