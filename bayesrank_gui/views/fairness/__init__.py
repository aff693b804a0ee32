"""The pages and controls for raters, criteria and time."""
