"""Made-up reviews as a shop would export them, oldest first."""

from pathlib import Path

import numpy as np

_DAYS, _MONTHS = 1096, 36
_FIRST_DAY = np.datetime64("2023-01-01")
CRITERIA = ("Quality", "Value", "Delivery")


def _popular(random, among, size, skew):
    """Everyone once, and the rest with a long tail."""
    shares = random.lognormal(0, skew, among)
    rest = random.choice(among, size - among, p=shares / shares.sum())
    return random.permutation(np.append(np.arange(among), rest))


def review_columns(size, items, raters, groups=0, rated=("Rating",)):
    """Raters are harsh or lenient, items drift, and each item is in one of the groups."""
    random = np.random.default_rng(1)
    item, rater = _popular(random, items, size, 1.5), _popular(random, raters, size, 1.2)
    day = np.sort((_DAYS * random.random(size) ** 0.7).astype(int))
    drift = random.normal(0, 0.08, (items, _MONTHS)).cumsum(axis=1)
    felt = random.normal(3.8, 0.5, items)[item] + drift[item, day * _MONTHS // _DAYS]
    felt += random.normal(0, 0.4, raters)[rater]
    columns = {
        "Date": (_FIRST_DAY + day).astype(str).tolist(),
        "Product": [f"Product {i}" for i in item.tolist()],
        "Reviewer": [f"user{i}" for i in rater.tolist()],
    }
    if groups:
        group = _popular(random, groups, items, 0.5)[item]
        columns["Category"] = [f"Category {i}" for i in group.tolist()]
    for name in rated:
        columns[name] = random.normal(felt, 0.9).round().clip(1, 5).astype(int).astype(str).tolist()
    return columns


def review_text(separator, **table):
    columns = review_columns(**table)
    rows = zip(*columns.values(), strict=True)
    return "\n".join([separator.join(columns), *map(separator.join, rows), ""])


def write_reviews(folder, **table):
    path = Path(folder, f"reviews-{'-'.join(map(str, table.values()))}.csv")
    if not path.exists():
        path.write_text(review_text(",", **table))
    return path
