"""From the text of a cell to a number, an answer or a date."""
