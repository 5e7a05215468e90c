"""A person's download of all that the site keeps about them."""
