"""The statistics, on arrays. Ratings are mapped to 0..1 throughout.

Modules here write `scipy.special.name`, which loads on first use and so after the window shows.
"""
