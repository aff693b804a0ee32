"""How often the calls on a target and a cut are right, on simulated lists whose truth is known."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers.chance import by_chance
from bayesrank_gui.answers.cut import SAFE, places
from bayesrank_gui.core.decide.target import MEETS, MISSES, target_calls, target_chances
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from tests.benchmarks.common import Report, counts_and_truths, star_counts
from tests.support import star_ratings

LISTS = {3: 900, 6: 600, 12: 300, 30: 150, 300: 45}
TARGET_SHARES = (0.1, 0.3, 0.5, 0.7, 0.9)
LEAST_CALLS = 100  # With fewer, a share says too little to name a world for.
RIGHT_ON_TARGET, RIGHT_ON_CUT = 0.95, 0.9


@dataclass(frozen=True)
class World:
    shape: tuple[float, float]
    """Of the Beta that the true ratings come from."""
    typical_count: int
    stars: bool = False
    lower_is_better: bool = False
    poor_share: float = 0.0
    """These come from Beta(6, 6) instead, which the model does not assume."""

    def truths(self, random, items):
        is_poor = random.random(items) < self.poor_share
        return np.where(is_poor, random.beta(6, 6, items), random.beta(*self.shape, items))

    def results(self, random, truths, top=None):
        counts, _ = counts_and_truths(random, len(truths), self.typical_count)
        if self.stars:
            ratings = star_ratings(star_counts(random, counts, truths))
        else:
            ratings = Ratings.from_shares(counts * 1.0, random.binomial(counts, truths) / counts)
        ranking = rank_items(ratings, Settings(lower_is_better=self.lower_is_better, top=top))
        names = np.arange(len(truths)).astype(str).astype(object)
        return ranking, Results(ratings, ranking, names=names, noun="item").with_chances()


WORLDS = {
    "Yes/no, few ratings": World((8, 2), 3),
    "Yes/no": World((8, 2), 20),
    "Yes/no, many ratings": World((8, 2), 200),
    "Yes/no, alike": World((160, 40), 20),
    "Yes/no, two camps": World((36, 4), 20, poor_share=0.2),
    "Stars, few ratings": World((8, 2), 3, stars=True),
    "Stars": World((8, 2), 20, stars=True),
    "Stars, alike": World((160, 40), 20, stars=True),
    "Near 3%, higher is better": World((6, 194), 200),
    "Near 3%, lower is better": World((6, 194), 200, lower_is_better=True),
    "Near 3%, lower is better, few": World((6, 194), 20, lower_is_better=True),
}


def judged_calls(world, items, random):
    """For each kind of call, whether each one that was made is right."""
    right, sign = defaultdict(list), -1 if world.lower_is_better else 1
    targets = np.quantile(world.truths(random, 100_000), TARGET_SHARES)
    cuts = sorted({1, max(items // 5, 2), items - items // 3})
    for turn in range(LISTS[items]):
        truths, top = world.truths(random, items), cuts[turn % len(cuts)]
        ranking, results = world.results(random, truths, top)
        for target in targets:
            calls = target_calls(ranking, target, target_chances(ranking, target))[ranking.kind]
            meets = sign * (truths - target) >= 0
            right["meets"].extend(meets[calls == MEETS])
            right["misses"].extend(~meets[calls == MISSES])
        is_in = (-sign * truths).argsort().argsort() < top
        right["safely in"].extend(
            is_in[places(results.values("agreed_top", np.arange(items))) == SAFE]
        )
    return right


def calls(report, random):
    judged = {
        name: [judged_calls(world, items, random) for items in LISTS]
        for name, world in WORLDS.items()
    }
    goals = {"meets": RIGHT_ON_TARGET, "misses": RIGHT_ON_TARGET, "safely in": RIGHT_ON_CUT}
    columns = ("Call", "Items", "All worlds together", "Calls made", "The worst world")
    report.table("How often a call is right", *columns)
    for call, goal in goals.items():
        for place, items in enumerate(LISTS):
            made = {name: lists[place][call] for name, lists in judged.items()}
            together = np.concatenate(list(made.values()))
            share, worst = min(
                (np.mean(m), name) for name, m in made.items() if len(m) >= LEAST_CALLS
            )
            cells = f"{together.mean():.1%}", f"{len(together):,}", f"{share:.1%}: {worst}"
            report.row(call.capitalize(), items, *cells, met=together.mean() >= goal)


def no_more_than_chance(report, random):
    """No target: items that differ a little, with few ratings, do look like chance."""
    report.table("% of lists said to differ by chance", "World", *(f"{n} items" for n in LISTS))
    rows = [(name, True) for name in ("Yes/no", "Stars", "Near 3%, lower is better")]
    rows += [(name, False) for name in WORLDS if "camps" not in name and "higher" not in name]
    for name, are_equal in rows:
        world, shares = WORLDS[name], []
        for items, lists in LISTS.items():
            said = []
            for _ in range(min(lists, 200)):
                truths = np.resize(world.truths(random, 1 if are_equal else items), items)
                said.append(bool(by_chance(world.results(random, truths)[1])))
            shares.append(f"{100 * np.mean(said):.0f}")
        report.row(f"{name}, all truly equal" if are_equal else name, *shares)


if __name__ == "__main__":
    report, random = Report(), np.random.default_rng(1)
    for part in (calls, no_more_than_chance):
        part(report, random)
    report.finish()
