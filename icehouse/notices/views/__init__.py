"""The pages and routes by which people choose how they are told."""
