"""Laplace's rule of succession: a Dirichlet posterior, as the Beta with its mean and variance."""

from typing import Annotated

import numpy as np
from pydantic import Field

from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Control,
    Method,
    Options,
    Percentile,
    Prior,
    Scored,
)
from bayesrank_gui.core.estimate.shrinkage import LEAST_WEIGHT, MOST_WEIGHT, Shrinkage
from bayesrank_gui.core.posterior.betas import Betas


class LaplaceOptions(Options):
    pseudo_count: Annotated[
        float,
        Field(ge=LEAST_WEIGHT, le=MOST_WEIGHT),
        Control(
            "Imaginary {units} of each kind",
            "weight",
            "How many are added for each possible result (the pseudo-count).",
        ),
    ] = 1
    percentile: Percentile = None


def score(context: Context, options: LaplaceOptions) -> Scored:
    evidence = context.evidence
    count, own_mean, levels = evidence.count, evidence.mean, evidence.measure.levels
    added = options.pseudo_count * levels
    added_variance = (levels + 1) / (12 * (levels - 1))
    implied = context.disagreement.pooled * count * own_mean * (1 - own_mean)
    squares = np.where(np.isnan(evidence.squares), implied, evidence.squares)
    total = count + added
    mean = (count * own_mean + added / 2) / total
    spread = squares + added * added_variance + (own_mean - 0.5) ** 2 * count * added / total
    curve = Betas.from_moments(np.array([0.5]), np.array([added_variance / (added + 1)]))
    return Scored(
        Betas.from_moments(mean, spread / total / (total + 1)),
        own_share=count / total,
        prior=Prior("levels", Shrinkage(0.5, added), curve),
        formula=Shrinkage(0.5, added).steps(evidence.measure),
    )


METHOD = Method(
    id="laplace",
    label="Laplace's rule of succession",
    short_label="Laplace",
    explanation="Adds a few imaginary {units} of each kind, then averages.",
    options=LaplaceOptions,
    score=score,
    needs="levels",
    presets={
        "Laplace: one of each kind": {"pseudo_count": 1},
        "Jeffreys: a half of each kind": {"pseudo_count": 0.5},
    },
)
