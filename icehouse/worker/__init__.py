"""Timers, bots and jobs: whatever happens with nobody asking."""
