"""The Icehouse site."""
