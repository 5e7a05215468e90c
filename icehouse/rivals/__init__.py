"""People's pages, challenges, records against each other, and ratings."""
