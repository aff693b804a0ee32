"""The immutable project, its edits and its saved file."""
