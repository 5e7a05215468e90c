"""What the admin tells everyone: a banner, and a pause of new live games."""
