"""Rates, expected counts and allowing for a column, in simulated tables read as text."""

import sys
from dataclasses import replace

import numpy as np
from scipy.special import expit, ndtr

from bayesrank_gui.analysis.pipeline import analyse, with_chances
from bayesrank_gui.analysis.results.outliers import BETTER, WORSE
from bayesrank_gui.answers.pick.headline import has_clear_leader
from tests.benchmarks.common import Report
from tests.benchmarks.measures import LEAST, MOST, SIZES, project_with, results_of, trial

EVENTS = {"0.3 to 5 events": (0.3, 5), "2 to 200 events": (2, 200)}
CASES, LISTS = (30, 400), (8, 20, 40)
WIDELY, EVENLY = 0.5, 1e6  # How closely each item's mix follows the usual one.
QUARTER, AT_MOST_COSTS, RARELY = 0.25, 1.03, 0.05


def _sizes(random, size, ends):
    return np.exp(random.uniform(*np.log(ends), size))


def _true_rates(random, size, spread, stands_apart):
    truth = random.lognormal(0, spread, size)
    return truth * np.where(random.random(size) < stands_apart, 3, 1)


def rates(spread, *, stands_apart=0.0, rows=1):
    def draw(random, size, events):
        usual = 10 ** random.uniform(-4, 1)
        truth = usual * _true_rates(random, size, spread, stands_apart)
        item = np.repeat(np.arange(size), rows)
        miles = (
            _sizes(random, size, events)[item] * random.gamma(3, 1 / 3, len(item)) / rows / usual
        ).round(4)
        columns = {"A": item, "B": random.poisson(truth[item] * miles), "C": miles}
        return truth, results_of(columns, "item events exposure", pooled=True)

    return draw


def expected_counts(random, size, events):
    truth, expected = _true_rates(random, size, 0.25, 0.03), _sizes(random, size, events).round(3)
    columns = {"A": np.arange(size), "B": random.poisson(truth * expected), "C": expected}
    return truth, results_of(columns, "item events expected")


def own_chances(usual):
    def draw(random, size, events):
        cases = np.ceil(_sizes(random, size, np.minimum(events, 30)) / usual).astype(int)
        item, odds = np.repeat(np.arange(size), cases), random.normal(0, 0.3, size)
        risk = random.normal(np.log(usual / (1 - usual)), 1, len(item))
        chance, stated = expit(risk + odds[item]), expit(risk).round(4)
        columns = {"A": item, "B": 1 * (random.random(len(item)) < chance), "C": stated}
        found = results_of(columns, "item rating expected", scale=(0, 1), expected_per=1)
        return np.bincount(item, chance) / np.bincount(item, stated), found

    return draw


RATES = {
    "Rates that differ a little": rates(0.15),
    "Rates that differ widely": rates(0.7),
    "A few at three times the rate": rates(0.2, stands_apart=0.05),
    "A row for each month": rates(0.3, rows=12),
    "Expected counts": expected_counts,
    "Each case's own chance, near 5%": own_chances(0.05),
    "Each case's own chance, near 40%": own_chances(0.4),
}


class Outcome:
    """What a case gives, from its item's merit and its level's, in deviations of one case."""

    def __init__(self, mean, draw, roles="item rating", **layout):
        self.mean, self.draw, self.roles, self.layout = mean, draw, roles, layout


_TOPICS = np.array(list("ABCDEFGHIJKL"))
_STAR_CUTS = np.array([-1.6, -1.1, -0.5, 0.3])
OUTCOMES = {
    "Deaths": Outcome(
        lambda merit: expit(1.7 * merit - 2.2),
        lambda random, merit: 1 * (random.random(len(merit)) < expit(1.7 * merit - 2.2)),
        scale=(0, 1),
    ),
    "Stars": Outcome(
        lambda merit: 1 + ndtr(merit[..., None] - _STAR_CUTS).sum(axis=-1),
        lambda random, merit: 1 + np.searchsorted(_STAR_CUTS, random.normal(merit)),
        scale=(1, 5),
    ),
    "Minutes": Outcome(
        lambda merit: 20 * np.exp(0.4 * merit + 0.08),
        lambda random, merit: 20 * np.exp(0.4 * random.normal(merit)),
        measure="amount",
    ),
    "Accidents": Outcome(
        lambda merit: 0.3 * np.exp(merit),
        lambda random, merit: random.poisson(0.3 * np.exp(merit)),
        "item events exposure",
        pooled=True,
    ),
}


