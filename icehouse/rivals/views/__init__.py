"""People's pages, and the ways of starting a game with someone."""
