"""An item that stands apart, ratings that are not independent, small groups, and the funnel."""

from functools import partial

import numpy as np
from scipy import special

from bayesrank_gui.analysis.pipeline import analyse, with_chances
from bayesrank_gui.analysis.results.outliers import BETTER, WORSE
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers.pick.headline import has_clear_leader
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Partition
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.questions import Choice
from tests.benchmarks.common import Report, counts_and_truths, star_counts
from tests.benchmarks.hard_lists import yes_or_no
from tests.benchmarks.released import released_scores
from tests.support import read_with, star_ratings

LISTS = 400
LOWEST_FIRST = Settings(lower_is_better=True)


def one_apart(items, lists, random):
    """Its mean estimate, and how often its range holds. It is at 9%, and the others at 3%."""
    found = []
    for _ in range(lists):
        truths = np.append(0.09, np.full(items - 1, 0.03))
        ranking = rank_items(yes_or_no(random, np.full(items, 400), truths), LOWEST_FIRST)
        score, low, high = (x[ranking.kind[0]] for x in (ranking.score, *ranking.likely_range))
        found.append((score, low <= 0.09 <= high))
    return np.mean(found, axis=0)


def outliers(report, random):
    report.table("One item at 9% among others at 3%", "Items", "Its estimate", "Its range holds")
    for items in (20, 100):
        estimate, held = one_apart(items, 10 * LISTS, random)
        report.row(items, f"{estimate:.1%}", f"{held:.1%}", met=held >= 0.85)


def days_that_differ(truths, random, *, as_stars=False):
    """Fourteen days of some 300 ratings each, whose true means vary by 0.05."""
    item = np.repeat(np.arange(len(truths)), 14)
    counts, concentration = random.poisson(300, len(item)), 60
    of_day = random.beta(concentration * truths[item], concentration * (1 - truths[item]))
    if as_stars:
        header, cells, roles = "Item,1,2,3,4,5", star_counts(random, counts, of_day), " level" * 5
    else:
        cells = np.column_stack([random.binomial(counts, of_day), counts])
        header, roles = "Item,Positive,Total", " positive count"
    rows = (f"I{i}," + ",".join(map(str, row)) for i, row in zip(item, cells.tolist(), strict=True))
    project = read_with("\n".join([header, *rows]), f"item{roles}")
    return decide(project, Choice(pooled=True))


def raters_who_repeat(truths, random, *, visits_differ):
    """Some 20 raters an item, of whom one in five rates it again, up to 30 times."""
    rows = []
    for item, truth in enumerate(truths):
        for rater in range(random.poisson(20) + 1):
            liking = random.beta(6 * truth, 6 * (1 - truth))
            times = random.integers(2, 31) if random.random() < 0.2 else 1
            stars = np.resize(1 + random.binomial(4, liking, times if visits_differ else 1), times)
            rows += [f"I{item},R{item}-{rater},{each}" for each in stars]
    project = read_with("\n".join(["Item,Reviewer,Rating", *rows]), "item rater rating")
    return decide(project, Choice(scale=(1, 5)))


DEPENDENT = {
    "Days that differ, yes/no": days_that_differ,
    "Days that differ, stars": partial(days_that_differ, as_stars=True),
    "Raters who repeat one opinion": partial(raters_who_repeat, visits_differ=False),
    "Raters whose visits differ": partial(raters_who_repeat, visits_differ=True),
}


def held_and_clear(make, items, lists, random):
    """How often ranges hold among varied items, and how often equal ones get a clear pick."""
    held, clear = [], []
    for _ in range(lists):
        truths = random.beta(24, 8, items)
        results = analyse(make(truths, random)).results
        own = np.array([int(name[1:]) for name in results.names])
        low, high = (
            results.measure.to_axis(results.values(k, own.argsort())) for k in ("low", "high")
        )
        held.append(np.mean((low <= truths) & (truths <= high)))
        equal = with_chances(analyse(make(np.full(items, 0.75), random))).results
        clear.append(has_clear_leader(equal))
    return np.mean(held), np.mean(clear)


