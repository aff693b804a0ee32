"""What a ranking implies for a decision."""
