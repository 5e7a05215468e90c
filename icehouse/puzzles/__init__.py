"""Practice alone: the daily puzzle, the endless run, the lessons done, and the miner."""