def dependent_ratings(report, random):
    columns = ("World", "Items", "Ranges hold", "Equal items get a clear pick")
    report.table("Ratings that are not independent", *columns)
    for name, make in DEPENDENT.items():
        for items in (2, 5, 20):
            held, clear = held_and_clear(make, items, LISTS if items < 20 else LISTS // 4, random)
            report.row(
                name, items, f"{held:.1%}", f"{clear:.1%}", met=held >= 0.9 and clear <= 0.15
            )


def in_groups(ratings, truths, starts, rival=released_scores):
    """Over the plain average's, the error. Over a rival's, what picks give up. And the ranges."""
    totals = np.zeros(5)
    lists = Partition(ratings, ratings, starts, np.arange(len(truths))).lists
    for part, true in zip(lists, np.split(truths, starts[1:]), strict=True):
        ranking = rank_items(part, Settings())
        score, low, high = (x[ranking.kind] for x in (ranking.score, *ranking.likely_range))
        errors = [((each - true) ** 2).sum() for each in (score, part.mean)]
        lost = [true.max() - true[each.argmax()] for each in (score, rival(part))]
        totals += *errors, *lost, ((low <= true) & (true <= high)).sum()
    return totals[0] / totals[1], totals[2] / totals[3], totals[4] / len(truths)


def grouped_world(random, groups, centre, between, within, typical, *, as_stars=False):
    """`between` and `within` are deviations of the true logits."""
    sizes = random.integers(2, 7, groups)
    logits = special.logit(centre) + random.normal(0, between, groups).repeat(sizes)
    truths = special.expit(logits + random.normal(0, within, sizes.sum()))
    counts = counts_and_truths(random, len(truths), typical)[0]
    if as_stars:
        return star_ratings(star_counts(random, counts, truths)), truths, sizes.cumsum() - sizes
    return yes_or_no(random, counts, truths), truths, sizes.cumsum() - sizes


GROUPED = {
    "Yes/no, groups alike": partial(grouped_world, centre=0.8, between=0, within=0.7, typical=20),
    "Yes/no, groups differ": partial(
        grouped_world, centre=0.8, between=0.6, within=0.4, typical=20
    ),
    "Near 97%": partial(grouped_world, centre=0.97, between=0.2, within=0.4, typical=20),
    "Stars, few ratings": partial(
        grouped_world, centre=0.8, between=0.4, within=0.6, typical=3, as_stars=True
    ),
}


def small_groups(report, random):
    columns = ("World", "Error over the plain average's", "Picks' loss over 2.0.0's", "Ranges hold")
    report.table("2,000 groups of 2 to 6 items", *columns)
    for name, draw in GROUPED.items():
        error, loss, held = in_groups(*draw(random, 2000))
        met = error <= 0.6 and loss <= 1.1 and held >= 0.92
        report.row(name, f"{error:.2f}", f"{loss:.2f}", f"{held:.1%}", met=met)


def flags(truths, random):
    """Which units are out of line. They have some 400 cases each."""
    counts = np.ceil(random.lognormal(np.log(400), 0.7, len(truths))).astype(int)
    counts[0] = 1000
    ratings, names = yes_or_no(random, counts, truths), np.zeros(len(truths), object)
    results = Results(ratings, rank_items(ratings, LOWEST_FIRST), names=names, noun="unit")
    return results.outliers.called(WORSE, BETTER)


def funnel(report, random):
    report.table("Out of line, around a rate of 10%", "World", "Result", "Target")
    lists = np.mean([len(flags(np.full(1000, 0.1), random)) > 0 for _ in range(LISTS)])
    report.row("1,000 equal units: lists with a flag", f"{lists:.1%}", "10%", met=lists <= 0.1)
    each = np.mean([len(flags(random.beta(40, 360, 100), random)) for _ in range(LISTS)])
    report.row("100 that differ slightly: flags a list", f"{each:.2f}", "1", met=each < 1)
    found = np.mean(
        [0 in flags(np.append(0.2, random.beta(40, 360, 99)), random) for _ in range(LISTS)]
    )
    report.row(
        "The same: a doubled rate in 1,000 cases is found", f"{found:.1%}", "90%", met=found >= 0.9
    )


if __name__ == "__main__":
    report, random = Report(), np.random.default_rng(1)
    for part in (outliers, dependent_ratings, small_groups, funnel):
        part(report, random)
    report.finish()