def cases(random, outcome, size, evenness, *, effect=0.7, between=0.15):
    """Each item's true mean with the table's mix, and the table with and without the allowance."""
    levels = random.choice([3, 6, 12])
    hardness = effect * np.sqrt(3) * np.linspace(-1, 1, levels)
    merit, counts = random.normal(0, between, size), _sizes(random, size, CASES).astype(int)
    mix = random.multinomial(counts, random.dirichlet(np.full(levels, evenness * 3 / levels), size))
    item, level = np.divmod(np.repeat(np.arange(mix.size), mix.ravel()), levels)
    columns = {"Item": item, "B": outcome.draw(random, merit[item] + hardness[level])}
    columns |= {"C": np.ones(len(item))} if "exposure" in outcome.roles else {}
    plain = project_with(
        {**columns, "Topic": _TOPICS[level]}, f"{outcome.roles} ignored", **outcome.layout
    )
    roles = (*plain.layout.roles[:-1], "allowed_for")
    truth = outcome.mean(merit[:, None] + hardness) @ mix.sum(axis=0) / mix.sum()
    return truth, plain, replace(plain, layout=plain.layout.changed(roles=roles))


def allowing(outcome, size, evenness, lists, seed=0, **world):
    """The share of ranges that hold, and the squared error over that with no allowance."""
    random, held, errors = np.random.default_rng(seed), [], np.zeros(2)
    for _ in range(lists):
        truth, *projects = cases(random, outcome, size, evenness, **world)
        plain, fair = (analyse(project).results for project in projects)
        true, every = truth[fair.names.astype(int)], np.arange(size)
        held += (
            (fair.values("low", every) <= true) & (true <= fair.values("high", every))
        ).tolist()
        errors += [((each.values("estimate", every) - true) ** 2).sum() for each in (fair, plain)]
    return np.mean(held), errors[0] / errors[1]


def mentions(outcome, evenness, lists, seed=0, **world):
    """The shares of lists whose headline names the column unasked, and that keep a claim."""
    random, counts = np.random.default_rng(seed), np.zeros(2)
    for index in range(lists):
        project = cases(random, outcome, random.choice([2, 4, 10, 30]), evenness, **world)[1]
        settings = project.settings.changed(ask="pick" if index % 2 else "outliers")
        results = with_chances(analyse(replace(project, settings=settings))).results
        is_called = len(results.outliers.called(WORSE, BETTER)) > 0
        counts += bool(results.explained), has_clear_leader(results) if index % 2 else is_called
    return counts / lists


def _report_rates(report, seed):
    shapes = [(f"{a}, {b}", n, events) for a, n in SIZES.items() for b, events in EVENTS.items()]
    heads = "World", *(shape[0] for shape in shapes), "All"
    report.table("Ranges that hold; error over the plain rate's", *heads)
    for name, world in RATES.items():
        found = [trial(world, size, events, 600, seed) for _, size, events in shapes]
        overall = np.mean([held for held, _ in found])
        cells = (f"{held:.1%}; {error:.2f}" for held, error in found)
        report.row(name, *cells, f"{overall:.1%}", met=LEAST <= overall <= MOST)


def _report_allowing(report, seed):
    heads = "The mix differs widely", "The same mix", "The column has no effect"
    report.table("Allowing for a column: ranges that hold; error over none", "Outcome", *heads)
    for name, outcome in OUTCOMES.items():
        worlds = (WIDELY, 0.7), (EVENLY, 0.7), (WIDELY, 0.0)
        found = [
            np.mean([allowing(outcome, n, even, 1600 // n, seed, effect=effect) for n in LISTS], 0)
            for even, effect in worlds
        ]
        limits = QUARTER, AT_MOST_COSTS, AT_MOST_COSTS
        met = all(
            LEAST <= h <= MOST and e <= most for (h, e), most in zip(found, limits, strict=True)
        )
        report.row(name, *(f"{held:.1%}; {error:.2f}" for held, error in found), met=met)


def _report_mentions(report, seed):
    heads = (
        "The same mix",
        "The column has no effect",
        "Equal items with unequal mixes: named; a claim is left",
    )
    report.table("Lists in which the column is named unasked", "Outcome", *heads)
    for name, outcome in OUTCOMES.items():
        even = mentions(outcome, EVENLY, 200, seed, between=0.3)[0]
        idle = mentions(outcome, WIDELY, 200, seed, between=0.3, effect=0.0)[0]
        named, left = mentions(outcome, WIDELY, 200, seed, between=0.0)
        cells = f"{even:.1%}", f"{idle:.1%}", f"{named:.1%}; {left:.1%}"
        report.row(name, *cells, met=max(even, idle, left) <= RARELY)


if __name__ == "__main__":
    report, seed = Report(), int(sys.argv[1]) if sys.argv[1:] else 0
    _report_rates(report, seed)
    _report_allowing(report, seed)
    _report_mentions(report, seed)
    report.finish()
