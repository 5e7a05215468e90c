"""Learning alone: rules, lessons, replay, analysis and review."""
