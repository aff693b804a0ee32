"""Tables for the measures that no example has."""

import numpy as np

from bayesrank_gui.core.estimate.paired.precision import DENSE_UP_TO

DRINKS = ["Tea", "Milk", "Soda", "Juice", "Cocoa"]


def _orders(random, count):
    return np.argsort(random.normal(np.arange(len(DRINKS)), 2, (count, len(DRINKS))))


def _ladder(random):
    """So many players that scipy's iterative solvers take over."""
    skills = random.normal(size=DENSE_UP_TO + 50)
    yield "Winner", "Loser"
    for _ in range(8 * len(skills)):
        pair = random.choice(len(skills), 2, replace=False)
        yield [f"Player {each}" for each in pair[np.argsort(random.gumbel(-skills[pair]))]]


def _ballots(random):
    yield "First choice", "Second choice", "Third choice"
    yield from ([DRINKS[each] for each in order[:3]] for order in _orders(random, 60))


def _places(random):
    yield "Race", "Horse", "Place"
    for race, order in enumerate(_orders(random, 12), 1):
        yield from ((f"Race {race}", DRINKS[each], place) for place, each in enumerate(order, 1))


def _tips(random):
    yield "Waiter", "Tip"
    for waiter in random.integers(8, size=120):
        yield f"Waiter {waiter}", f"${random.lognormal(1.5 + waiter / 10, 0.5):.2f}"


def write_tables(folder):
    for rows in (_ladder, _ballots, _places, _tips):
        lines = (",".join(map(str, row)) for row in rows(np.random.default_rng(1)))
        (folder / f"{rows.__name__[1:]}.csv").write_text("\n".join(lines))
