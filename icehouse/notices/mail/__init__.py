"""E-mail, where the site's owner has set it up."""
