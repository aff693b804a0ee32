"""From values to pixels: the frame, and labels that keep apart."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bayesrank_gui.core.arrays import Floats, Values


@dataclass(frozen=True)
class Frame:
    """The plotting area in pixels, and the values at its edges."""

    box: QRectF
    left: float
    right: float
    top: float
    bottom: float

    def x(self, value: Values) -> Values:
        return self.box.left() + (value - self.left) * (self.box.width() / (self.right - self.left))

    def y(self, value: Values) -> Values:
        return self.box.top() + (value - self.top) * (self.box.height() / (self.bottom - self.top))

    def value_at(self, point: QPointF) -> tuple[float, float]:
        across = (point.x() - self.box.left()) / self.box.width()
        down = (point.y() - self.box.top()) / self.box.height()
        return self.left + across * (self.right - self.left), self.top + down * (
            self.bottom - self.top
        )


def within_ends(
    low: float, high: float, ends: tuple[float, float], slack: float, *, slides: bool
) -> tuple[float, float]:
    """A span that passes neither end by more than `slack`, which is a share of its length.

    One that `slides` keeps its length where it can, as a plot that is dragged should.
    """
    first, last = ends
    inside = min(high - low, last - first) if slides else min(high, last) - max(low, first)
    if inside <= 0:
        return low, high
    first, last = first - slack * inside, last + slack * inside
    shift = max(first - low, 0) - max(high - last, 0) if slides else 0
    return max(low + shift, first), min(high + shift, last)


def spread_apart(wanted: Floats, sizes: Floats, start: float, end: float) -> Floats:
    """Centres as near to `wanted` as they can be without overlapping or leaving the span."""
    order = np.argsort(wanted, kind="stable")
    before = np.cumsum(sizes[order]) - sizes[order] / 2
    shift = wanted[order] - before
    # The middle of the least and greatest shifts that keep the order.
    shift = (np.maximum.accumulate(shift) + np.minimum.accumulate(shift[::-1])[::-1]) / 2
    centres = np.empty(len(wanted))
    centres[order] = before + shift.clip(start, max(start, end - sizes.sum()))
    return centres
