"""The home page, and the pages that describe the site."""
