"""Ambush, by Jason Spears and Erik Oosterwal: capture a stack by standing on both sides of it."""

from games.ambush.game import Ambush

__all__ = ["Ambush"]
