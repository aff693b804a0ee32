"""The default on short lists, on rare events, and on scores that fill a tenth of their scale."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from bayesrank_gui.core.chances import compute_chances
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings, Tally
from bayesrank_gui.core.scale import Scale
from bayesrank_gui.core.settings import Settings
from tests.benchmarks.common import Report, counts_and_truths, star_counts
from tests.support import star_ratings

SIZES, LISTS, JUDGED_FROM = (3, 4, 5, 6, 7, 8, 9, 10, 30, 100), 800, 7
ADDED_TO = {3: 100, 4: 100, 9: 100, 10: 100, 100: 20, 999: 5, 1000: 5}
POINTS = Scale.stepped(0, 100)


def rates(mean, typical, random, items):
    """True rates that vary by about two fifths of the rarer outcome's rate."""
    counts, _ = counts_and_truths(random, items, typical)
    truths = random.beta(200 * mean, 200 * (1 - mean), items)
    return yes_or_no(random, counts, truths), truths


def defects(random, items):
    """True rates around 60 in a million, of some 200,000 units each."""
    counts, _ = counts_and_truths(random, items, 200_000)
    truths = random.gamma(3, 20e-6, items)
    return yes_or_no(random, counts, truths), truths


def yes_or_no(random, counts, truths):
    return Ratings.from_shares(counts.astype(float), random.binomial(counts, truths) / counts)


def varied(random, items):
    counts, truths = counts_and_truths(random, items)
    return yes_or_no(random, counts, truths), truths


def stars(typical, random, items):
    counts, truths = counts_and_truths(random, items, typical)
    return star_ratings(star_counts(random, counts, truths)), truths


def points(typical, random, items):
    """True scores from 85 to 95 out of 100, from tasters who differ by 2 points."""
    counts = counts_and_truths(random, items, typical)[0].clip(1, 2000)
    truths = random.uniform(0.85, 0.95, items)
    item = np.repeat(np.arange(items), counts)
    values = random.normal(truths[item], 0.02).round(2).clip(0, 1)
    return Ratings.from_tally(POINTS, Tally(item, values, np.ones(len(item))), items), truths


def critics(random, items):
    """True scores all over a scale of 100, from raters who differ by some 20 points."""
    counts, truths = counts_and_truths(random, items)
    item = np.repeat(np.arange(items), counts.clip(1, 2000))
    values = random.beta(3 * truths[item], 3 * (1 - truths[item])).round(2)
    return Ratings.from_tally(POINTS, Tally(item, values, np.ones(len(item))), items), truths


def averages_of(draw, random, items):
    ratings, truths = draw(random, items)
    scale = ratings.scale
    averages = scale.from_unit(ratings.mean).round(2)
    return Ratings.from_averages(scale, ratings.count, averages, 0.01), truths


def one_rating_each(random, items):
    truths = random.beta(8, 2, items)
    return yes_or_no(random, np.ones(items, int), truths), truths


@dataclass(frozen=True)
class World:
    draw: object
    lower_is_better: bool = False
    most_error: float = 1.05

    def ranking(self, ratings):
        return rank_items(ratings, Settings(lower_is_better=self.lower_is_better))


WORLDS = {
    "Yes/no, varied": World(varied),
    "Stars": World(partial(stars, 20)),
    "Stars, few ratings": World(partial(stars, 3)),
    "Stars, averages alone": World(partial(averages_of, partial(stars, 20)), most_error=1.2),
    **{
        f"Near {mean:.0%}, {'lower' if lower else 'higher'} is better{note}": World(
            partial(rates, mean, typical), lower
        )
        for typical, note in ((20, ""), (200, ", many ratings"))
        for mean in (0.03, 0.97)
        for lower in (False, True)
    },
    "0 to 100 points, averages alone": World(partial(averages_of, critics), most_error=1.2),
    "85 to 95 points": World(partial(points, 20)),
    "85 to 95 points, few ratings": World(partial(points, 3)),
    "85 to 95 points, lower is better": World(partial(points, 3), lower_is_better=True),
    "85 to 95 points, averages alone": World(
        partial(averages_of, partial(points, 20)), most_error=1.2
    ),
    "85 to 95 points, averages of few": World(
        partial(averages_of, partial(points, 3)), most_error=1.2
    ),
    "60 in a million, lower is better": World(defects, lower_is_better=True),
    "60 in a million, higher is better": World(defects),
}


