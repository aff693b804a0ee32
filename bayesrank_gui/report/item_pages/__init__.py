"""A private page for each item: what it says, and which file it goes in."""
