"""Steps from observations to observations, one in each file."""
