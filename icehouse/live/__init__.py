"""Sockets, and the hub that fans each change out to them."""
