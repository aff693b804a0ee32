"""Draws tables, and checks what each sentence claims against the numbers."""

import re

import numpy as np
import pytest
from scipy import stats

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.report.parts.reasons import one_against_another, why_this_rank
from bayesrank_gui.report.parts.trust import stability
from tests.support import RATING_METHODS, draws_of, star_ratings, verdict, yes_no

TABLES = 300
PARTS = {
    "NAME": r"(N\d+)",
    "VALUE": r"([\d.]+%?)",
    "COUNT": r"([\d,]+) ratings?",
    "PLACE": r"(\d+)(?:st|nd|rd|th)",
    "CHANCE": r"((?:less than |more than )?an? \d+%) chance",
}


def draw_ratings(random):
    items = random.choice([2, 3, 4, 6, 12, 30])
    counts = np.ceil(random.lognormal(random.choice([0, 2, 4, 10]), 1.5, items)).astype(int)
    rate, alike = random.choice([0.0004, 0.03, 0.4, 0.8, 0.97]), random.choice([3, 100])
    truths = stats.beta.rvs(alike * rate + 0.5, alike * (1 - rate), size=items, random_state=random)
    truths = truths * rate if rate < 0.01 else truths
    shape = random.integers(4)
    if shape < 2:
        return yes_no(*zip(random.binomial(counts, truths), counts, strict=True))
    mixed = stats.betabinom.pmf(
        np.arange(5), 4, *(np.array([truths, 1 - truths])[..., None] * 3 + 0.01)
    )
    stars = star_ratings(random.multinomial(counts, mixed / mixed.sum(axis=1, keepdims=True)))
    averages = stars.measure.from_axis(stars.mean).round(1)
    return stars if shape == 2 else Ratings.from_averages(stars.measure, stars.count, averages, 0.1)


def draw_results(seed):
    random = np.random.default_rng(seed)
    ratings = draw_ratings(random)
    settings = Settings(
        method_id=random.choice(["bayes", *RATING_METHODS]),
        lower_is_better=random.random() < 0.4,
        min_ratings=min(random.choice([0, 0, 0, 3]), np.sort(ratings.count)[-2]),
    ).suited_to(ratings.measure)
    options = [{}, {"prior": "neutral"}, {"prior_weight": 125}, {"prior_sd": 1}]
    options += [{"percentile": 10}, {"percentile": 90}]
    known = [each for each in options if each.keys() <= settings.method.options.model_fields.keys()]
    return results_of(ratings, settings.with_options(random.choice(known)))


def results_of(ratings, settings):
    ranking = rank_items(ratings, settings)
    names = np.array([f"N{item}" for item in range(len(ratings))], object)
    return Results(ratings, ranking, names=names, noun="item").with_chances().with_alternatives()


@pytest.fixture(scope="module")
def tables():
    # Too rare to draw: the best average has the most ratings, but raters who disagree.
    split = star_ratings([[5, 0, 0, 0, 16], [0, 0, 1, 18, 1]])
    drawn = [*map(draw_results, range(TABLES)), results_of(split, Settings(method_id="normal"))]
    return list(map(Table, drawn))


