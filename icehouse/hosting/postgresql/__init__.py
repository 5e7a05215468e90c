"""A database backend: PostgreSQL, quick to recover from a restart."""
