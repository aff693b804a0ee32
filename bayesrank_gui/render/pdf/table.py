"""The ranking as rows on paper. Columns are as wide as their widest value, and names wrap."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from bayesrank_gui.analysis.columns import ResultColumn, cell_text, result_columns, sorted_key
from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.plot_data import range_axis
from bayesrank_gui.analysis.words import one_line
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.render.marks import SPLIT_MARK, pen, range_bar
from bayesrank_gui.render.pdf.flow import Block, text_area, wrap
from bayesrank_gui.render.theme import PAPER, colour, paper_font

_GAP, _BAR, _NARROWEST_NAME, _WIDEST_BAR = 11, 84, 140, 190


class PaperTable:
    def __init__(self, results: Results, items: Ints, size: int, padding: float) -> None:
        self._results, self._items, self._padding = results, items, padding
        self._columns = result_columns(results)
        self._axis = range_axis(results, items)
        self._sorted_by = [column.key for column in self._columns].index(sorted_key(results))
        self._range = [column.key for column in self._columns].index("low")
        self._cells: dict[int, list[tuple[float, str]]] = {}
        self._width = text_area().width()
        for self._size in range(size, 5, -1):  # Huge numbers need smaller type.
            self._font, self._heavy = paper_font(self._size), paper_font(self._size, heavy=True)
            self._heading_font = paper_font(min(self._size, 10), heavy=True)
            widths = [self._needed_width(column) for column in self._columns]
            if (spare := self._width - sum(widths)) >= _NARROWEST_NAME + _BAR / 2:
                break
        self._metrics = QFontMetricsF(self._font), QFontMetricsF(self._heavy)
        longest = max(
            self._metrics[0].horizontalAdvance(one_line(n)) for n in results.names[items[:500]]
        )
        widest_bar = min(_BAR, spare - _NARROWEST_NAME)
        self._bar = float(np.clip(spare - max(longest, 60) - 40, widest_bar, _WIDEST_BAR))
        widths[1], widths[self._range] = spare - self._bar, widths[self._range] + self._bar
        self._widths, self._rights = widths, list(accumulate(widths))

    def blocks(self, most_lines: int) -> Iterator[Block]:
        header = Block(34, self._draw_header, keep_with_next=True)
        yield header
        width, names = self._widths[1] - _GAP, self._results.names
        for part in chunks(len(self._items), 100):
            for item in self._items[part].tolist():
                name = one_line(names[item]) + SPLIT_MARK * bool(self._results.is_split[item])
                fits = self._metrics[0].horizontalAdvance(name) <= width
                lines = [name] if fits else wrap(name, self._font, width, most_lines)
                height = len(lines) * self._size * 1.3 + 2 * self._padding
                yield Block(height, partial(self._draw_row, item, lines, height), header=header)

    def _needed_width(self, column: ResultColumn) -> float:
        if column.key == "item":
            return 0
        results, items = self._results, self._items
        values = [np.nan_to_num(results.values(field, items)) for field in column.fields]
        extremes = [int(items[pick(each)]) for each in values for pick in (np.argmax, np.argmin)]
        cells = (cell_text(results, column, item) for item in [*extremes, *items[:20].tolist()])
        widest = max(map(QFontMetricsF(self._heavy).horizontalAdvance, cells))
        heading = map(
            QFontMetricsF(self._heading_font).horizontalAdvance, column.heading.split("\n")
        )
        return max(widest, *heading) + (_GAP if column.key != "rank" else 0)

    def _draw_header(self, painter: QPainter) -> None:
        painter.setFont(self._heading_font)
        painter.setPen(colour(PAPER.muted))
        for column, width, right in zip(self._columns, self._widths, self._rights, strict=True):
            is_name = column.key == "item"
            side = Qt.AlignmentFlag.AlignLeft if is_name else Qt.AlignmentFlag.AlignRight
            box = QRectF(right - width + _GAP * is_name, 0, width, 30)
            flags = side | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextDontClip
            painter.drawText(box, flags, column.heading)
        painter.setPen(pen(PAPER.muted))
        painter.drawLine(QLineF(0, 33.5, self._width, 33.5))

    def _draw_row(self, item: int, lines: list[str], height: float, painter: QPainter) -> None:
        baseline, cells = self._padding + self._size * 1.02, self._placed_cells(item)
        painter.setPen(colour(PAPER.text))
        for index, (x, text) in enumerate(cells):
            painter.setFont(self._heavy if index == self._sorted_by else self._font)
            if index != 1:
                painter.drawText(QPointF(x, baseline), text)
                continue
            for number, line in enumerate(lines):
                painter.drawText(QPointF(x, baseline + number * self._size * 1.3), line)
        left = self._rights[self._range - 1] + _GAP
        box = QRectF(left, self._padding, self._bar - 6, self._size * 1.3)
        range_bar(painter, box, self._results, item, self._axis, PAPER)
        painter.fillRect(QRectF(0, height - 0.3, self._width, 0.6), colour(PAPER.grid))

    def _placed_cells(self, item: int) -> list[tuple[float, str]]:
        """Items of one kind come together, so only the last kind is remembered."""
        kind = int(self._results.ranking.kind[item])
        if kind not in self._cells:
            cells = []
            for index, (column, right) in enumerate(zip(self._columns, self._rights, strict=True)):
                text = "" if index == 1 else cell_text(self._results, column, item)
                width = self._metrics[index == self._sorted_by].horizontalAdvance(text)
                cells.append((self._rights[0] + _GAP if index == 1 else right - width, text))
            self._cells = {kind: cells}
        return self._cells[kind]
