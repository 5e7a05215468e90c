"""The study pages. Each works with plain forms and links; scripts only make it quicker."""
