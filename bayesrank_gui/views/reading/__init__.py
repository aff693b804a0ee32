"""The line that says how the table is read, its details, and the cards of a question."""
