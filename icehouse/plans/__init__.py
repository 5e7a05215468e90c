"""Planned moves: what a player of a slow game will answer, kept secret and played for them."""
