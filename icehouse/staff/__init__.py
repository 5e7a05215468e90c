"""The admin's review of tables and their logs."""
