"""How often the ranges of NPS, top boxes and amounts hold, in simulated tables read as text."""

import sys

import numpy as np
import pandas as pd
import scipy.stats

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.sheet import Sheet
from tests.benchmarks.common import Report

LEAST, MOST = 0.92, 0.98
SIZES = {"3 items": 3, "8 items": 8, "60 items": 60}
COUNTS = {"2 to 10": (2, 10), "3 to 200": (3, 200)}


def _normal(random, item, size):
    truth = random.normal(100, 6, size)
    return truth, random.normal(truth[item], 10)


def _unequal(random, item, size):
    truth, deviation = random.normal(100, 6, size), random.lognormal(2.3, 0.5, size)
    return truth, random.normal(truth[item], deviation[item])


def _exponential(random, item, size):
    truth = random.lognormal(5, 0.35, size)
    return truth, random.exponential(truth[item])


def _lognormal(between):
    def draw(random, item, size):
        truth = random.lognormal(4, between, size)
        return truth, truth[item] * random.lognormal(-0.5, 1, len(item))

    return draw


def _delays(random, item, size):
    """Mostly a little early, and now and then hours late."""
    late, early = random.beta(6, 30, size), random.normal(-8, 5, size)
    tail = (random.random(len(item)) < late[item]) * random.exponential(70, len(item))
    return early + 70 * late, random.normal(early[item], 14) + tail


def _mostly_nothing(random, item, size):
    buying = random.beta(8, 20, size)
    spent = (random.random(len(item)) < buying[item]) * random.gamma(2, 25, len(item))
    return 50 * buying, spent


def _heavy_tails(random, item, size):
    truth = random.normal(0, 1, size)
    return truth, truth[item] + random.standard_t(3, len(item))


AMOUNTS = {
    "Normal": _normal,
    "Unequal spreads": _unequal,
    "Exponential": _exponential,
    "Lognormal": _lognormal(0.4),
    "Lognormal, far apart": _lognormal(1.5),
    "Delays": _delays,
    "Mostly nothing": _mostly_nothing,
    "Heavy tails": _heavy_tails,
}


def _items(random, size, counts):
    each = np.exp(random.uniform(*np.log(np.add(counts, (0, 1))), size)).astype(int)
    return np.repeat(np.arange(size), each)


def results_of(columns, roles, **layout):
    return analyse(project_with(columns, roles, **layout)).results


def project_with(columns, roles, **layout):
    """Items are named by their numbers."""
    rounded = (
        each if each.dtype.kind == "U" else each.round(4)
        for each in map(np.array, columns.values())
    )
    rows = zip(*(map(str, values) for values in rounded), strict=True)
    layout = Layout(roles=roles.split(), body_start=1, header_rows=1, settled=True, **layout)
    return Project(Sheet.from_rows([list(columns), *rows]), layout)


def amounts(world, *, as_summary=False):
    def draw(random, size, counts):
        truth, value = world(random, item := _items(random, size, counts), size)
        if not as_summary:
            return truth, results_of({"A": item, "B": value}, "item rating", measure="amount")
        rows = pd.Series(value).groupby(item).agg(["mean", "count", "std"])
        columns = {"A": rows.index, **rows}
        return truth, results_of(columns, "item average count sd", measure="amount")

    return draw


def _answers(random, size, counts, top):
    """Each item's chance of each answer from 0 to `top`, and the answers."""
    item = _items(random, size, counts)
    cuts = np.append(np.linspace(-1.9, 0.6, top), np.inf)
    below = scipy.stats.norm.cdf(cuts - random.normal(random.normal(0, 0.3), 0.35, (size, 1)))
    return (
        np.diff(below, prepend=0),
        item,
        (random.random((len(item), 1)) > below[item]).sum(axis=1),
    )


def nps(*, is_bare=False):
    def draw(random, size, counts):
        chances, item, answer = _answers(random, size, counts, 10)
        worth = np.repeat([-100, 0, 100], [7, 2, 2])
        if not is_bare:
            found = results_of(
                {"A": item, "B": answer}, "item rating", measure="nps", scale=(0, 10)
            )
            return chances @ worth, found
        rows = pd.Series(worth[answer]).groupby(item).agg(["mean", "count"]).round().astype(int)
        columns = {"A": rows.index, **rows}
        return chances @ worth, results_of(
            columns, "item average count", measure="nps", scale=(-100, 100)
        )

    return draw


def top_boxes(random, size, counts):
    chances, item, answer = _answers(random, size, counts, 4)
    layout = {"measure": "top_boxes", "good_from": 4, "scale": (1, 5)}
    return chances[:, 3:].sum(axis=1), results_of(
        {"A": item, "B": answer + 1}, "item rating", **layout
    )


WORLDS = {
    "NPS, from answers": nps(),
    "NPS, from a score": nps(is_bare=True),
    "Top two boxes": top_boxes,
    **{name: amounts(world) for name, world in AMOUNTS.items()},
    "Normal, as summaries": amounts(_normal, as_summary=True),
    "Lognormal, as summaries": amounts(_lognormal(0.4), as_summary=True),
}


def trial(world, size, counts, items, seed=0):
    """The share of ranges that hold, and the squared error over the plain average's."""
    random, held, errors = np.random.default_rng(seed), [], np.zeros(2)
    for _ in range(max(items // size, 30)):
        truth, results = world(random, size, counts)
        if results:  # A few short lists are all zeros.
            true, every = truth[results.names.astype(int)], np.arange(size)
            low, high, *both = (
                results.values(k, every) for k in ("low", "high", "estimate", "average")
            )
            held += ((low <= true) & (true <= high)).tolist()
            errors += ((both - true) ** 2).sum(axis=1)
    return np.mean(held), errors[0] / errors[1]


if __name__ == "__main__":
    report, seed = Report(), int(sys.argv[1]) if sys.argv[1:] else 0
    cases = [
        (f"{a}, {b}", size, counts) for a, size in SIZES.items() for b, counts in COUNTS.items()
    ]
    report.table(
        "Ranges that hold; error over the plain average's", "World", *(c[0] for c in cases), "All"
    )
    for name, world in WORLDS.items():
        found = [trial(world, size, counts, 1500, seed) for _, size, counts in cases]
        overall = np.mean([held for held, _ in found])
        cells = (f"{held:.1%}; {error:.2f}" for held, error in found)
        report.row(name, *cells, f"{overall:.1%}", met=LEAST <= overall <= MOST)
    report.finish()
