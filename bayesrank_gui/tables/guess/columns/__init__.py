"""What each column is like, and how columns bear on each other."""
