"""Many Betas' chances of lying above many values, several times faster than `betainc`.

On the latent axis a Beta's density is smooth and cheap. So it is integrated once over even steps,
and the steps are joined by cubics. That is right to about 1e-5, or 1e-3 for a shape
near the least. Thousands of small groups take a third as long for it.
"""

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.betas import Betas

_STEPS = 96
_LEAST_SHAPE, _MOST_CONCENTRATION = 0.4, 1e8  # Beyond these, tails are too long or digits too few.
# A tail is Normal at first and then exponential. Past both, less than 1e-8 is left.
_DEVIATIONS, _DECAYS = 6.0, 13.0


class Tabulated:
    def __init__(self, betas: Betas) -> None:
        a, b = betas.a, betas.b
        suits = (np.minimum(a, b) >= _LEAST_SHAPE) & (a + b <= _MOST_CONCENTRATION)
        self._suits, self._others = suits, betas[np.flatnonzero(~suits)]
        a, b = a[suits, None], b[suits, None]
        reach = _DEVIATIONS * np.sqrt(1 / a + 1 / b)
        self._top = np.log(a / b) + reach + _DECAYS / b
        self._step = (2 * reach + _DECAYS / a + _DECAYS / b) / _STEPS
        from_mode = reach + _DECAYS / b - self._step * np.arange(_STEPS + 1)
        growth = np.expm1(from_mode)
        rise = a / (a + b) * growth
        density = np.exp(a * from_mode - (a + b) * np.log1p(rise))
        slope = density * rise / (1 + rise) * (b * self._step)  # By step, going down.
        # The trapezoid rule, with Euler and Maclaurin's correction.
        above = density.cumsum(axis=1) - density / 2 - slope / 12
        scale = 1 / above[:, -1:]
        self._above, self._density = above * scale, density * scale

    def chance_above(self, latent: Floats) -> Floats:
        """As `Betas.chance_above`."""
        is_shared = latent.ndim == 1 or not len(self._others)
        own, others = (latent,) * 2 if is_shared else (latent[self._suits], latent[~self._suits])
        steps = ((self._top - own) / self._step).clip(0, _STEPS)
        before = np.minimum(steps.astype(np.intp), _STEPS - 1)
        part = steps - before
        before += (_STEPS + 1) * np.arange(len(before))[:, None]
        start, first, last = (
            self._above.take(before),
            self._density.take(before),
            self._density.take(before + 1),
        )
        gain = self._above.take(before + 1) - start
        bend = (1 - part) * (first - gain) + part * (gain - last)
        found: Floats = (start + part * (gain + (1 - part) * bend)).clip(0, 1)
        if not len(self._others):
            return found
        result = np.empty((len(self._suits), latent.shape[-1]))
        result[self._suits], result[~self._suits] = found, self._others.chance_above(others)
        return result


def for_many_values(merit: Posteriors) -> Posteriors | Tabulated:
    return Tabulated(merit) if isinstance(merit, Betas) else merit
