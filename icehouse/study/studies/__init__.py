"""Studies: boards that are saved, shared and live."""
