"""A Beta posterior in which n ratings count as n/φ trials. For yes/no, the exact Beta-binomial."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from bayesrank_gui.core.learned_prior import PriorMix, learn_prior
from bayesrank_gui.core.methods.base import (
    LEAST_WEIGHT,
    MOST_WEIGHT,
    Context,
    Control,
    Method,
    Options,
    OptionValue,
    Percentile,
    Prior,
    Scored,
)
from bayesrank_gui.core.posteriors import Betas
from bayesrank_gui.core.ratings import Evidence

LEARN_FROM_ITEMS = 10
_NEUTRAL_WEIGHT = 2.0
_EDGE = 1e-9  # A Beta needs a mean strictly inside its scale.

PriorMean = Annotated[
    float | None,
    Control(
        "Typical rating",
        "rating",
        "The prior mean: what an item is assumed to deserve before any rating is seen. "
        "Left open, it is the mean of all ratings.",
    ),
]
PriorWeight = Annotated[
    float,
    Field(ge=LEAST_WEIGHT, le=MOST_WEIGHT),
    Control(
        "Worth, in ratings",
        "weight",
        "The prior weight: an item with this many ratings ends up halfway between its own "
        "average and the typical rating.",
    ),
]


class BayesOptions(Options):
    prior: Literal["auto", "learned", "neutral", "custom"] = Field(
        "auto", description="auto, learned, neutral or custom. auto learns from 10 or more items."
    )
    prior_mean: PriorMean = None
    prior_weight: PriorWeight = 10
    percentile: Percentile = None

    def changed(self, changes: Mapping[str, OptionValue]) -> Options:
        """Giving the prior a mean or a weight makes it a custom one."""
        if changes.keys() & {"prior_mean", "prior_weight"}:
            changes = {"prior": "custom", **changes}
        return super().changed(changes)


def score(context: Context, options: BayesOptions) -> Scored:
    if options.prior == "custom":
        return with_chosen_prior(context, options.prior_mean, options.prior_weight)
    if options.prior == "neutral":
        return with_neutral_prior(context)
    if options.prior == "auto" and (reason := _why_not_learn(context.evidence)):
        scored = with_neutral_prior(context)
        return replace(scored, prior=replace(scored.prior, not_learned=reason))
    return _update(context, _learn(context.evidence, context.disagreement.pooled), "learned")


def with_neutral_prior(context: Context) -> Scored:
    return _update(context, _fixed(context, 0.5, _NEUTRAL_WEIGHT), "neutral")


def with_chosen_prior(context: Context, mean: float | None, weight: float) -> Scored:
    evidence = context.evidence
    if mean is None:
        return _update(context, _fixed(context, evidence.overall_mean, weight), "overall")
    return _update(context, _fixed(context, evidence.scale.to_unit(mean), weight), "chosen")


def weighted_formula(mean: float, weight: float) -> str:
    return f"(n*R + {weight:.6g}*{mean:.6g}) / (n + {weight:.6g})"


def _why_not_learn(evidence: Evidence) -> Literal["few", "same"] | None:
    if evidence.item_count < LEARN_FROM_ITEMS:
        return "few"
    if np.ptp(evidence.mean) == 0 and not (evidence.squares > 0).any():
        return "same"
    return None


@lru_cache(maxsize=1)  # A slider changes the options and leaves the evidence as it is.
def _learn(evidence: Evidence, phi: float) -> PriorMix:
    return learn_prior(evidence.count / phi, evidence.mean, evidence.copies)


def _fixed(context: Context, mean: float, weight: float) -> PriorMix:
    mean = min(max(mean, _EDGE), 1 - _EDGE)
    concentration = weight / context.disagreement.pooled
    return PriorMix(np.array([mean]), np.array([concentration]), np.ones(1), mean, concentration)


def _update(
    context: Context, mix: PriorMix, origin: Literal["learned", "neutral", "chosen", "overall"]
) -> Scored:
    """Give each kind the Beta with the mean and variance of its posterior over the whole mix."""
    evidence, phi = context.evidence, context.disagreement.pooled
    trials, typical = evidence.count / phi, mix.concentration
    weights, concentrations = mix.weights[:, None], mix.concentrations[:, None]
    total = concentrations + trials
    means = (concentrations * mix.means[:, None] + trials * evidence.mean) / total
    means = means.clip(1e-15, 1 - 1e-15)
    mean = (weights * means).sum(axis=0)
    variance = (weights * (means * (1 - means) / (total + 1) + (means - mean) ** 2)).sum(axis=0)
    variance *= (typical + trials + 1) / (typical + evidence.count / context.disagreement.own + 1)
    curve = Betas(np.array([mix.mean * typical]), np.array([(1 - mix.mean) * typical]))
    shown_mean, weight = evidence.scale.from_unit(mix.mean), typical * phi
    return Scored(
        Betas.from_moments(mean, variance),
        own_share=(weights * trials / total).sum(axis=0),
        prior=Prior(origin, mix.mean, weight, curve),
        formula=weighted_formula(shown_mean, weight),
        values_used={"prior_mean": shown_mean, "prior_weight": weight},
    )


METHOD = Method(
    id="bayes",
    label="Bayesian rating (recommended)",
    short_label="Bayesian",
    explanation="Pulls each average toward what is typical, the more so the fewer ratings it has.",
    options=BayesOptions,
    score=score,
    presets={
        "Automatic": {"prior": "auto"},
        "Learned from the table": {"prior": "learned"},
        "Neutral": {"prior": "neutral"},
        "Gentle: worth 5 ratings": {"prior": "custom", "prior_mean": None, "prior_weight": 5},
        "Sceptical: worth 50 ratings": {"prior": "custom", "prior_mean": None, "prior_weight": 50},
    },
)
