"""The hierarchical model of amounts: Normal within items, and Normal between them.

    mean of n values ~ N(θ, φ/n), with each item's φ from `variances`
    θ ~ N(M, τ²), or N(M, τ² + a wider variance) for an item that stands apart

Skewed amounts are first taken to the logarithm that `spread` finds.
M and τ are integrated over a grid of τ (Gelman and others, Bayesian Data Analysis, 5.4).
"""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.estimate.beta import drift_of
from bayesrank_gui.core.estimate.disagreement import Disagreement
from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Estimator,
    Modelled,
    Prior,
    PriorBasis,
    Scored,
)
from bayesrank_gui.core.estimate.normal.formula import nearest_formula
from bayesrank_gui.core.estimate.normal.means import posteriors_of, table_belief
from bayesrank_gui.core.estimate.normal.variances import Within, item_variances, spread_of
from bayesrank_gui.core.estimate.shrinkage import LEAST_WEIGHT, Shrinkage
from bayesrank_gui.core.posterior.lognormals import Lognormals
from bayesrank_gui.core.posterior.normals import Normals
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.ratings import Evidence


def _learned(context: Context) -> Scored:
    evidence = context.evidence
    whole = evidence.place.parts.whole.grouped[0] if evidence.place else evidence
    if whole.item_count < 2:
        return _flat(context)
    within = item_variances(evidence)
    found = posteriors_of(evidence, within, None if whole is evidence else table_belief(whole))
    bend = spread_of(evidence).bend
    posteriors = Lognormals(bend, Normals(found.mean, np.sqrt(found.variance)))
    shrinkage = nearest_formula(evidence, within, found, posteriors)
    scored = _scored(context, shrinkage, "learned" if whole is evidence else "borrowed")
    drift = drift_of(evidence, within.typical, shrinkage.weight)

    def scenarios(kinds: Ints) -> Scenarios:
        means, variances = found.means[:, kinds], found.variances[:, kinds]
        each = Lognormals(bend, Normals(means.ravel(), np.sqrt(variances + drift).ravel()))
        return Scenarios(np.ones((1, *means.shape)), each)

    posteriors = Lognormals(bend, Normals(found.mean, np.sqrt(found.variance + drift)))
    modelled = Modelled(posteriors, scenarios, context.disagreement)
    prior = replace(scored.prior, is_fitted=True, learned_from=whole.item_count)
    return replace(scored, prior=prior, modelled=modelled)


def _fixed(context: Context, mean: float, weight: float, origin: PriorBasis) -> Scored:
    """Here every value counts the same, as the published formulas have it."""
    evidence, within = context.evidence, item_variances(context.evidence)
    equal = replace(within, relative=np.ones(len(evidence.count)))
    scored = _scored(context, Shrinkage(mean, weight, ends=0), origin, equal)
    widened = scored.posteriors.variance * (1 + scored.own_share * (within.relative - 1))
    return replace(scored, posteriors=evidence.measure.posteriors(scored.posteriors.mean, widened))


def _flat(context: Context) -> Scored:
    """With no ends there is no middle, so the only neutral prior is none."""
    scored = _fixed(context, context.evidence.overall_mean, 0, "flat")
    return replace(scored, prior=replace(scored.prior, curve=None), formula="R", values_used={})


def _scored(
    context: Context, shrinkage: Shrinkage, origin: PriorBasis, within: Within | None = None
) -> Scored:
    evidence, within = context.evidence, within or item_variances(context.evidence)
    worth, weight = evidence.count / within.relative, shrinkage.weight
    own_share = 1 - shrinkage.prior_shares(worth, evidence.mean)
    variance = within.typical * own_share / worth * within.widening
    variance += drift_of(evidence, within.typical, weight)
    measure, middle = evidence.measure, np.array([shrinkage.mean])
    curve = measure.posteriors(
        middle, measure.variance(middle) * within.typical / max(weight, LEAST_WEIGHT)
    )
    estimate = shrinkage.scores(worth, evidence.mean)
    shown_mean = float(f"{evidence.measure.from_axis(shrinkage.mean):.12g}")
    return Scored(
        measure.posteriors(estimate, variance * measure.variance(estimate)),
        own_share,
        Prior(origin, shrinkage, curve),
        shrinkage.steps(evidence.measure),
        {"prior_mean": shown_mean, "prior_weight": weight},
        worth=None if (within.relative == 1).all() else worth,
    )


def _disagreement(evidence: Evidence, chosen_phi: float | None) -> Disagreement:
    within = item_variances(evidence)
    own = within.typical * within.relative * within.widening
    return Disagreement(within.typical, within.typical, own, "measured")


ESTIMATOR = Estimator(_disagreement, _learned, _flat, _learned, _fixed)
