"""The panels and bars around the tables."""
