"""The two charts of an item's page: its range, and its trend."""

from collections.abc import Iterator
from math import isnan

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.render.marks import dot, pen
from bayesrank_gui.render.pdf.flow import Block
from bayesrank_gui.render.pdf.item_pages.axis import Axis
from bayesrank_gui.render.pdf.item_pages.lettering import END, MIDDLE, width_of, write
from bayesrank_gui.render.theme import PAPER, colour, tint
from bayesrank_gui.report.item_pages.page import Mark, Span, Trend

BAND = tint(PAPER.accent, 0.3, PAPER.card)
_TIER, _ROW, _TICKS, _GAP = 16, 34, 22, 10
_WIDEST_LABEL, _KEY = 150, 22


def _goal_pen() -> QPen:
    return pen(PAPER.text, 1.2, dashed=True)


def span_chart(span: Span, width: float) -> Block:
    labels, averages = [*span.averages, span.estimate_label], span.averages.values()
    left = min(max(width_of(each, 11) for each in labels), _WIDEST_LABEL) + 16
    lines = sorted([*span.goals, *filter(None, [span.overall])])
    values = [mark.value for mark in (*averages, span.estimate, span.low, span.high, *lines)]
    axis = Axis.around(span.measure, values, left, width - 16)
    flags = list(_flags(lines, axis, width))
    top = _TIER * (1 + max((tier for *_, tier in flags), default=-1)) + 4
    ys = [top + _ROW * (row + 0.6) for row in range(len(labels))]
    adjusted, bottom = ys[-1], ys[-1] + _ROW * 0.75

    def draw(painter: QPainter) -> None:
        for x, text in axis.ticks(7):
            painter.fillRect(QRectF(x - 0.5, bottom, 1, 4), colour(PAPER.faint))
            write(painter, x, bottom + 13, text, 10, PAPER.muted, anchor=MIDDLE)
        painter.fillRect(QRectF(left, bottom - 0.5, axis.end - left, 1), colour(PAPER.faint))
        for y, text in zip(ys, labels, strict=True):
            painter.fillRect(QRectF(left, y - 0.5, axis.end - left, 1), colour(PAPER.grid))
            write(painter, 0, y, text, 11, room=left - 12)
        low, high = axis.place(span.low.value), axis.place(span.high.value)
        painter.fillRect(QRectF(low, adjusted - 5, high - low, 10), colour(BAND))
        for mark, _, tier in flags:
            x = axis.place(mark.value)
            painter.setPen(pen(PAPER.faint, 1.5) if mark is span.overall else _goal_pen())
            painter.drawLine(QLineF(x, top - _TIER * tier - 2, x, bottom))
        for mark, start, tier in flags:
            ink = PAPER.muted if mark is span.overall else PAPER.text
            _write_over(painter, start, top - _TIER * tier - 11, mark.text, 10, ink, anchor=0)
        for y, mark in zip(ys, averages, strict=False):
            x = axis.place(mark.value)
            _write_over(painter, x, y - 13, mark.text, 11, PAPER.text)
            dot(painter, QPointF(x, y), PAPER.card, PAPER.muted, 4.5)
        x = axis.place(span.estimate.value)
        _write_over(painter, x, adjusted - 15, span.estimate.text, 11, PAPER.accent)
        dot(painter, QPointF(x, adjusted), PAPER.accent, PAPER.card, 6)
        # The ends of a short range stand back from each other.
        middle, reach = (low + high) / 2, max((high - low) / 2, width_of(span.high.text, 10) * 0.7)
        for x, mark in ((middle - reach, span.low), (middle + reach, span.high)):
            _write_over(painter, x, adjusted + 14, mark.text, 10, PAPER.muted)

    return Block(bottom + _TICKS, draw)


