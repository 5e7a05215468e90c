"""Quicksand, by Erik Oosterwal: capture by jumping, on ground that shifts after every move."""

from games.quicksand.game import Quicksand

__all__ = ["Quicksand"]
