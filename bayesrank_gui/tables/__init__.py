"""From bytes or the clipboard to a sheet of text, and from a sheet to ratings."""
