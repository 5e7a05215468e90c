"""Games as the study pages show them. Presenters write nothing."""
