"""Web push: browsers' subscriptions, and sending to them."""
