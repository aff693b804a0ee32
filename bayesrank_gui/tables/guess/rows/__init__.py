"""The rows that hold no ratings: headers, notes and totals."""
