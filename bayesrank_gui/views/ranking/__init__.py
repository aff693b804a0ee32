"""The ranking table, and the tabs under it."""
