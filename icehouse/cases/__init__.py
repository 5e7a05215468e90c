"""Reports and flags, gathered into cases, and what admins do about people."""
