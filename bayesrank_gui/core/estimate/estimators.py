"""The estimator for each likelihood that a measure can name."""

from bayesrank_gui.core.estimate import beta, gamma, normal
from bayesrank_gui.core.estimate.disagreement import Disagreement
from bayesrank_gui.core.estimate.methods.base import Estimator
from bayesrank_gui.core.estimate.paired import estimator as paired
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.ratings import Evidence

_ESTIMATORS = {
    "beta": beta.ESTIMATOR,
    "gamma": gamma.ESTIMATOR,
    "normal": normal.ESTIMATOR,
    "paired": paired.ESTIMATOR,
}


def estimator_for(measure: Measure) -> Estimator:
    return _ESTIMATORS[measure.likelihood]


def disagreement_of(evidence: Evidence, chosen_phi: float | None) -> Disagreement:
    return estimator_for(evidence.measure).disagreement(evidence, chosen_phi)
