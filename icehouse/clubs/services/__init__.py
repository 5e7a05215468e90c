"""Every write to a club or an event. Each function raises a `Refusal` or succeeds whole."""
