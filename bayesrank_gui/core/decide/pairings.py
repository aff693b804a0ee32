"""Which games would tell most about who is above a line in the ranking."""

from itertools import combinations

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.decide.pick import CLEAR
from bayesrank_gui.core.estimate.paired.league import League

MOST_PAIRS = 5
_EACH_SIDE, _IN_DOUBT = 6, 0.02
_WORTH_LISTING = 0.05  # Of what the first pair tells.


def telling_pairs(league: League, ranked: Ints, chances: Floats, top: int) -> Ints:
    """Places in `ranked`, a row for each pair. `chances` are of being among the first `top`.

    Each pair in turn takes most from the variances of the gaps across the line, where a gap counts
    by how near it is to changing its sign.
    """
    doubt = np.minimum(chances, 1 - chances)
    if top >= len(ranked) or not (doubt[:top].max() >= 1 - CLEAR):
        return np.empty((0, 2), np.intp)
    above, below = (
        side[np.argsort(-doubt[side].round(9), kind="stable")[:_EACH_SIDE]]
        for side in np.split(np.arange(len(ranked)), [top])
    )
    places = np.sort(np.append(above, below[doubt[below] >= min(_IN_DOUBT, doubt[below[0]])]))
    covariance = league.covariance(ranked[places])
    one, other = np.array(list(combinations(range(len(places)), 2))).T
    contrast = np.eye(len(places))[one] - np.eye(len(places))[other]
    gap, shared = contrast @ league.strength[ranked[places]], contrast @ covariance @ contrast.T
    variance, chance = shared.diagonal(), scipy.special.expit(gap)
    is_across = (places[one] < top) & (places[other] >= top)
    stake = is_across * np.exp(-(gap**2) / variance / 2) / variance
    noise, gains, chosen = league.fit.phi / (chance * (1 - chance)), [0.0], list[int]()
    while len(chosen) < min(MOST_PAIRS, len(gap)):
        gain = stake @ shared**2 / (shared.diagonal() + noise)
        gain[chosen] = -1
        if gain[best := int(gain.round(12).argmax())] < _WORTH_LISTING * max(gains):
            break
        gains.append(gain[best])
        chosen.append(best)
        shared = shared - np.outer(shared[best], shared[best]) / (shared[best, best] + noise[best])
    return np.column_stack([places[one[chosen]], places[other[chosen]]])
