"""Lists of tables: the public lobby, and a visitor's own games."""
