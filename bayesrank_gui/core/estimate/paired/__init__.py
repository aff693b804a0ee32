"""Bradley-Terry: strengths from who beat whom."""
