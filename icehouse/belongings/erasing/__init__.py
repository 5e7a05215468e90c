"""Taking a deleted identity's words and names out of the rows that stay.

Each step is given the ids of the person and of the guests merged into them, and is safe to repeat.
"""
