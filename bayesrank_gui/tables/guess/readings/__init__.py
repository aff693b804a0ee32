"""The ways to read a table, and the search among them."""
