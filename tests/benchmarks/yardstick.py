"""The bare script to beat: read, Laplace's score, two Beta quantiles, sort, write."""

import sys

import pandas as pd
from scipy import stats

shape, path = sys.argv[1:]
table = pd.read_csv(path)
if shape == "yes_no":
    good, total = table["Positive"], table["Total"]
elif shape == "stars":
    good = sum(table[str(stars)] * (stars - 1) / 4 for stars in range(1, 6))
    total = table[list("12345")].sum(axis=1)
else:
    table = table.groupby("Item")["Rating"].agg(["count", "mean"]).reset_index()
    good, total = table["count"] * (table["mean"] - 1) / 4, table["count"]
table["score"] = (good + 1) / (total + 2)
table["low"] = stats.beta.ppf(0.025, good + 1, total - good + 1)
table["high"] = stats.beta.ppf(0.975, good + 1, total - good + 1)
table.sort_values("score", ascending=False).to_csv(sys.stdout, index=False)
