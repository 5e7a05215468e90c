"""The account page, and the ways in and out."""
