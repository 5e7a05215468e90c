"""Antshouse: two to four ants race across a pavement, under sealed orders."""

from games.antshouse.game import Antshouse

__all__ = ["Antshouse"]
