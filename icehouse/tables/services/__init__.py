"""Every write to a table. Each function is one transaction, and raises a `Refusal` or succeeds."""
