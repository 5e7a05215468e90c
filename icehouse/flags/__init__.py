"""What the site notices by itself in finished games, and brings to an admin."""