def error_and_coverage(world, items, lists, random):
    """The default's squared error over the plain average's, and how often its ranges hold."""
    totals = np.zeros(3)
    for _ in range(lists):
        ratings, truths = world.draw(random, items)
        ranking = world.ranking(ratings)
        score, low, high = (each[ranking.kind] for each in (ranking.score, *ranking.likely_range))
        held = (low <= truths) & (truths <= high)
        totals += np.mean([(score - truths) ** 2, (ratings.mean - truths) ** 2, held], axis=1)
    return totals[0] / totals[1], totals[2] / lists


def median_move(world, items, lists, random):
    """How far one more item moves the others' scores and range ends, as a share of their ranges."""
    moves = []
    for _ in range(lists):
        more, _ = world.draw(random, items + 1)
        fields = (more.count, more.mean, more.squares, more.rounding)
        fewer = Ratings(more.scale, *(field[:items] for field in fields))
        before, after = (
            np.array([ranking.score, *ranking.likely_range])[:, ranking.kind[:items]]
            for ranking in map(world.ranking, (fewer, more))
        )
        moves.append(np.abs(after - before) / (before[2] - before[1]))
    return np.median(np.hstack(moves), axis=1)


def thin_items_best(world, sizes, lists, random):
    """Stated and actual shares of lists won by an item with up to 30 ratings.

    A row for those with a worse record than their table, and a row for the others.
    """
    totals = np.zeros((2, 2))
    for items in np.resize(sizes, lists):
        ratings, truths = world.draw(random, items)
        ranking = world.ranking(ratings)
        stated = compute_chances(ranking).p_best[ranking.kind]
        thin, worse = ratings.count <= 30, ratings.mean < ranking.evidence.overall_mean
        for row, chosen in enumerate((thin & worse, thin & ~worse)):
            totals[row] += stated[chosen].sum(), chosen[truths.argmax()]
    return totals / lists


def short_lists(report, random):
    found = {
        name: np.array([error_and_coverage(world, n, LISTS, random) for n in SIZES]).T
        for name, world in WORLDS.items()
    }
    report.table("Squared error over the plain average's, by items", "World", *map(str, SIZES))
    for name, (errors, _) in found.items():
        met = errors[SIZES.index(JUDGED_FROM) :].max() <= WORLDS[name].most_error
        report.row(name, *(f"{error:.2f}" for error in errors), met=met)
    report.table("Percentage of 95% ranges that hold, by items", "World", *map(str, SIZES))
    for name, (_, held) in found.items():
        report.row(name, *(f"{share * 100:.1f}" for share in held), met=held.min() >= 0.92)


def one_more_item(report, random):
    report.table(
        "Median move on adding an item, in the worst world", "Items", "Scores", "Range ends"
    )
    worlds = [*WORLDS.values(), World(one_rating_each)]
    for items, lists in ADDED_TO.items():
        moves = np.max([median_move(world, items, lists, random) for world in worlds], axis=0)
        cells = (f"{items:,} to {items + 1:,}", f"{moves[0]:.3f}", f"{moves[1:].max():.3f}")
        # Below ten items, each one more also narrows the ranges, as the cautious prior gives way.
        report.row(*cells, met=(moves.max() if items >= 10 else moves[0]) < 0.1)


def chances_of_thin_items(report, random):
    columns = ("Worse record: stated", "Actual", "Others: stated", "Actual")
    report.table("Percentage of lists won by a thinly rated item", "World", "Items", *columns)
    for name in ("Near 97%, higher is better", "Near 97%, higher is better, many ratings"):
        for sizes in ((4, 5, 6), (7, 8, 9)):
            shares = thin_items_best(WORLDS[name], sizes, 2 * LISTS, random).ravel()
            report.row(name, f"{sizes[0]} to {sizes[-1]}", *(f"{s * 100:.1f}" for s in shares))


if __name__ == "__main__":
    report, random = Report(), np.random.default_rng(1)
    for part in (short_lists, one_more_item, chances_of_thin_items):
        part(report, random)
    report.finish()
