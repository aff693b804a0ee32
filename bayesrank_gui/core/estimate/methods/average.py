"""The plain average, for comparison."""

from dataclasses import replace

from bayesrank_gui.core.estimate.methods.base import Context, Method, Options, Scored


def score(context: Context, options: Options) -> Scored:
    return replace(context.estimator.cautious(context), score=context.evidence.mean, formula="R")


METHOD = Method(
    id="average",
    label="Plain average",
    short_label="Average",
    explanation="Ignores how many {units} there are. For comparison.",
    of_games="Ranks by the share won, whoever it was against. For comparison.",
    options=Options,
    score=score,
    score_label="Plain average",
)
