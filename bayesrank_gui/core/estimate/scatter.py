"""What a table says of φ when it has few repeated ratings, or none.

An average of n ratings scatters about the others with variance v·(τ² + φ/n), where v = C·(1 − C)
for the overall mean C. Averages of few ratings that lie close together therefore rule out a large
φ. τ², the spread of the true ratings, is integrated out.
"""

import numpy as np

from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.ratings import Evidence

USUAL_PHI = 0.4  # Seven public star and survey sets gave 0.21 to 0.61.
# App stores' stars reach 0.7, and pass rates that are given as averages 1.
_WIDE_PHIS, _WIDE_CENTRE, _WIDE_DEVIATION = np.geomspace(0.15, 1, 16), 0.45, 0.45
_WIDE_SHARES = (0.1, 0.85)
_ODDS_FROM_AN_END = 30  # Raters who agree closely seldom reach an end of the scale.
_ENDS_BY_CHANCE = 0.02
_MOST_OF_SCATTER, _SHORT_LIST_MARGIN = 0.75, 20
LEAST_PHI = 1e-5  # Raters who differ by a tenth of a point on a scale of 100.
_PHI_POINTS = 24
_PHI_STEPS = np.linspace(1, 0, _PHI_POINTS)
_SPREADS = np.geomspace(1e-7, 1, 20)
_BINS_PER_DOUBLING = 2
# With this much freedom the averages have nothing to add: a φ of twice the measured is ruled out.
_SURE_FREEDOM, _FREEDOM_PER_ITEM = 60, 4
_ROUNDING = 0.05  # The most that showing one decimal can move an average.
# Before the table is seen, the usual φ is as likely as all ordinary lower ones together. It takes
# strong evidence that raters differ by under a step of the scale, or under half as much as items.
_ODDS_OF_RARE, _LEAST_PHI_PER_SPREAD = 0.01, 0.25


def likely_phi(
    evidence: Evidence, measured: float, freedom: float, shares: tuple[float, float]
) -> Floats:
    """For estimates and for ranges, given also a `measured` φ with its degrees of freedom."""
    if not freedom and _has_only_ends(evidence):
        return np.ones(len(shares))
    rated = float(evidence.count @ evidence.copies)
    centre = (evidence.overall_mean * rated + 0.5) / (rated + 1)
    unit_variance = centre * (1 - centre)
    one_step = _rating_step(evidence) ** 2 / unit_variance
    # Ratings that are all alike are read as if one of them were a step away.
    squares = max(freedom * measured, min(freedom, 1) * one_step / 2)
    # Six items with one five-star rating each agree by luck, so scatter alone cannot go below this.
    least = max(squares / freedom if squares < freedom * one_step / 2 else one_step / 2, LEAST_PHI)
    if least <= measured and freedom >= _SURE_FREEDOM + _FREEDOM_PER_ITEM * evidence.item_count:
        return np.full(len(shares), measured)
    low = _narrow_phi(evidence, unit_variance, (least, one_step), (freedom, squares), shares)
    usual = np.where(low < USUAL_PHI, low, _usual_phi(evidence, unit_variance))
    # Were all of the scatter put down to the raters, the items would seem equal, and surely so.
    most = max(_MOST_OF_SCATTER * _scatter(evidence, unit_variance), min(least, low[0]))
    return np.minimum(usual, [most, 1])


def _narrow_phi(
    evidence: Evidence,
    unit_variance: float,
    floors: tuple[float, float],
    seen: tuple[float, float],
    shares: tuple[float, float],
) -> Floats:
    """Quantiles of φ up to the usual one, which stands for all from there on."""
    (least, one_step), (freedom, squares) = floors, seen
    if least >= USUAL_PHI:
        return np.full(len(shares), USUAL_PHI)
    phis = USUAL_PHI * (least / USUAL_PHI) ** _PHI_STEPS
    fit = (
        _scatter_fit(evidence, phis, unit_variance)
        - (freedom * np.log(phis) + squares / phis)[:, None] / 2
    )
    is_ordinary = phis[:, None] >= np.maximum(one_step, _LEAST_PHI_PER_SPREAD * _SPREADS)
    belief = np.where(is_ordinary, 1, _ODDS_OF_RARE)
    belief[-1] = np.maximum(belief[:-1].sum(axis=0), _PHI_POINTS / 4)
    belief *= np.sqrt(_SPREADS) / belief.sum(axis=0)  # Uniform in τ.
    chances = (belief * np.exp(fit - fit.max())).sum(axis=1)
    if not freedom and np.isin(evidence.mean, (0, 1)).any():
        chances[-1] *= _ODDS_FROM_AN_END
    # The last point holds its whole chance, and each other spreads it over the gap around it.
    edges = np.append(np.sqrt(phis[:-2] * phis[1:-1]), USUAL_PHI)
    reached = np.cumsum(chances)[:-1] / chances.sum()
    found: Floats = np.exp(np.interp(shares, reached, np.log(edges / USUAL_PHI))) * USUAL_PHI
    return found


