"""Running the site: serving, checks, logs and backups."""
