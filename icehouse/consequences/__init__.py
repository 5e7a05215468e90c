"""What follows from a table's change in the packages above `tables`."""
