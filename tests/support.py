"""Builders and independent calculations that several tests share."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from bayesrank_gui.analysis.pipeline import analyse, complete
from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.core.decide.chances import chances_of_each
from bayesrank_gui.core.estimate.methods import METHODS
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.posterior.betas import Betas
from bayesrank_gui.core.ratings import Ratings, Tally
from bayesrank_gui.project.reading.interpret import decide, interpret, with_roles
from bayesrank_gui.report.parts.verdict import verdict_of
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sources.files import read_file

DATA = Path(__file__).with_name("data")
RATING_METHODS = {method.id: method for method in METHODS if method.needs != "games"}
SELLERS = "Seller\t% positive\tReviews\nAlpha\t100%\t10\nBravo\t96%\t50\nCharlie\t93%\t200\n"
HOSPITALS = "Hospital\tOperations\tDeaths\nNorth\t400\t8\nRoyal\t1200\t66\nLake\t210\t21\n"


def yes_no(*pairs):
    yes, total = np.array(pairs, float).T
    return Ratings.from_shares(total, yes / np.maximum(total, 1))


def star_ratings(counts):
    """A row for each item, with its counts from one star up."""
    counts = np.asarray(counts, float)
    items, levels = counts.shape
    tally = Tally(
        np.repeat(np.arange(items), levels),
        np.tile(np.linspace(0, 1, levels), items),
        counts.ravel(),
    )
    return Ratings.from_tally(Scale.stepped(1, levels), tally, items)


def project_of(text, **settings):
    project = interpret(read_file(text.encode()).sheet)
    return replace(project, settings=project.settings.changed(**settings))


def read_with(text, roles):
    """With these roles, such as "item average count", and no question open."""
    return replace(with_roles(project_of(text), tuple(map(Role, roles.split()))), questions=())


def example(name):
    return (DATA.parents[1] / "resources" / "examples" / name).read_text("utf-8")


def analysis_of(text, **settings):
    return complete(analyse(project_of(text, **settings)))


def table_of(reading):
    """Each item's name, count and average in the user's scale."""
    ratings = reading.ratings
    averages = ratings.measure.from_axis(ratings.mean).round(6)
    return list(zip(reading.names.tolist(), ratings.count.tolist(), averages.tolist(), strict=True))


def cells_of(sheet):
    return [sheet.row(row) for row in range(sheet.height)]


def sheet_text(sheet):
    """All the words on a sheet of a workbook."""
    return " ".join(cell for row in sheet.values for cell in row if isinstance(cell, str))


def compute_chances(ranking):
    return chances_of_each([ranking])[0]


def draws_of(posteriors, random, count):
    """A row for each draw and a column for each item."""
    size = (count, len(posteriors))
    if isinstance(posteriors, Betas):
        return random.beta(posteriors.a, posteriors.b, size)
    return random.normal(posteriors.mean, posteriors.deviation, size)


def merit_draws(ranking, random, count):
    """Whole lists, each from one scenario."""
    scenarios = ranking.scenarios(ranking.kind)
    shares = scenarios.shares
    drawn = draws_of(scenarios.posteriors, random, count).reshape(count, *shares.shape)
    each, scenario = np.arange(count), np.arange(count) % shares.shape[1]
    is_first = random.random((count, shares.shape[2])) < shares[0, scenario]
    return np.where(is_first, drawn[each, 0, scenario], drawn[each, -1, scenario])


def brute_force_chances(ranking, top, draws):
    """p_best, p_top and the ends of the 95% rank range for each item, by drawing every item."""
    random, ranks = np.random.default_rng(0), np.empty((draws, len(ranking.kind)), np.int16)
    for start in range(0, draws, 1000):
        shortfall = -merit_draws(ranking, random, 1000)
        ranks[start : start + 1000] = shortfall.argsort(axis=1).argsort(axis=1) + 1
    low, high = np.quantile(ranks, [0.025, 0.975], axis=0, method="inverted_cdf")
    return (ranks == 1).mean(axis=0), (ranks <= top).mean(axis=0), low, high


def chance_errors(ranking, chances, expected):
    """The worst errors in p_best and p_top, and the share of rank ranges that are close enough."""
    kind, (p_best, p_top, low, high) = ranking.kind, expected
    allowed = np.maximum(3, (high - low) / 10)
    misses = np.maximum(abs(chances.rank_low[kind] - low), abs(chances.rank_high[kind] - high))
    return (
        abs(chances.p_best[kind] - p_best).max(),
        abs(chances.p_top[kind] - p_top).max(),
        np.mean(misses <= allowed),
    )


def by_first_choices(project):
    """As a user who reads none of the questions about the columns."""
    while project.questions and project.questions[0].topic.is_about_columns:
        project = decide(project, project.questions[0].choices[0])
    return project


def verdict(results):
    return verdict_of(Listing((Group("", 0, results),), results.names))
