"""The pessimistic end of Wilson's score interval (Wilson, JASA 22, 1927)."""

from dataclasses import replace

import numpy as np
import scipy

from bayesrank_gui.core.estimate.methods.base import Context, Method, Options, Scored


def normal_point(level: float) -> float:
    return float(scipy.special.ndtri((1 + level) / 2))


def score(context: Context, options: Options) -> Scored:
    count, share = context.evidence.count, context.evidence.mean
    z = normal_point(context.level)
    sign = 1 if context.lower_is_better else -1
    margin = z * np.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2)
    bound = (share + z * z / (2 * count) + sign * margin) / (1 + z * z / count)
    formula = "(R + z^2/(2*n) ± z*SQRT(R*(1-R)/n + z^2/(4*n^2))) / (1 + z^2/n)"
    formula = formula.replace("±", "+" if sign > 0 else "-").replace("z", f"{z:.12g}")
    return replace(context.estimator.cautious(context), score=bound.clip(0, 1), formula=formula)


METHOD = Method(
    id="wilson",
    label="Wilson lower bound",
    short_label="Wilson",
    explanation="Ranks by the worst percentage that the {units} leave plausible.",
    options=Options,
    score=score,
    score_label="Wilson bound",
    needs="yes_no",
)
