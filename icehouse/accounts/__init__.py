"""The account page, signing in and out, and what these do to a person's tables."""
