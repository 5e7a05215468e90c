"""Durable work: stored with the change that causes it, and done at least once by some worker."""
