"""The commands that need no database, and so import nothing of Django."""
