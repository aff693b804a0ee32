"""The error for a table that cannot be read or written."""


class TableError(Exception):
    """Its message tells the user the cause."""
