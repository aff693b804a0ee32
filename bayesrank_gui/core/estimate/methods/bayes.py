"""The recommended method: the posterior under the measure's own likelihood."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Control,
    Method,
    Options,
    OptionValue,
    Percentile,
    Scored,
)
from bayesrank_gui.core.estimate.shrinkage import LEAST_WEIGHT, MOST_WEIGHT

PriorMean = Annotated[
    float | None,
    Control(
        "Before any {units}, assume",
        "rating",
        "Where each one starts, before its own {units} are counted (the prior mean).",
    ),
]
PriorWeight = Annotated[
    float,
    Field(ge=LEAST_WEIGHT, le=MOST_WEIGHT),
    Control(
        "Count that as this many {prior_units}",
        "weight",
        "The higher this is, the more {units} it takes to move away from the starting "
        "assumption (the prior weight).",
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
    estimator = context.estimator
    if options.prior == "custom":
        return with_chosen_prior(context, options.prior_mean, options.prior_weight)
    if options.prior == "neutral":
        return estimator.neutral(context)
    return (estimator.learned if options.prior == "learned" else estimator.automatic)(context)


def with_chosen_prior(context: Context, mean: float | None, weight: float) -> Scored:
    evidence = context.evidence
    if mean is None:
        return context.estimator.fixed(context, evidence.overall_mean, weight, "overall")
    return context.estimator.fixed(context, evidence.measure.to_axis(mean), weight, "chosen")


METHOD = Method(
    id="bayes",
    label="Bayesian rating (recommended)",
    short_label="Bayesian",
    explanation="Pulls averages from few {units} toward what is typical.",
    of_games="Rates the chance of beating a typical rival, given whom each one met.",
    options=BayesOptions,
    score=score,
    presets={
        "Automatic": {"prior": "auto"},
        "Learned from the table": {"prior": "learned"},
        "Neutral": {"prior": "neutral"},
        "Gentle: worth 5 {units}": {"prior": "custom", "prior_mean": None, "prior_weight": 5},
        "Sceptical: worth 50 {units}": {"prior": "custom", "prior_mean": None, "prior_weight": 50},
    },
)