def _usual_phi(evidence: Evidence, unit_variance: float) -> Floats:
    """Where raters use the whole scale. Estimates leave the usual φ only on good evidence."""
    fit = _scatter_fit(evidence, _WIDE_PHIS, unit_variance)
    belief = np.exp(-(np.log(_WIDE_PHIS / _WIDE_CENTRE) ** 2) / (2 * _WIDE_DEVIATION**2))
    chances = belief * (np.exp(fit - fit.max()) @ np.sqrt(_SPREADS))
    reached = (np.cumsum(chances) - chances / 2) / chances.sum()
    return np.maximum(np.interp(_WIDE_SHARES, reached, _WIDE_PHIS), USUAL_PHI)


def _scatter(evidence: Evidence, unit_variance: float) -> float:
    """The φ that would explain all of it, with a margin for a short list that agrees by luck."""
    offsets = evidence.sample * (evidence.mean - evidence.overall_mean) ** 2 / unit_variance
    items = evidence.item_count
    return float(offsets @ evidence.copies) / max(items - 1, 1) + _SHORT_LIST_MARGIN / items**2


def _has_only_ends(evidence: Evidence) -> bool:
    """Whether the averages are those of passes and fails, beyond what chance would give."""
    count, mean, width = evidence.count, evidence.mean, evidence.measure.width
    is_whole = not ((mean * width).round(6) % 1).any() and not _is_stars(evidence)
    slack = count * (0.5 if is_whole else _ROUNDING) / width + 1e-6
    if (np.abs(count * mean - (count * mean).round()) > slack).any():
        return False
    by_chance = np.maximum(2 * slack, evidence.measure.step).clip(0, 1)
    return bool(np.log(by_chance) @ ((mean > 0) & (mean < 1)) < np.log(_ENDS_BY_CHANCE))


def _rating_step(evidence: Evidence) -> float:
    """The scale's step, or a tenth of it where whole steps could not have given these numbers."""
    step = evidence.measure.step
    # Sites weigh and smooth their stars, which makes a few ratings look close together.
    if _is_stars(evidence) and not (evidence.squares > 0).any():
        return step
    totals = evidence.count * evidence.mean / step
    slack = evidence.count * _ROUNDING / (step * evidence.measure.width) + 1e-6
    too_close = (evidence.squares > 0) & (evidence.squares < step**2 / 4)
    telling = too_close | (slack < 0.3)
    between = too_close | (np.abs(totals - totals.round()) > slack)
    odd = evidence.copies[between].sum()
    # A shop that weighs its reviews can show 4.9 for four of them, so a stray average is no proof.
    is_proof = too_close.any() or odd >= np.clip(evidence.copies.sum() / 2, 2, 3)
    is_finer = is_proof and 3 * odd > evidence.copies[telling].sum()
    return step / 10 if is_finer else step


def _scatter_fit(evidence: Evidence, phis: Floats, unit_variance: float) -> Floats:
    """The log likelihood of each φ and τ². Items of like count are binned, to keep it quick."""
    bins = (np.log2(np.maximum(evidence.sample, 1)) * _BINS_PER_DOUBLING).astype(np.intp)
    offset, copies = (
        (evidence.mean - evidence.overall_mean) / np.sqrt(unit_variance),
        evidence.copies,
    )
    parts = (
        1.0,
        1 / evidence.sample,
        evidence.rounding**2 / 12 / unit_variance,
        offset,
        offset * offset,
    )
    sums = np.array([sum_by(bins, copies * part) for part in parts])
    items, inverse_counts, rounding, first, second = sums[:, sums[0] > 0]
    noise = (phis[:, None, None] * inverse_counts + rounding) / items
    precision = 1 / (_SPREADS[:, None] + noise)
    total = precision @ items
    squares = precision @ second - (precision @ first) ** 2 / total
    fit: Floats = (np.log(precision) @ items - np.log(total) - squares) / 2
    return fit


def _is_stars(evidence: Evidence) -> bool:
    return isinstance(evidence.measure, Scale) and evidence.measure.is_stars
