"""One pipeline from a project to everything that is shown: numbers and sentences."""
