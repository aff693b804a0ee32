"""Finds room for words among the points of a plot."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bayesrank_gui.core.arrays import Floats

DOT_ROOM = 5
_BESIDE, _FURTHER, _LEVEL_STEP = 8, 26, 24


class Room:
    """Words never cover what is `taken`. They cover a point or a rule only if all else fails."""

    def __init__(
        self, box: QRectF, points: Floats, taken: Iterable[QRectF], rules: Sequence[float] = ()
    ) -> None:
        """`rules` are the heights of lines across the plot."""
        self._box, self._points, self._taken, self._rules = box, points, list(taken), rules

    def claim(self, spots: Iterable[QRectF]) -> QRectF | None:
        """The first of those that cover the least."""
        best, least = None, np.inf
        for spot in spots:
            if self._box.contains(spot) and not any(map(spot.intersects, self._taken)):
                if (covered := self._covered(spot)) < least:
                    best, least = spot, covered
                if not least:
                    break
        if best is not None:
            self._taken.append(best)
        return best

    def _covered(self, spot: QRectF) -> float:
        reach = spot.width() / 2 + DOT_ROOM - 1, spot.height() / 2 + DOT_ROOM - 2
        is_under = np.abs(self._points - (spot.center().x(), spot.center().y())) < reach
        is_struck = any(spot.top() + 1 < y < spot.bottom() - 1 for y in self._rules)
        return float(is_under.all(axis=1).sum()) + is_struck / 2


def spots_around(
    point: QPointF, width: float, height: float, steps: Sequence[float]
) -> Iterator[QRectF]:
    """The nearest first. `steps` are how many lines below the point to try."""
    x, top = point.x(), point.y() - height / 2
    for gap in (_BESIDE, _FURTHER):
        for step in steps:
            yield QRectF(x + gap, top + step * height, width, height)
            yield QRectF(x - gap - width, top + step * height, width, height)
            if abs(step) >= 1 and gap == _BESIDE:
                yield QRectF(x - width / 2, top + step * height, width, height)


def spots_along(box: QRectF, y: float, width: float, height: float) -> Iterator[QRectF]:
    """Above and below a line across `box`, from its ends inward."""
    for inset in range(6, max(int(box.width() - width) // 2, 7), _LEVEL_STEP):
        for left in (box.left() + inset, box.right() - inset - width):
            yield QRectF(left, y - height, width, height)
            yield QRectF(left, y, width, height)