class Table:
    """The numbers by name, and every sentence with the items that it is about."""

    def __init__(self, results):
        self.results, self.scale = results, results.measure
        self.posteriors = lambda items: results.curves(items)._posteriors
        self.sign = -1 if results.settings.lower_is_better else 1
        self.ranked = [f"N{item}" for item in results.ranked]
        self.leader = self.ranked[0]
        outcome = verdict(results)
        self.texts = [(f"{outcome.headline} {outcome.details} {stability(results)}", ())]
        for item in {*results.order[[0, 1, -1]].tolist()}:
            self.texts.append((" ".join(why_this_rank(results, item)), (f"N{item}",)))
        pair = results.order[[1, 0]].tolist()
        text = " ".join(one_against_another(results, *pair))
        self.texts.append((text, tuple(re.findall(PARTS["NAME"], text)[:2])))

    def of(self, key, name):
        return self.results.value(key, int(name[1:]))

    def every(self, key):
        return self.results.values(key, self.results.ranked)

    def width(self, name):
        return self.of("high", name) - self.of("low", name)

    def lead(self, key, name, other):
        return self.sign * (self.of(key, name) - self.of(key, other))

    def gain(self, name):
        return self.sign * (self.of("score", name) - self.of("average", name))

    def shows(self, text, value):
        number = text.rstrip("%")
        half_unit = 0.5001 * 10.0 ** -len(number.partition(".")[2])
        return abs(float(number) - value * self.scale.shown_factor) <= half_unit

    def beats(self, name, other):
        """The chance, from draws."""
        posteriors = self.posteriors(np.array([int(name[1:]), int(other[1:])]))
        shares = np.random.default_rng(0).random((2, 2000))
        one, two = (posteriors[np.full(2000, i)].latent_quantile(shares[i]) for i in (0, 1))
        return np.mean(self.sign * (one - two) > 0)

    def cost(self, name):
        """The mean gap to the best of all, from draws."""
        posteriors = self.posteriors(self.results.ranked)
        merit = self.sign * draws_of(posteriors, np.random.default_rng(0), 10_000).clip(0, 1)
        return (merit.max(axis=1) - merit[:, self.ranked.index(name)]).mean() * self.scale.width

    def analysis_of_variance(self):
        tally = self.results.ratings.single_ratings
        kept = np.isin(tally.item, self.results.ranked)
        item, value, count = tally.item[kept], tally.value[kept], tally.count[kept]
        own = self.results.ratings.mean[item]
        between = (count * (own - np.average(value, weights=count)) ** 2).sum()
        within, items = (count * (value - own) ** 2).sum(), len(self.ranked)
        ratio = between / (items - 1) * (count.sum() - items) / within if within else 0
        return stats.f.sf(ratio, items - 1, count.sum() - items)

    def ranks(self):
        return self.results.ranks_by_method(self.results.ranked)


def whole(text):
    return float(text.replace(",", ""))


def is_chance(text, chance):
    if "than" in text:
        return chance < 0.01 if "less" in text else chance > 0.99
    return abs(int(re.search(r"\d+", text)[0]) - 100 * chance) <= 0.5001


