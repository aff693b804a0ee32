"""Finds room for words among the points of a plot."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from bayesrank_gui.core.arrays import Floats

DOT_ROOM = 5
_BESIDE, _FURTHER, _LEVEL_STEP, _POINTER_STEP = 8, 26, 24, 4


class Room:
    """Words never cover what is `taken`. They cover a point or a rule only if all else fails."""

    def __init__(
        self, box: QRectF, points: Floats, taken: Iterable[QRectF], rules: Sequence[float] = ()
    ) -> None:
        """`rules` are the heights of lines across the plot."""
        self._box, self._points, self._taken, self._rules = box, points, list(taken), rules
        self._words: list[QRectF] = []

    def claim(self, spots: Iterable[QRectF], point: QPointF | None = None) -> QRectF | None:
        """The first of those that cover the least. No words hide a pointer from `point`."""
        best, least = None, np.inf
        for spot in spots:
            if self._box.contains(spot) and not any(map(spot.intersects, self._taken)):
                covered = self._covered(spot)
                if covered < least and not self._hides(_pointer_room(point, spot)):
                    best, least = spot, covered
                if not least:
                    break
        if best is not None:
            self._taken += [best, *_pointer_room(point, best)]
            self._words.append(best)
        return best

    def _hides(self, pieces: list[QRectF]) -> bool:
        return any(words.intersects(piece) for piece in pieces for words in self._words)

    def _covered(self, spot: QRectF) -> float:
        reach = spot.width() / 2 + DOT_ROOM - 1, spot.height() / 2 + DOT_ROOM - 2
        is_under = np.abs(self._points - (spot.center().x(), spot.center().y())) < reach
        is_struck = any(spot.top() + 1 < y < spot.bottom() - 1 for y in self._rules)
        return float(is_under.all(axis=1).sum()) + is_struck / 2


def pointer_to(point: QPointF, name: QRectF) -> QLineF | None:
    """From a point to its name, unless that is right beside it."""
    x = min(max(point.x(), name.left()), name.right())
    y = min(max(point.y(), name.top() + 3), name.bottom() - 3)
    pointer = QLineF(point, QPointF(x, y))
    return pointer if pointer.length() > 2 * DOT_ROOM else None


def _pointer_room(point: QPointF | None, name: QRectF) -> list[QRectF]:
    if point is None or (pointer := pointer_to(point, name)) is None:
        return []
    steps = np.arange(DOT_ROOM, pointer.length(), _POINTER_STEP) / pointer.length()
    return [QRectF(at.x(), at.y(), 1, 1) for at in map(pointer.pointAt, steps.tolist())]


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
