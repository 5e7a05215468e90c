"""A board that other sites may frame."""
