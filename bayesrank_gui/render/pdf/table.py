"""The ranking as rows on paper. Columns are as wide as their widest value, and names wrap."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from bayesrank_gui.analysis.columns import ResultColumn, shown_columns, sorted_key
from bayesrank_gui.analysis.plot_data import range_axis, range_shares
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.render.marks import SPLIT_MARK, elided, pen, range_bar
from bayesrank_gui.render.pdf.flow import Block, text_area, wrap
from bayesrank_gui.render.theme import PAPER, colour, paper_font
from bayesrank_gui.tables.display import one_line

_GAP, _BAR, _NARROWEST_NAME, _WIDEST_BAR = 11, 84, 140, 190
_WIDEST_CELL = 170  # Fits a range with ten decimals, and cuts longer text.


class _Cell(NamedTuple):
    font: QFont | None
    """None where it stays as in the cell before."""
    write: Callable[[int], str] | None
    """None for the name, which is wrapped beforehand."""
    left: float
    right: float
    measure: Callable[[str], float] | None
    """None for text, which starts on the left."""


class PaperTable:
    def __init__(self, results: Results, items: Ints, size: int, padding: float) -> None:
        self._results, self._items, self._padding = results, items, padding
        self._columns = shown_columns(results)
        self._axis = range_axis(results, items)
        keys = [column.key for column in self._columns]
        self._name, self._range = keys.index("item"), keys.index("low")
        self._width = text_area().width()
        for smaller in range(size, 5, -1):  # Huge numbers need smaller type.
            self._size = smaller
            self._font, self._heavy = paper_font(smaller), paper_font(smaller, heavy=True)
            self._heading_font = paper_font(min(smaller, 10), heavy=True)
            widths = [self._needed_width(column) for column in self._columns]
            if (spare := self._width - sum(widths)) >= _NARROWEST_NAME + _BAR / 2:
                break
        self._measure = QFontMetricsF(self._font).horizontalAdvance
        longest = max(self._measure(one_line(n)) for n in results.names[items[:500]])
        widest_bar = min(_BAR, spare - _NARROWEST_NAME)
        self._bar = float(np.clip(spare - max(longest, 60) - 40, widest_bar, _WIDEST_BAR))
        widths[self._name], widths[self._range] = spare - self._bar, widths[self._range] + self._bar
        self._widths, self._rights = widths, list(accumulate(widths))
        self._cells = list(self._plan_cells())

    def blocks(self, most_lines: int) -> Iterator[Block]:
        header = Block(34, self._draw_header, keep_with_next=True)
        yield header
        width, names = self._widths[self._name] - _GAP, self._results.names
        for part in chunks(len(self._items), 100):
            bars = range_shares(self._results, self._items[part], self._axis)
            for item, bar in zip(self._items[part].tolist(), bars, strict=True):
                name = one_line(names[item]) + SPLIT_MARK * bool(self._results.is_split[item])
                fits = self._measure(name) <= width
                lines = [name] if fits else wrap(name, self._font, width, most_lines)
                height = len(lines) * self._size * 1.3 + 2 * self._padding
                yield Block(
                    height, partial(self._draw_row, item, lines, bar, height), header=header
                )

    def _needed_width(self, column: ResultColumn) -> float:
        if column.key == "item":
            return 0
        cells = map(column.writer(), self._telling_items(column))
        widest = min(max(map(QFontMetricsF(self._heavy).horizontalAdvance, cells)), _WIDEST_CELL)
        heading = map(
            QFontMetricsF(self._heading_font).horizontalAdvance, column.heading.split("\n")
        )
        return max(widest, *heading) + (_GAP if column.key != "rank" else 0)

    def _telling_items(self, column: ResultColumn) -> list[int]:
        """Those likeliest to have the column's longest text."""
        items = self._items
        if column.is_text:
            return [int(item) for item in items[:500]]
        values = [np.nan_to_num(field.values[items]) for field in column.fields]
        if len(values) == 2:  # A range is widest where its ends are large and differ.
            values.append(np.where(values[0] != values[1], values[0], 0))
        extremes = [int(items[pick(each)]) for each in values for pick in (np.argmax, np.argmin)]
        return [*extremes, *items[:20].tolist()]

    def _draw_header(self, painter: QPainter) -> None:
        painter.setFont(self._heading_font)
        painter.setPen(colour(PAPER.muted))
        for column, width, right in zip(self._columns, self._widths, self._rights, strict=True):
            side = Qt.AlignmentFlag.AlignLeft if column.is_text else Qt.AlignmentFlag.AlignRight
            box = QRectF(right - width + _GAP * column.is_text, 0, width, 30)
            flags = side | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextDontClip
            painter.drawText(box, flags, column.heading)
        painter.setPen(pen(PAPER.muted))
        painter.drawLine(QLineF(0, 33.5, self._width, 33.5))

    def _draw_row(
        self, item: int, lines: list[str], bar: list[float], height: float, painter: QPainter
    ) -> None:
        leading, rights = self._size * 1.3, self._rights
        at = QPointF(0, self._padding + self._size * 1.02)
        painter.setPen(colour(PAPER.text))
        for font, write, left, right, measure in self._cells:
            if font:
                painter.setFont(font)
            if write and measure:
                at.setX(right - measure(text := write(item)))
                painter.drawText(at, text)
                continue
            texts = [elided(painter, write(item), right - left + 1)] if write else lines
            for number, line in enumerate(texts):
                painter.drawText(QPointF(left, at.y() + number * leading), line)
        box = QRectF(rights[self._range - 1] + _GAP, self._padding, self._bar - 6, leading)
        range_bar(painter, box, bar, PAPER)
        painter.fillRect(QRectF(0, height - 0.3, self._width, 0.6), colour(PAPER.grid))

    def _plan_cells(self) -> Iterator[_Cell]:
        plain, heavy = _for_numbers(self._font), _for_numbers(self._heavy)
        score, previous = sorted_key(self._results), None
        for column, width, right in zip(self._columns, self._widths, self._rights, strict=True):
            font = self._font if column.is_text else heavy if column.key == score else plain
            write = None if column.key == "item" else column.writer()
            measure = None if column.is_text else _ruler(font)
            left = right - width + _GAP
            yield _Cell(None if font is previous else font, write, left, right, measure)
            previous = font


def _for_numbers(font: QFont) -> QFont:
    """Digits need no shaping, which is a third of the time that drawing them takes."""
    unshaped = QFont(font)
    unshaped.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    unshaped.setKerning(False)
    return unshaped


def _ruler(font: QFont) -> Callable[[str], float]:
    """Unshaped text is as wide as its characters together."""
    width_of = cache(QFontMetricsF(font).horizontalAdvance)
    return cache(lambda text: sum(map(width_of, text)))
