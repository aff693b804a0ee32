"""Tests on the user's own table, and what came of them."""
