"""The default on short lists, on rare events, and on scores that fill a tenth of their scale."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings, Tally
from bayesrank_gui.core.settings import Settings
from tests.benchmarks.common import Report, counts_and_truths, star_counts
from tests.benchmarks.released import released_scores
from tests.support import compute_chances, star_ratings

SIZES, LISTS = (3, 4, 5, 6, 7, 10, 30, 100), 800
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


def alike(random, items):
    counts, truths = counts_and_truths(random, items)[0], random.beta(160, 40, items)
    return yes_or_no(random, counts, truths), truths


def two_camps(random, items):
    is_poor = random.random(items) < 0.2
    truths = np.where(is_poor, random.beta(6, 6, items), random.beta(36, 4, items))
    return yes_or_no(random, counts_and_truths(random, items)[0], truths), truths


def pass_rates(random, items):
    """Yes or no, though the table calls it an average score."""
    ratings, truths = varied(random, items)
    return Ratings.from_averages(POINTS, ratings.count, (100 * ratings.mean).round(2), 0.01), truths


def loved_or_hated(random, items):
    """Stars as in an app store, with a φ of 0.7."""
    counts, truths = counts_and_truths(random, items)
    extreme = random.binomial(counts, 0.6)
    tally = star_counts(random, counts - extreme, truths)
    tally[:, 4] += (fives := random.binomial(extreme, truths))
    tally[:, 0] += extreme - fives
    return star_ratings(tally), truths


def one_star_rating_each(random, items):
    truths = random.beta(8, 2, items)
    return star_ratings(star_counts(random, np.ones(items, int), truths)), truths


def stars(typical, random, items, shape=(8, 2)):
    counts, truths = counts_and_truths(random, items, typical)[0], random.beta(*shape, items)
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


def averages_of(draw, random, items, step=0.01):
    ratings, truths = draw(random, items)
    scale = ratings.measure
    averages = (scale.from_axis(ratings.mean) / step).round() * step
    return Ratings.from_averages(scale, ratings.count, averages.round(2), step), truths


def one_rating_each(random, items):
    truths = random.beta(8, 2, items)
    return yes_or_no(random, np.ones(items, int), truths), truths


@dataclass(frozen=True)
class World:
    draw: object
    lower_is_better: bool = False
    most_error: float = 1.05
    judged_from: int = 4

    def ranking(self, ratings):
        return rank_items(ratings, Settings(lower_is_better=self.lower_is_better))


WORLDS = {
    "Yes/no, varied": World(varied),
    "Yes/no, alike": World(alike),
    "Yes/no, two camps": World(two_camps),
    "Stars": World(partial(stars, 20)),
    "Stars, few ratings": World(partial(stars, 3)),
    "Stars, averages alone": World(partial(averages_of, partial(stars, 20))),
    "Stars, alike": World(partial(stars, 20, shape=(160, 40))),
    "Stars, one rating each": World(one_star_rating_each),
    "Stars, averages to half a star": World(partial(averages_of, partial(stars, 20), step=0.5)),
    "Stars, loved or hated, averages alone": World(partial(averages_of, loved_or_hated)),
    "Pass rates as averages": World(pass_rates),
    **{
        f"Near {mean:.0%}, {'lower' if lower else 'higher'} is better{note}": World(
            partial(rates, mean, typical), lower
        )
        for typical, note in ((20, ""), (200, ", many ratings"))
        for mean in (0.03, 0.97)
        for lower in (False, True)
    },
    "0 to 100 points, averages alone": World(partial(averages_of, critics)),
    "85 to 95 points": World(partial(points, 20)),
    "85 to 95 points, few ratings": World(partial(points, 3)),
    "85 to 95 points, lower is better": World(partial(points, 3), lower_is_better=True),
    "85 to 95 points, averages alone": World(
        partial(averages_of, partial(points, 20)), most_error=1.2, judged_from=7
    ),
    "85 to 95 points, averages of few": World(
        partial(averages_of, partial(points, 3)), most_error=1.2, judged_from=7
    ),
    "60 in a million, lower is better": World(defects, lower_is_better=True),
    "60 in a million, higher is better": World(defects),
}


def error_and_coverage(world, items, lists, random, rival=lambda ratings, _: ratings.mean):
    """The default's squared error over the plain average's, and how often its ranges hold."""
    totals = np.zeros(3)
    for _ in range(lists):
        ratings, truths = world.draw(random, items)
        ranking, other = world.ranking(ratings), rival(ratings, world.lower_is_better)
        score, low, high = (each[ranking.kind] for each in (ranking.score, *ranking.likely_range))
        held = (low <= truths) & (truths <= high)
        totals += np.mean([(score - truths) ** 2, (other - truths) ** 2, held], axis=1)
    return totals[0] / totals[1], totals[2] / lists


def figures_of(name):
    """By size, and then against 2.0.0 at four to six items."""
    world, random = WORLDS[name], np.random.default_rng(1)
    by_size = np.array([error_and_coverage(world, n, LISTS, random) for n in SIZES]).T
    short = [
        error_and_coverage(world, n, LISTS // 4, random, released_scores)[0] for n in (4, 5, 6)
    ]
    return *by_size, np.mean(short)


def median_move(world, items, lists, random):
    """How far one more item moves the others' scores and range ends, as a share of their ranges."""
    moves = []
    for _ in range(lists):
        more, _ = world.draw(random, items + 1)
        fields = (more.count, more.mean, more.squares, more.rounding)
        fewer = Ratings(more.measure, *(field[:items] for field in fields))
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
    with ProcessPoolExecutor() as pool:
        found = dict(zip(WORLDS, pool.map(figures_of, WORLDS), strict=True))
    sizes = [*map(str, SIZES), "4 to 6, over 2.0.0's"]
    report.table("Squared error over the plain average's, by items", "World", *sizes)
    for name, (errors, _, short) in found.items():
        world = WORLDS[name]
        met = errors[SIZES.index(world.judged_from) :].max() <= world.most_error
        report.row(name, *(f"{error:.2f}" for error in (*errors, short)), met=met)
    mean = np.mean([short for *_, short in found.values()])
    report.row("The mean", *[""] * len(SIZES), f"{mean:.2f}", met=mean <= 0.7)
    report.table("Percentage of 95% ranges that hold, by items", "World", *map(str, SIZES))
    for name, (_, held, _) in found.items():
        report.row(name, *(f"{share * 100:.1f}" for share in held), met=held[1:].min() >= 0.92)


def one_more_item(report, random):
    report.table(
        "Median move on adding an item, in the worst world", "Items", "Scores", "Range ends"
    )
    worlds = [*WORLDS.values(), World(one_rating_each)]
    for items, lists in ADDED_TO.items():
        moves = np.max([median_move(world, items, lists, random) for world in worlds], axis=0)
        cells = (f"{items:,} to {items + 1:,}", f"{moves[0]:.3f}", f"{moves[1:].max():.3f}")
        # The fourth item brings in the model, and the next few teach it much.
        report.row(*cells, met=items < 9 or moves.max() < 0.1)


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
