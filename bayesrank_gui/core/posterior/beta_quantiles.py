"""Quantiles of many Beta distributions, several times faster than `betaincinv`.

The logit of a Beta variable is close to normal and its cumulants are polygamma functions, so the
Cornish-Fisher expansion applies unless a shape is small.
"""

from collections.abc import Sequence

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats

_ROUGH_FROM = 2.0
_POLISHED_FROM = 10.0
_EXACT_FROM = 300.0
_FARTHEST_LOGIT = 700.0


def beta_quantile(a: Floats, b: Floats, share: Floats | float) -> Floats:
    """Right to about 1e-7. A column of shares gives a row for each."""
    smaller = np.minimum(a, b)
    small = smaller < _POLISHED_FROM
    result = np.empty(np.broadcast(a, share).shape)
    result[..., small] = scipy.special.betaincinv(a[small], b[small], share)
    result[..., ~small] = scipy.special.expit(
        _expansion(a[~small], b[~small], scipy.special.ndtri(share))
    )
    middle = ~small & (smaller < _EXACT_FROM)
    result[..., middle] = _newton_step(a[middle], b[middle], result[..., middle], share)
    return result


def rough_logit_quantile(a: Floats, b: Floats, share: Floats) -> Floats:
    """The logit of a quantile, right to about a hundredth of a standard deviation."""
    small = np.minimum(a, b) < _ROUGH_FROM
    result = np.empty_like(a)
    result[~small] = _expansion(a[~small], b[~small], scipy.special.ndtri(share[~small]))
    a, b, share = a[small], b[small], share[small]
    # Floats are dense near 0 and sparse near 1, so a Beta that leans toward 1 is mirrored.
    flip = a > b
    near_zero = scipy.special.betaincinv(
        np.minimum(a, b), np.maximum(a, b), np.where(flip, 1 - share, share)
    )
    result[small] = np.where(flip, -1, 1) * scipy.special.logit(near_zero)
    return result.clip(-_FARTHEST_LOGIT, _FARTHEST_LOGIT)


def rough_log_quantile(shape: Floats, share: Floats) -> Floats:
    """The same for a Gamma's logarithm, which is the limit of a Beta's logit."""
    small = shape < _ROUGH_FROM
    result = np.empty_like(shape)
    cumulants = _log_gamma_cumulants(shape[~small])
    result[~small] = _cornish_fisher(cumulants, scipy.special.ndtri(share[~small]))
    exact = scipy.special.gammaincinv(shape[small], share[small])
    result[small] = np.log(np.maximum(exact, np.exp(-_FARTHEST_LOGIT)))
    return result


def _newton_step(a: Floats, b: Floats, x: Floats, share: Floats | float) -> Floats:
    log_density = (a - 1) * np.log(x) + (b - 1) * np.log1p(-x) - scipy.special.betaln(a, b)
    stepped: Floats = x - (scipy.special.betainc(a, b, x) - share) * np.exp(-log_density)
    return stepped


def _expansion(a: Floats, b: Floats, z: Floats | float) -> Floats:
    of_a, of_b = _log_gamma_cumulants(a), _log_gamma_cumulants(b)
    pairs = enumerate(zip(of_a, of_b, strict=True))
    return _cornish_fisher([one + other if n % 2 else one - other for n, (one, other) in pairs], z)


def _cornish_fisher(cumulants: Sequence[Floats], z: Floats | float) -> Floats:
    mean, variance, third, fourth, fifth = cumulants
    deviation = np.sqrt(variance)
    skew, kurtosis = third / (variance * deviation), fourth / (variance * variance)
    fifth = fifth / (variance * variance * deviation)
    z2 = z * z
    corrected = (
        z
        + skew * ((z2 - 1) / 6)
        + kurtosis * (z * (z2 - 3) / 24)
        - skew * skew * (z * (2 * z2 - 5) / 36)
        + fifth * ((z2 * (z2 - 6) + 3) / 120)
        - skew * kurtosis * ((z2 * (z2 - 5) + 2) / 24)
        + skew * skew * skew * ((z2 * (12 * z2 - 53) + 17) / 324)
    )
    result: Floats = mean + deviation * corrected
    return result


def _log_gamma_cumulants(shape: Floats) -> tuple[Floats, ...]:
    """The digamma function and four of its derivatives, as series in 1 / (shape − ½)."""
    h = 1 / (shape - 0.5)
    h2 = h * h
    return (
        h2 * (1 / 24 - h2 * (7 / 960)) - np.log(h),
        h * (1 - h2 * (1 / 12 - h2 * (7 / 240))),
        h2 * (h2 / 4 - 1),
        h * h2 * (2 - h2),
        h2 * h2 * (5 * h2 - 6),
    )
