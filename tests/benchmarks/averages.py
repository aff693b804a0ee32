"""The bare script to measure reviews against: read, count and average, write."""

import sys

import pandas as pd

path, *keys = sys.argv[1:]
pd.read_csv(path).groupby(keys)["Rating"].agg(["count", "mean"]).to_csv(sys.stdout)
