"""A Beta posterior in which n ratings count as n/φ trials. For yes/no, the exact Beta-binomial."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from bayesrank_gui.core.cautious_prior import NEUTRAL_WEIGHT, cautious_prior
from bayesrank_gui.core.learned_prior import learn_prior
from bayesrank_gui.core.methods.base import (
    LEAST_WEIGHT,
    MOST_WEIGHT,
    Context,
    Control,
    Method,
    Options,
    OptionValue,
    Percentile,
    Scored,
)
from bayesrank_gui.core.methods.update import fitted_update, fixed_update, partly_learned_update
from bayesrank_gui.core.prior_mix import PriorMix
from bayesrank_gui.core.ratings import Evidence

# The learned prior's share grows evenly between these, so that no one item reshuffles the rest.
LEARNS_NOTHING_UP_TO, LEARNS_ALL_FROM = 3, 10

PriorMean = Annotated[
    float | None,
    Control(
        "Before any ratings, assume",
        "rating",
        "The prior mean: where everything starts, before its own ratings are counted. "
        "Left open, it is the average of all ratings.",
    ),
]
PriorWeight = Annotated[
    float,
    Field(ge=LEAST_WEIGHT, le=MOST_WEIGHT),
    Control(
        "Count that as this many ratings",
        "weight",
        "The prior weight: an average of this many ratings is pulled halfway to the starting "
        "assumption.",
    ),
]


class BayesOptions(Options):
    prior: Literal["auto", "learned", "neutral", "custom"] = Field(
        "auto", description="auto, learned, neutral or custom. auto learns in part from 4 items on."
    )
    prior_mean: PriorMean = None
    prior_weight: PriorWeight = 10
    percentile: Percentile = None

    def changed(self, changes: Mapping[str, OptionValue]) -> Options:
        """Giving the prior a mean or a weight makes it a custom one."""
        if changes.keys() & {"prior_mean", "prior_weight"}:
            changes = {"prior": "custom", **changes}
        return super().changed(changes)

    def moved(self, name: str, value: float, in_effect: Mapping[str, float]) -> Options:
        """Moving one part of a prior that was worked out keeps the other part where it was."""
        if name == "percentile" or self.prior == "custom":
            return self.changed({name: value})
        return self.changed({**in_effect, name: value})


def score(context: Context, options: BayesOptions) -> Scored:
    if options.prior == "custom":
        return with_chosen_prior(context, options.prior_mean, options.prior_weight)
    if options.prior == "neutral":
        return fixed_update(context, 0.5, NEUTRAL_WEIGHT, "neutral")
    evidence, phi = context.evidence, context.disagreement.pooled
    if options.prior == "auto" and (reason := _why_not_learn(evidence)):
        scored = with_cautious_prior(context)
        return replace(scored, prior=replace(scored.prior, not_learned=reason))
    share = (evidence.item_count - LEARNS_NOTHING_UP_TO) / (LEARNS_ALL_FROM - LEARNS_NOTHING_UP_TO)
    learned = _learn(evidence, phi)
    if options.prior == "learned" or share >= 1:
        return fitted_update(context, "learned", learned, learned)
    start = cautious_prior(evidence, phi, context.lower_is_better)
    return partly_learned_update(context, start, learned, share)


def with_cautious_prior(context: Context) -> Scored:
    start = cautious_prior(context.evidence, context.disagreement.pooled, context.lower_is_better)
    return fitted_update(context, start.origin, start.for_estimates, start.for_ranges)


def with_chosen_prior(context: Context, mean: float | None, weight: float) -> Scored:
    evidence = context.evidence
    if mean is None:
        return fixed_update(context, evidence.overall_mean, weight, "overall")
    return fixed_update(context, evidence.scale.to_unit(mean), weight, "chosen")


def _why_not_learn(evidence: Evidence) -> Literal["few", "same"] | None:
    if evidence.item_count <= LEARNS_NOTHING_UP_TO:
        return "few"
    if np.ptp(evidence.mean) == 0 and not (evidence.squares > 0).any():
        return "same"
    return None


@lru_cache(maxsize=1)  # A slider changes the options and leaves the evidence as it is.
def _learn(evidence: Evidence, phi: float) -> PriorMix:
    return learn_prior(evidence.sample / phi, evidence.mean, evidence.copies)


METHOD = Method(
    id="bayes",
    label="Bayesian rating (recommended)",
    short_label="Bayesian",
    explanation="Pulls averages from few ratings toward what is typical.",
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
