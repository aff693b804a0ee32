"""Beta posteriors in which n ratings count as n/φ trials. For yes/no, the exact Beta-binomial.

Their means are exactly the formula that is shown.
"""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.estimate.cautious_prior import (
    NEUTRAL_WEIGHT,
    Blend,
    PriorMix,
    cautious_prior,
)
from bayesrank_gui.core.estimate.disagreement import measure_disagreement
from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Estimator,
    Modelled,
    Prior,
    PriorBasis,
    Scored,
)
from bayesrank_gui.core.estimate.model.lists import learn, table_of
from bayesrank_gui.core.estimate.shrinkage import EDGE, Shrinkage, rounded_mean, rounded_weight
from bayesrank_gui.core.posterior.betas import Betas
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.ratings import Evidence

# The prior absorbs part of the noise that stands for drift. Counting all of it left the ranges of
# thinly rated lists holding a bare 90% in simulation.
_DRIFT_PRIOR_SHARE = 0.5


def _fixed(context: Context, mean: float, weight: float, origin: PriorBasis) -> Scored:
    blend = _updated(context, PriorMix.single(mean, weight / context.disagreement.pooled))
    return _from_blend(context, mean, weight, origin, blend)


def _neutral(context: Context) -> Scored:
    return _fixed(context, 0.5, NEUTRAL_WEIGHT, "neutral")


def _cautious(context: Context) -> Scored:
    """Estimates come from the one prior nearest to a mix, and ranges from a whole mix."""
    start = cautious_prior(context.evidence, context.disagreement.pooled, context.lower_is_better)
    evidence, phi, mix = context.evidence, context.disagreement.pooled, start.for_estimates
    seen = evidence.count / phi, evidence.mean, evidence.copies
    concentration = mix.nearest_concentration(*seen, _updated(context, mix))
    prior = rounded_mean(mix.mean, evidence.measure), rounded_weight(concentration * phi)
    scored = _from_blend(context, *prior, start.origin, _updated(context, start.for_ranges))
    return replace(scored, prior=replace(scored.prior, is_fitted=start.origin != "neutral"))


def _learned(context: Context) -> Scored:
    evidence = context.evidence
    found = learn(evidence, (context.chosen_phi, context.lower_is_better))
    table, phi, shrinkage = table_of(evidence), found.disagreement.pooled, found.shrinkage
    drift = drift_of(evidence, phi, shrinkage.weight)

    def scenarios(kinds: Ints) -> Scenarios:
        apart, both = found.p_apart[:, kinds], (found.means, found.variances)
        means, variances = (each[..., kinds].ravel() for each in both)
        return Scenarios(np.stack([1 - apart, apart]), _drifted(means, variances, drift).tamed())

    posteriors = _drifted(found.mean, found.variance, drift).tamed()
    modelled = Modelled(posteriors, scenarios, found.disagreement)
    estimate = shrinkage.scores(evidence.count, evidence.mean)
    unrounded = estimate * (1 - estimate) * phi / (evidence.count + shrinkage.weight + phi)
    variance = np.where(
        evidence.rounding > 0, np.minimum(unrounded, found.variance), found.variance
    )
    origin: PriorBasis = "learned" if table is evidence else "borrowed"
    scored = _scored(evidence, phi, origin, shrinkage, _drifted(estimate, variance, drift))
    prior = replace(scored.prior, is_fitted=True, learned_from=table.item_count)
    return replace(scored, prior=prior, modelled=modelled)


def _updated(context: Context, mix: PriorMix) -> Blend:
    evidence = context.evidence
    return mix.updated(evidence.count / context.disagreement.pooled, evidence.mean)


def _from_blend(
    context: Context, mean: float, weight: float, origin: PriorBasis, blend: Blend
) -> Scored:
    evidence, disagreement = context.evidence, context.disagreement
    shrinkage, phi = Shrinkage(min(max(mean, EDGE), 1 - EDGE), weight), disagreement.pooled
    estimate, base = shrinkage.scores(evidence.count, evidence.mean), weight / phi + 1
    # Each item's variance under its own disagreement, over that under the table's.
    widening = (base + evidence.count / phi) / (base + evidence.count / disagreement.own)
    variance = blend.variance * widening + (blend.mean - estimate) ** 2
    posteriors = _drifted(estimate, variance, drift_of(evidence, phi, weight))
    return _scored(evidence, phi, origin, shrinkage, posteriors)


def drift_of(evidence: Evidence, phi: float, weight: float) -> float:
    """The variance, over θ(1 − θ), of how far an item has moved since its ratings were given.

    The best half-life trades that against the noise which it adds, so the noise added to a typical
    item that is still being rated stands for it. Zero unless ratings were weighed by age.
    """
    if not (evidence.count < evidence.sample).any():
        return 0.0
    active = np.minimum(evidence.count, 1) * evidence.copies
    faded = np.maximum(1 - evidence.count / evidence.sample, 0)
    held = active @ (np.maximum(evidence.count, 1) + _DRIFT_PRIOR_SHARE * weight)
    return phi * float(active @ faded / held)


def _drifted(mean: Floats, variance: Floats, drift: float) -> Betas:
    if drift:
        variance = variance + drift * np.maximum(mean * (1 - mean) - variance, 0)
    return Betas.from_moments(mean, variance)


def _scored(
    evidence: Evidence, phi: float, origin: PriorBasis, shrinkage: Shrinkage, posteriors: Betas
) -> Scored:
    mean, weight, count = shrinkage.mean, shrinkage.weight, evidence.count
    curve = Betas(np.array([mean * weight / phi]), np.array([(1 - mean) * weight / phi]))
    shown_mean = float(f"{evidence.measure.from_axis(mean):.12g}")
    return Scored(
        posteriors,
        own_share=1 - shrinkage.prior_shares(count, evidence.mean),
        prior=Prior(origin, shrinkage, curve),
        formula=shrinkage.steps(evidence.measure),
        values_used={"prior_mean": shown_mean, "prior_weight": weight},
    )


ESTIMATOR = Estimator(
    measure_disagreement, _learned, _neutral, _cautious, _fixed, for_few=_cautious
)
