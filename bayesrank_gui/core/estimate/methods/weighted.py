"""The weighted average that IMDb made known: (n·R + m·C) / (n + m)."""

from dataclasses import replace

from bayesrank_gui.core.estimate.methods.base import Context, Method, Options, Scored
from bayesrank_gui.core.estimate.methods.bayes import PriorMean, PriorWeight, with_chosen_prior


class WeightedOptions(Options):
    c: PriorMean = None
    m: PriorWeight = 5


def score(context: Context, options: WeightedOptions) -> Scored:
    scored = with_chosen_prior(context, options.c, options.m)
    return replace(scored, values_used={"c": scored.values_used["prior_mean"]})


METHOD = Method(
    id="weighted",
    label="Weighted average (IMDb)",
    short_label="IMDb",
    explanation="Blends each average with a fixed number of typical {units}.",
    options=WeightedOptions,
    score=score,
    presets={
        "Worth 5 {units}": {"c": None, "m": 5},
        "Worth 25 {units}": {"c": None, "m": 25},
        "Worth 100 {units}": {"c": None, "m": 100},
    },
    needs="ratings",
)
