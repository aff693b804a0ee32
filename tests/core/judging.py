"""Made-up tables that say who rated."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.observations import Observations

POINTS = Scale.stepped(1, 10)


def reviews(scale, item, rater, rating):
    item, rater = np.asarray(item), np.asarray(rater)
    rows, mean = np.arange(len(item)), scale.to_axis(np.asarray(rating, float))
    return Observations(scale, item.max() + 1, rows, item, np.ones(len(rows)), mean, rater=rater)


def drawn(items, raters, each, seed=1):
    """Items and raters, where each item has `each` raters drawn at random."""
    chosen = np.random.default_rng(seed).random((items, raters)).argsort(axis=1)[:, :each]
    return np.repeat(np.arange(items), each), chosen.ravel()


def in_panels(panels, items_each, raters_each):
    item = np.repeat(np.arange(panels * items_each), raters_each)
    return item, item // items_each * raters_each + np.arange(len(item)) % raters_each


def scored(item, rater, harshness=1.0, seed=1, scale=POINTS):
    """Items have a deviation of 0.8 points, and noise one of 0.6."""
    random = np.random.default_rng(seed)
    felt = random.normal(5.5, 0.8, item.max() + 1)[item] + random.normal(0, 0.6, len(item))
    felt += random.normal(0, harshness, rater.max() + 1)[rater]
    return reviews(scale, item, rater, felt > 5.5 if scale.yes_no else felt.round().clip(1, 10))


def part(seen, kept):
    """What a filter leaves, with its items numbered afresh."""
    items, item = np.unique(seen.item[kept], return_inverse=True)
    fields = {name: getattr(seen, name)[kept] for name in ("row", "count", "mean", "rater")}
    return replace(seen, item_count=len(items), item=item, **fields)


def with_more(seen, item, rater, rating):
    added = item, rater, rating
    before = seen.item, seen.rater, seen.measure.from_axis(seen.mean)
    return reviews(seen.measure, *(np.append(*both) for both in zip(before, added, strict=True)))