# A check gets the table, the items that the passage is about, and the pattern's groups.
VERDICT = {
    "^NAME ranks first": lambda t, a: t.of("rank", a) == 1 and (t.every("rank") == 1).sum() == 1,
    "NAME is the clear pick": lambda t, a: a == t.leader and t.of("p_best", a) >= 0.9,
    "NAME is the pick": lambda t, a: (
        a == t.leader and t.of("p_best", a) > 0.5 and t.of("agreed_best", a) < 0.9
    ),
    "NAME is the best bet": lambda t, a: (
        a == t.leader and t.sign * t.of("estimate", a) == (t.sign * t.every("estimate")).max()
    ),
    "differ by no more than chance": lambda t: t.analysis_of_variance() > 0.1,
    "will do": lambda t: t.cost(t.leader) < 0.03 * t.scale.width,
    "but NAME is probably better": lambda t, a: t.of("p_best", a) > 0.5 and a != t.leader,
    "too close to call": lambda t: t.every("p_best").max() < 0.7,
    "^NAME [^N]*?CHANCE of being the best": lambda t, a, p: is_chance(p, t.of("p_best", a)),
    r"(\d+) items share first": lambda t, n: (t.every("rank") == 1).sum() == int(n),
    "NAME comes second, with VALUE from COUNT": lambda t, a, x, n: (
        t.of("rank", a) == 2 and t.shows(x, t.of("average", a)) and whole(n) == t.of("ratings", a)
    ),
    "closest rival is NAME, with VALUE from COUNT and CHANCE": lambda t, a, x, n, p: (
        t.of("p_best", a) == t.every("p_best")[1:].max()
        and t.shows(x, t.of("average", a))
        and whole(n) == t.of("ratings", a)
        and is_chance(p, t.of("p_best", a))
    ),
    "NAME still has CHANCE": lambda t, a, p: is_chance(p, t.of("p_best", a)),
    "so little to go on, NAME": lambda t, a: t.of("ratings", a) < t.of("ratings", t.leader),
    "NAME (has|shares) the (highest|lowest) average, VALUE": lambda t, a, verb, end, x: (
        (end == "lowest") == (t.sign < 0)
        and t.shows(x, t.of("average", a))
        and t.sign * t.of("average", a) == (t.sign * t.every("average")).max()
        and (verb == "shares") == ((t.every("average") == t.of("average", a)).sum() > 1)
    ),
    r"NAME \w+ the \w+ average, \S+ but from only COUNT": lambda t, a, n: (
        whole(n) == t.of("ratings", a) < t.of("ratings", t.leader) and t.gain(a) < 0
    ),
    r"NAME \w+ the \w+ average, [^A-Z]*less certain": lambda t, a: (
        t.width(a) > t.width(t.leader) and t.gain(a) < 0
    ),
    r"NAME \w+ the \w+ average, [^A-Z]* ranks PLACE": lambda t, a, r: int(r) == t.of("rank", a),
    "NAME has VALUE from COUNT, and gets the benefit": lambda t, a, x, n: (
        a == t.leader and t.gain(a) > 0 and t.shows(x, t.of("average", a))
    ),
    "comes first in all": lambda t: (t.ranks()[1:] > 1).all(),
    r"comes first in (\d+) of": lambda t, n: (t.ranks()[0] == 1).sum() == int(n),
    "and PLACE at worst": lambda t, r: t.ranks()[0].max() == int(r),
}
REASONS = {
    "(?:has|averages) VALUE(?:, but)? from (?:only )?COUNT": lambda t, a, x, n: (
        t.shows(x, t.of("average", a))
        and whole(n) == t.of("ratings", a)
        and (x in ("0%", "100%")) == (t.scale.yes_no and t.of("average", a) in (0, 1))
    ),
    "from only": lambda t, a: t.of("ratings", a) < t.results.ratings.count.mean(),
    r"toward the \w+ VALUE[^N]*, to VALUE\. ": lambda t, a, typical, x: (
        t.shows(x, t.of("estimate", a))
        and t.shows(typical, mean := t.results.typical(np.array([t.of("ratings", a)])).item())
        and abs(t.of("estimate", a) - mean) < abs(t.of("average", a) - mean)
    ),
    "stand as given": lambda t, a: t.shows(
        t.results.show("estimate", int(a[1:])), t.of("average", a)
    ),
    r"gives ([\d,]+) of ([\d,]+), or VALUE\. ": lambda t, a, k, n, x: (
        t.shows(x, whole(k) / whole(n)) and whole(n) == t.of("ratings", a) + 2
    ),
    r"N\d+ ranks PLACE": lambda t, a, r: int(r) == t.of("rank", a),
    "PLACE to PLACE": lambda t, a, x, y: (
        t.of("rank_low", a) == int(x) < int(y) == t.of("rank_high", a)
    ),
    r"chance of being the best is (\d+%)": lambda t, a, p: is_chance(p, t.of("p_best", a)),
    "is not ranked": lambda t, a: t.of("ratings", a) < t.results.settings.min_ratings,
}
DUELS = {
    r"(\d) in 10 chance": lambda t, a, b, n: abs(t.beats(a, b) - int(n) / 10) < 0.09,
    "an even chance": lambda t, a, b: abs(t.beats(a, b) - 0.5) < 0.09,
    "as good as settled": lambda t, a, b: t.beats(a, b) > 0.93,
    "NAME leads by VALUE": lambda t, a, b, ahead, x: (
        float(x) > 0 and t.shows(x, t.lead("estimate", ahead, b if ahead == a else a))
    ),
    r"NAME leads by [\d.]+ (?:stars|percentage points)[.;]": lambda t, a, b, ahead: (
        t.lead("score", ahead, b if ahead == a else a) > 0
    ),
    "the true gap is likely": lambda t, a, b: t.beats(a, b) > 0.96,
    "or up to VALUE worse": lambda t, a, b, x: float(x) > 0 and t.beats(a, b) < 0.99,
    "But NAME has the better average": lambda t, a, b, name: (
        name == b and t.lead("average", b, a) > 0
    ),
    "would settle it for NAME": lambda t, a, b, name: name == a and t.lead("average", a, b) > 0,
}
CLAIMS = {
    pattern: (subjects, check)
    for subjects, claims in enumerate((VERDICT, REASONS, DUELS))
    for pattern, check in claims.items()
}


@pytest.mark.parametrize("pattern", CLAIMS)
def test_a_claim_holds_wherever_it_is_made(tables, pattern):
    subjects, check = CLAIMS[pattern]
    claim = re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], pattern))
    made = 0
    for seed, table in enumerate(tables):
        for text, about in table.texts:
            for found in claim.finditer(text) if len(about) == subjects else ():
                made += 1
                groups = [group and group.rstrip(".") for group in found.groups()]
                assert check(table, *about, *groups), f"Table {seed}: {text}"
    assert made, "No table makes this claim"


def test_no_name_is_called_it(tables):
    for table in tables:
        for text, _ in table.texts:
            about_names = re.sub("it is too close|settle it", "", text)
            assert not re.search(r"\bits?\b", about_names, re.IGNORECASE), text
