"""The checks of `icehouse doctor`. They change nothing."""
