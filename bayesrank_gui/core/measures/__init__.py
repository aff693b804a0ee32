"""What a number is. Each measure has a file here."""
