"""Gamma-Poisson posteriors for rates.

A Poisson count is the limit of a binomial one, so the prior is learned by the hierarchical model of
shares, from very many trials at a very small chance.
"""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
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
from bayesrank_gui.core.estimate.model.lists import learn, table_of
from bayesrank_gui.core.estimate.shrinkage import DIGITS, EDGE, Apart, Shrinkage, rounded_weight
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.posterior.gammas import Gammas
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.ratings import Evidence

_CAUTIOUS_WEIGHT = 0.5  # In events, as Jeffreys' prior adds half of one.


def _disagreement(evidence: Evidence, chosen_phi: float | None) -> Disagreement:
    phi = evidence.measure.known_phi or 1.0
    return Disagreement(phi, phi, np.full(len(evidence.count), phi), "measured")


def _fixed(context: Context, mean: float, weight: float, origin: PriorBasis) -> Scored:
    evidence, phi = context.evidence, context.disagreement.pooled
    shrinkage = Shrinkage(max(mean, EDGE), weight, ends=1)
    estimate = shrinkage.scores(evidence.count, evidence.mean)
    variance = estimate * (phi / (evidence.count + weight) + drift_of(evidence, phi, weight))
    return _scored(context, shrinkage, origin, Gammas.from_moments(estimate, variance))


def _neutral(context: Context) -> Scored:
    evidence = context.evidence
    overall = max(evidence.overall_mean, 0.5 / float(evidence.count @ evidence.copies))
    weight = rounded_weight(_CAUTIOUS_WEIGHT / overall)
    scored = _fixed(context, _rounded(overall, evidence.measure), weight, "overall")
    return replace(scored, prior=replace(scored.prior, is_fitted=True))


def _learned(context: Context) -> Scored:
    evidence, grains = context.evidence, context.evidence.measure.grains
    found, table = learn(evidence, (None, context.lower_is_better)), table_of(evidence)
    shrinkage = _of_rates(found.shrinkage, evidence.measure)
    drift = drift_of(evidence, context.disagreement.pooled, shrinkage.weight)

    def gammas(mean: Floats, variance: Floats) -> Gammas:
        return Gammas.from_moments(mean, variance * grains**2 + drift * mean)

    def scenarios(kinds: Ints) -> Scenarios:
        apart, both = found.p_apart[:, kinds], (found.means, found.variances)
        means, variances = (each[..., kinds].ravel() for each in both)
        return Scenarios(np.stack([1 - apart, apart]), gammas(means * grains, variances))

    estimate = shrinkage.scores(evidence.count, evidence.mean)
    origin: PriorBasis = "learned" if table is evidence else "borrowed"
    scored = _scored(context, shrinkage, origin, gammas(estimate, found.variance))
    modelled = Modelled(
        gammas(found.mean * grains, found.variance), scenarios, context.disagreement
    )
    prior = replace(scored.prior, is_fitted=True, learned_from=table.item_count)
    return replace(scored, prior=prior, modelled=modelled)


def _of_rates(of_trials: Shrinkage, measure: Measure) -> Shrinkage:
    grains, phi, apart = measure.grains, measure.known_phi or 1.0, of_trials.apart
    if apart:
        apart = Apart(
            *(float(f"{x:.3g}") for x in (apart.reach * grains, apart.weight * phi / grains))
        )
    mean = _rounded(of_trials.mean * grains, measure)
    return Shrinkage(mean, rounded_weight(of_trials.weight * phi / grains), apart=apart, ends=1)


def _rounded(mean: float, measure: Measure) -> float:
    return measure.to_axis(float(f"{measure.from_axis(mean):.{DIGITS}g}"))


def _scored(
    context: Context, shrinkage: Shrinkage, origin: PriorBasis, posteriors: Gammas
) -> Scored:
    evidence, rate = context.evidence, np.array([shrinkage.weight / context.disagreement.pooled])
    shown_mean = float(f"{evidence.measure.from_axis(shrinkage.mean):.12g}")
    return Scored(
        posteriors,
        own_share=1 - shrinkage.prior_shares(evidence.count, evidence.mean),
        prior=Prior(origin, shrinkage, Gammas(shrinkage.mean * rate, rate)),
        formula=shrinkage.steps(evidence.measure),
        values_used={"prior_mean": shown_mean, "prior_weight": shrinkage.weight},
    )


ESTIMATOR = Estimator(_disagreement, _learned, _neutral, _neutral, _fixed, for_few=_neutral)
