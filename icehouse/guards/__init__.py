"""What keeps the site safe from floods and from other sites."""
