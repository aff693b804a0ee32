"""The open document, background work and the Qt table models."""
