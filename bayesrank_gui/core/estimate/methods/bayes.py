"""A Beta posterior in which n ratings count as n/φ trials. For yes/no, the exact Beta-binomial."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from bayesrank_gui.core.estimate.cautious_prior import NEUTRAL_WEIGHT, cautious_prior
from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Control,
    Method,
    Options,
    OptionValue,
    Percentile,
    Scored,
)
from bayesrank_gui.core.estimate.methods.update import cautious_update, fixed_update, learned_update
from bayesrank_gui.core.estimate.model.lists import LEARNS_FROM
from bayesrank_gui.core.estimate.shrinkage import LEAST_WEIGHT, MOST_WEIGHT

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
        "auto", description="auto, learned, neutral or custom. auto learns from 4 items on."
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
    learned = learned_update(context)
    if options.prior == "learned" or learned.prior.learned_from >= LEARNS_FROM:
        return learned
    scored = with_cautious_prior(context)
    return replace(scored, prior=replace(scored.prior, has_too_few=True), second_opinion=learned)


def with_cautious_prior(context: Context) -> Scored:
    start = cautious_prior(context.evidence, context.disagreement.pooled, context.lower_is_better)
    return cautious_update(context, start)


def with_chosen_prior(context: Context, mean: float | None, weight: float) -> Scored:
    evidence = context.evidence
    if mean is None:
        return fixed_update(context, evidence.overall_mean, weight, "overall")
    return fixed_update(context, evidence.scale.to_unit(mean), weight, "chosen")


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
