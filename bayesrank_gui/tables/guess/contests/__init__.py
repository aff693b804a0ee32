"""Tables of who beat whom: games between two sides, finishing places and ballots."""
