"""Ratings over time. A date is a number of days since 1970, and each observation has one."""
