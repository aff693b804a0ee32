"""The statistics, on arrays. Ratings are on their measure's own axis throughout.

Modules here write `scipy.special.name`, which loads on first use and so after the window shows.
"""
