"""Made-up dated reviews, for the tests and the benchmark."""

from dataclasses import replace

import numpy as np
from scipy import special

from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.observations import Observations

STARS = Scale.stepped(1, 5)


def day(text):
    return float(np.datetime64(text, "D").astype(int))


NEW_YEAR = day("2026-01-01")


def reviews(scale, item, ratings):
    item, mean = np.asarray(item, np.intp), scale.to_axis(np.asarray(ratings, float))
    rows = np.arange(len(item))
    return Observations(scale, int(item.max()) + 1, rows, item, np.ones(len(item)), mean)


def summaries(scale, item, counts, averages):
    """Rows that give an average and a count, and no spread."""
    seen, counts = reviews(scale, item, averages), np.asarray(counts, float)
    squares = counts * seen.mean * (1 - seen.mean) if scale.yes_no else np.full(len(counts), np.nan)
    return replace(seen, count=counts, squares=squares, rounding=np.zeros(len(counts)))


def stars(random, truths, phi=0.4):
    """Beta-binomial, with variance φ·θ(1 − θ). At φ = 0.3, raters differ by about a star."""
    concentration = 3 / (4 * phi - 1) - 1
    return 1 + random.binomial(4, random.beta(truths * concentration, (1 - truths) * concentration))


def drifting(random, drift, items=50, each=200, yes_no=False):
    """Two years in which each logit walks by `drift` a year. Also gives the truths at the end."""
    steps = random.normal(0, drift / np.sqrt(365), (items, 730))
    truths = special.expit(random.normal(0.8, 0.5, (items, 1)) + steps.cumsum(axis=1))
    item = np.repeat(np.arange(items), np.ceil(random.gamma(3, each / 3, items)).astype(int))
    date = random.integers(730, size=len(item))
    if yes_no:
        seen = reviews(YES_NO, item, random.random(len(item)) < truths[item, date])
    else:
        seen = reviews(STARS, item, stars(random, truths[item, date]))
    return seen, NEW_YEAR + date, truths[:, -1]


def stepping(random, moves, each=50, reach=90, phi=0.4):
    """About `each` ratings an item on either side of New Year, when it moves by so many stars."""
    item = np.repeat(np.arange(len(moves)), random.poisson(2 * each, len(moves)))
    days = NEW_YEAR + random.integers(-reach, reach, len(item))
    middle = random.normal(3.8, 0.3, len(moves))
    truths = middle[item] + np.where(days >= NEW_YEAR, 0.5, -0.5) * moves[item]
    return reviews(STARS, item, stars(random, STARS.to_axis(truths).clip(0.02, 0.98), phi)), days


def rare_events(random, items=30, rate=0.003):
    """A row for each item and month, of very different sizes."""
    item, month = np.divmod(np.arange(items * 12), 12)
    counts = np.ceil(random.lognormal(4, 1, items)[item] * random.lognormal(0, 1, len(item)))
    events = random.binomial(counts.astype(int), random.gamma(3, rate / 3, items)[item])
    return summaries(YES_NO, item, counts, events / counts), month_starts(month)


def monthly_averages(random, items=30, months=12, phi=0.6):
    item, month = np.divmod(np.arange(items * months), months)
    truths, counts = random.beta(14, 6, items)[item], 1 + random.poisson(20, len(item))
    row = np.repeat(np.arange(len(item)), counts)
    averages = np.bincount(row, stars(random, truths[row], phi)) / counts
    return summaries(STARS, item, counts, averages), month_starts(month)


def changing_mix(random, items=30):
    """No item moves, but the good ones are rated more and more."""
    truths, item = random.beta(7, 3, items), random.integers(items, size=100 * items)
    lateness = random.beta(1 + 4 * (truths[item] > 0.7), 2)
    return reviews(STARS, item, stars(random, truths[item])), NEW_YEAR + 360 * lateness


def month_starts(months):
    return (np.datetime64("2026-01") + months).astype("M8[D]").astype(float)


WORLDS = {
    "30 agents": lambda random: stepping(random, np.zeros(30)),
    "One item": lambda random: stepping(random, np.zeros(1)),
    "Three items": lambda random: stepping(random, np.zeros(3), reach=365),
    "300 items of six ratings, divided raters": lambda r: stepping(r, np.zeros(300), 3, phi=0.7),
    "Rare events": rare_events,
    "Monthly averages with no spread": monthly_averages,
    "A change in which items are rated": changing_mix,
}
