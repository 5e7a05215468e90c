"""What a person is told: on the page, by push and by mail."""
