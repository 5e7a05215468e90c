"""Clubs, and the events that they run."""
