"""The script to beat for games: read, fit with evalica, sort, write."""

import sys

import evalica
import pandas as pd

table = pd.read_csv(sys.argv[1])
fit = evalica.bradley_terry(table["Winner"], table["Loser"], [evalica.Winner.X] * len(table))
fit.scores.to_csv(sys.stdout)
