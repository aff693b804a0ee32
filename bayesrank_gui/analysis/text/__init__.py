"""Every sentence about a table or a ranking."""
