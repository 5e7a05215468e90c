"""Timers and bots: whatever happens at a table with nobody asking."""
