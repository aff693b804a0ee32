"""What the window and every export share. Each part goes through the answers."""
