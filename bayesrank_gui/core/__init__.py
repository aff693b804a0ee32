"""The statistics, on arrays. Ratings are mapped to 0..1 throughout."""