def _flags(lines: list[Mark], axis: Axis, width: float) -> Iterator[tuple[Mark, float, int]]:
    """Where each line's label starts, and how many tiers up it must go to be clear of the rest."""
    ends: list[float] = []
    places = [axis.place(mark.value) for mark in lines]
    sizes = [width_of(mark.text, 10, heavy=True) for mark in lines]
    for index, (mark, x, size) in enumerate(zip(lines, places, sizes, strict=True)):
        start = x - size / 2
        if index + 1 < len(lines) and places[index + 1] - x < (size + sizes[index + 1]) / 2 + _GAP:
            start = x - size - 3
        elif index and x - places[index - 1] < (size + sizes[index - 1]) / 2 + _GAP:
            start = x + 5
        start = min(max(start, 0), width - size)
        tier = next((n for n, end in enumerate(ends) if end + 6 < start), len(ends))
        ends[tier : tier + 1] = [start + size]
        yield mark, start, tier


def _write_over(
    painter: QPainter, x: float, y: float, text: str, size: int, ink: str, anchor: float = MIDDLE
) -> None:
    """On a patch of paper, so that no line runs through it."""
    heavy = ink != PAPER.muted
    length = width_of(text, size, heavy=heavy)
    patch = QRectF(x - length * anchor - 2, y - size / 2 - 1, length + 4, size + 2)
    painter.fillRect(patch, colour(PAPER.card))
    write(painter, x, y, text, size, ink, anchor=anchor, heavy=heavy)


def trend_chart(trend: Trend, name: str, everyone: str, width: float, height: float) -> Block:
    levels = [trend.level.value] if trend.level else []
    values = [*trend.low, *trend.high, *trend.overall, *levels]
    axis = Axis.around(trend.measure, values, height - _TICKS, _KEY)
    ticks = axis.ticks(5)
    left = max((width_of(text, 10) for _, text in ticks), default=0) + 8
    inset = max((width - left) / len(trend.places) / 2, width_of(trend.labels[-1], 10) / 2)
    xs = np.interp(trend.places, trend.places[[0, -1]], [left + inset, width - inset]).tolist()

    def points(heights: Floats) -> list[QPointF]:
        pairs = zip(xs, heights.tolist(), strict=True)
        return [QPointF(x, axis.place(y)) for x, y in pairs if not isnan(y)]

    def draw(painter: QPainter) -> None:
        for y, text in ticks:
            painter.fillRect(QRectF(left, y - 0.5, width - left, 1), colour(PAPER.grid))
            write(painter, left - 8, y, text, 10, PAPER.muted, anchor=END)
        painter.fillRect(QRectF(left, axis.start, width - left, 1), colour(PAPER.faint))
        _write_periods(painter, xs, trend.labels, axis.start)
        painter.setPen(pen(BAND, 4))
        painter.drawLines([*map(QLineF, points(trend.low), points(trend.high))])
        key = [(name, pen(PAPER.accent, 2))]
        if len(overall := points(trend.overall)) > 1:
            key.append((everyone, pen(PAPER.faint, 1.5)))
            painter.setPen(key[-1][1])
            painter.drawPolyline(overall)
        if trend.level:
            key.append((trend.level.label, _goal_pen()))
            painter.setPen(key[-1][1])
            painter.drawLine(QLineF(left, y := axis.place(trend.level.value), width, y))
        painter.setPen(key[0][1])
        painter.drawPolyline(own := points(trend.average))
        for point in own:
            dot(painter, point, PAPER.accent, PAPER.card, 4)
        _draw_key(painter, key, left, width / 3)

    return Block(height, draw)


def _write_periods(painter: QPainter, xs: list[float], labels: list[str], y: float) -> None:
    free, size = 0.0, max(width_of(text, 10) for text in labels)
    for x, text in zip(xs, labels, strict=True):
        if x - size / 2 >= free:
            painter.fillRect(QRectF(x - 0.5, y, 1, 4), colour(PAPER.faint))
            write(painter, x, y + 13, text, 10, PAPER.muted, anchor=MIDDLE)
            free = x + size / 2 + _GAP


def _draw_key(painter: QPainter, key: list[tuple[str, QPen]], x: float, room: float) -> None:
    for text, stroke in key:
        painter.setPen(stroke)
        painter.drawLine(QLineF(x, 7, x + 18, 7))
        write(painter, x + 24, 7, text, 10, room=room - 44)
        x += min(width_of(text, 10) + 44, room)
