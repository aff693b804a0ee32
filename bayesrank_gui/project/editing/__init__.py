"""Changes to the sheet, and what they need to find in it."""
