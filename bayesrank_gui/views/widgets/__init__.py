"""Widgets and the look that all views share."""
