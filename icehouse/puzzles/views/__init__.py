"""The pages of puzzles, and what they add to other pages."""
