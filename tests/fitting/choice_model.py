"""A conditional logit, penalised toward the starting weights, fitted to sets of rival choices."""

from collections import defaultdict

import numpy as np
import scipy.optimize
import scipy.sparse

from bayesrank_gui.tables.guess.columns.table import PAST_CEILING
from bayesrank_gui.tables.guess.columns.weights import Condition

_LEAST_CASES = 8  # A feature gets a weight of its own where it is met in so many tables.
_MISLABELLED = 0.01  # So that a label which no feature explains does not flatten all the weights.


class Rules:
    """Those that were set by judgement, and one more for each feature that is often met."""

    def __init__(self, starting, sets):
        self.start = {
            (f"{kind}.{name}", rule): weight
            for kind, tables in starting.items()
            for name, table in tables.items()
            for rule, weight in {"always": 0, **table}.items()
            if rule not in ("needs", "most", "asks_if")
        }
        self.judged, met = len(self.start), defaultdict(set)
        for each in sets:
            for table, features in {term for terms in each.terms for term in terms}:
                for feature in features:
                    met[table, feature].add(each.case)
        for key in sorted(met):
            if len(met[key]) >= _LEAST_CASES:
                self.start.setdefault(key, 0.0)
        self._of_table, self._holding = defaultdict(list), {}
        for place, (table, rule) in enumerate(self.start):
            self._of_table[table].append((place, Condition.parse(rule)))

    def holding(self, term):
        if term not in self._holding:
            self._holding[term] = [
                place for place, rule in self._of_table[term[0]] if rule.holds(term[1])
            ]
        return self._holding[term]


class Model:
    def __init__(self, rules, sets):
        rows = [
            [p for term in terms for p in rules.holding(term)]
            for each in sets
            for terms in each.terms
        ]
        places, starts = (
            np.concatenate(rows).astype(int),
            np.append(0, np.cumsum(list(map(len, rows)))),
        )
        shape = len(rows), len(rules.start)
        self.features = scipy.sparse.csr_array((np.ones(len(places)), places, starts), shape)
        self.offsets, self.ceilings, self.merits = (
            np.concatenate([getattr(each, part) for each in sets])
            for part in ("offsets", "ceilings", "merits")
        )
        sizes = [len(each.terms) for each in sets]
        self.set_of, self.firsts = (
            np.repeat(np.arange(len(sets)), sizes),
            np.cumsum([0, *sizes[:-1]]),
        )
        self.start = np.array(list(rules.start.values()), float)
        self.is_held_down = np.array([table != "shape.extent" for table, _ in rules.start])
        self.is_judged = np.arange(len(self.start)) < rules.judged

    def chances(self, weights, calibration=1.0):
        """Of each rival, and how far its score follows its weights."""
        total = self.features @ weights + self.offsets
        held_down = self.features @ (weights * self.is_held_down) + self.offsets
        over = np.maximum(held_down - self.ceilings, 0)
        score = (total - over * (1 - PAST_CEILING)) * calibration
        odds = np.exp(score - np.maximum.reduceat(score, self.firsts)[self.set_of]) + 1e-300
        return odds / self.of_sets(odds)[self.set_of], np.where(over > 0, PAST_CEILING, 1)

    def of_sets(self, values):
        return np.add.reduceat(values, self.firsts)

    def chance_of_right(self, weights, calibration=1.0):
        return self.of_sets(self.chances(weights, calibration)[0] * (self.merits > 0))

    def fit(self, say, doubt, deviations):
        """`doubt` is the chance that each set should leave to its wrong rivals."""
        precision = np.where(self.is_judged, *deviations) ** -2.0

        def cost(weights):
            chance, follows = self.chances(weights)
            loss, slope = precision @ (weights - self.start) ** 2 / 2, np.zeros(len(chance))
            for share, merits in ((1 - doubt, self.merits), (doubt, self.merits == 0)):
                theirs = self.of_sets(chance * merits) + _MISLABELLED
                loss -= (say * share) @ np.log(theirs)
                own = (say * share / theirs)[self.set_of] * chance
                slope += own * ((theirs - _MISLABELLED)[self.set_of] - merits)
            pulls = (self.features.T @ each for each in (slope * follows, slope))
            return loss, np.where(self.is_held_down, *pulls) + precision * (weights - self.start)

        options = {"maxiter": 150}
        return scipy.optimize.minimize(
            cost, self.start, jac=True, method="L-BFGS-B", options=options
        ).x
