"""The rankings, with all that was found on the way."""
