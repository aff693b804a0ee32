"""A project to a file, and a file to a project."""
