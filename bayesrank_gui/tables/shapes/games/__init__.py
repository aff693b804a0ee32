"""Tables of games between two sides."""
