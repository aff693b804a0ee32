"""What the user is asked and told about reading a table."""
