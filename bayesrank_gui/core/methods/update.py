"""From a Beta prior to posteriors whose means are exactly the formula that is shown."""

from dataclasses import replace
from math import ceil, log10

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.beta_pairs import BetaPairs
from bayesrank_gui.core.betas import Betas
from bayesrank_gui.core.cautious_prior import CautiousPrior
from bayesrank_gui.core.methods.base import (
    LEAST_WEIGHT,
    MOST_WEIGHT,
    Context,
    Origin,
    Prior,
    Scored,
)
from bayesrank_gui.core.prior_mix import EDGE, Blend, PriorMix
from bayesrank_gui.core.scale import Scale

# A fitted prior is rounded before it is used, so that its formula is short as well as exact.
_DIGITS = 4
# The prior absorbs part of the noise that stands for drift. Counting all of it left the ranges of
# thinly rated lists holding a bare 90% in simulation.
_DRIFT_PRIOR_SHARE = 0.5


def weighted_formula(mean: float, weight: float) -> str:
    return f"(n*R + {weight:.12g}*{mean:.12g}) / (n + {weight:.12g})"


def fixed_update(context: Context, mean: float, weight: float, origin: Origin) -> Scored:
    blend = _updated(context, PriorMix.single(mean, weight / context.disagreement.pooled))
    return _scored(context, mean, weight, origin, blend)


def fitted_update(
    context: Context, origin: Origin, for_estimates: PriorMix, for_ranges: PriorMix
) -> Scored:
    """Estimates come from the one prior nearest to a mix, and ranges from a whole mix."""
    blend = _updated(context, for_estimates)
    wider = blend if for_ranges is for_estimates else _updated(context, for_ranges)
    return _fitted(context, origin, for_estimates, blend, wider)


def partly_learned_update(
    context: Context, start: CautiousPrior, learned: PriorMix, share: float
) -> Scored:
    """Estimates come from both priors at once, and ranges from a Beta for each of them."""
    cautious, wider = _updated(context, start.for_estimates), _updated(context, start.for_ranges)
    taught, both = _updated(context, learned), start.for_estimates.joined(learned, share)
    blends = cautious.joined(taught, share), wider.joined(taught, share)
    scored = _fitted(context, "partly_learned", both, *blends)
    first = _around(cautious.mean, wider, context, scored.prior.weight)
    second = _around(taught.mean, taught, context, scored.prior.weight)
    return replace(scored, mixture=BetaPairs(first, second, share))


def _updated(context: Context, mix: PriorMix) -> Blend:
    evidence = context.evidence
    return mix.updated(evidence.count / context.disagreement.pooled, evidence.mean)


def _fitted(
    context: Context, origin: Origin, mix: PriorMix, for_estimates: Blend, for_ranges: Blend
) -> Scored:
    evidence, phi = context.evidence, context.disagreement.pooled
    trials = evidence.count / phi
    mean, concentration = mix.nearest_prior(trials, evidence.mean, evidence.copies, for_estimates)
    weight = min(max(float(f"{concentration * phi:.{_DIGITS}g}"), LEAST_WEIGHT), MOST_WEIGHT)
    scored = _scored(context, _rounded(mean, evidence.scale), weight, origin, for_ranges)
    return replace(scored, prior=replace(scored.prior, is_fitted=origin != "neutral"))


def _widening(context: Context, weight: float) -> Floats:
    """Each item's variance under its own disagreement, over that under the table's."""
    disagreement, count = context.disagreement, context.evidence.count
    base = weight / disagreement.pooled + 1
    return (base + count / disagreement.pooled) / (base + count / disagreement.own)


def _drift(context: Context, weight: float) -> float:
    """The variance, over θ(1 − θ), of how far an item has moved since its ratings were given.

    The best half-life trades that against the noise which it adds, so the noise added to a typical
    item that is still being rated stands for it. Zero unless ratings were weighed by age.
    """
    evidence = context.evidence
    if not (evidence.count < evidence.sample).any():
        return 0.0
    active = np.minimum(evidence.count, 1) * evidence.copies
    faded = np.maximum(1 - evidence.count / evidence.sample, 0)
    held = active @ (np.maximum(evidence.count, 1) + _DRIFT_PRIOR_SHARE * weight)
    return context.disagreement.pooled * float(active @ faded / held)


def _around(mean: Floats, blend: Blend, context: Context, weight: float) -> Betas:
    variance = blend.variance * _widening(context, weight) + (blend.mean - mean) ** 2
    drift = _drift(context, weight) * np.maximum(mean * (1 - mean) - variance, 0)
    return Betas.from_moments(mean, variance + drift)


def _rounded(mean: float, scale: Scale) -> float:
    """Digits count from the nearer end of the scale, so that 99.9971% is as exact as 0.0029%."""
    room = max(min(mean, 1 - mean), EDGE) * scale.width
    return scale.to_unit(round(scale.from_unit(mean), _DIGITS - ceil(log10(room))))


def _scored(context: Context, mean: float, weight: float, origin: Origin, blend: Blend) -> Scored:
    evidence, disagreement = context.evidence, context.disagreement
    mean, count = min(max(mean, EDGE), 1 - EDGE), evidence.count
    concentration = weight / disagreement.pooled
    estimate = (count * evidence.mean + weight * mean) / (count + weight)
    curve = Betas(np.array([mean * concentration]), np.array([(1 - mean) * concentration]))
    shown_mean = float(f"{evidence.scale.from_unit(mean):.12g}")
    return Scored(
        _around(estimate, blend, context, weight),
        own_share=count / (count + weight),
        prior=Prior(origin, mean, weight, curve),
        formula=weighted_formula(shown_mean, weight),
        values_used={"prior_mean": shown_mean, "prior_weight": weight},
    )
