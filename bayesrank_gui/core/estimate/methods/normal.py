"""A Normal posterior for each item's mean, from its own sample deviation, ranked by a percentile.

After "Company Ranking in Bayesian Perspective" (Analytics Vidhya, 2021). That study names a
N(0, 1) prior but its table gives the prior no weight, so the default here is flat.
"""

from typing import Annotated

import numpy as np
from pydantic import Field

from bayesrank_gui.core.estimate.disagreement import sample_variance, unit_variance
from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Control,
    Method,
    Options,
    Percentile,
    Prior,
    Scored,
)
from bayesrank_gui.core.estimate.shrinkage import Shrinkage
from bayesrank_gui.core.posterior.normals import Normals


class NormalOptions(Options):
    prior_mean: Annotated[
        float,
        Field(ge=-1e9, le=1e9),
        Control(
            "Before any {units}, assume",
            "rating",
            "Where each one starts, before its own {units} are counted (the prior mean).",
        ),
    ] = 0
    prior_sd: Annotated[
        float | None,
        Field(ge=1e-6, le=1e9),
        Control(
            "Give or take",
            "spread",
            "How far off that may be (the prior's standard deviation). Wider has less effect.",
        ),
    ] = None
    percentile: Percentile = 25


def score(context: Context, options: NormalOptions) -> Scored:
    evidence, measure = context.evidence, context.evidence.measure
    implied = context.disagreement.pooled * unit_variance(evidence)
    measured = sample_variance(evidence)
    own_precision = evidence.count / np.where(measured > 0, measured, implied)
    prior_mean = measure.to_axis(options.prior_mean)
    if options.prior_sd is None:
        prior_precision, prior, formula = 0.0, Prior("flat", Shrinkage(prior_mean, 0.0), None), "R"
    else:
        prior_precision = (measure.width / options.prior_sd) ** 2
        curve = Normals(np.array([prior_mean]), np.array([prior_precision**-0.5]))
        prior = Prior("normal", Shrinkage(prior_mean, 0.0), curve)
        variance = f"{options.prior_sd:.12g}^2"
        formula = f"(n*R/s^2 + {options.prior_mean:.12g}/{variance}) / (n/s^2 + 1/{variance})"
    precision = own_precision + prior_precision
    own_share = own_precision / precision
    mean = own_share * evidence.mean + (1 - own_share) * prior_mean
    return Scored(Normals(mean, precision**-0.5), own_share, prior, formula)


METHOD = Method(
    id="normal",
    label="Normal-Normal percentile",
    short_label="Normal",
    explanation="Marks an average down when its {units} are few or far apart.",
    options=NormalOptions,
    score=score,
    presets={
        "Flat: no assumption": {"prior_sd": None},
        "0, give or take 1": {"prior_mean": 0, "prior_sd": 1},
    },
    needs="ratings",
)
