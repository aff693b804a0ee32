"""The ranking as rows on paper. Columns are as wide as their widest value, and names wrap."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import shortened
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.render.captions import paint_caption
from bayesrank_gui.render.marks import SPLIT_MARK, elided, pen, range_bar
from bayesrank_gui.render.pdf.flow import Block, stacked, text_area, wrap
from bayesrank_gui.render.theme import PAPER, colour, paper_font
from bayesrank_gui.report.parts.captions import Caption, with_captions
from bayesrank_gui.report.parts.columns import sorted_key
from bayesrank_gui.report.parts.drawn import RangeBars
from bayesrank_gui.tables.display import one_line

_GAP, _BAR, _NARROWEST_NAME, _WIDEST_BAR = 11, 84, 140, 190
_BARE_BAR = 76  # With no numbers beside it, a bar must be as wide as its heading.
_BAND = 13  # The height of the heading over the criteria.
_WIDEST_CELL = 170  # Fits a range with ten decimals, and cuts longer text.
_LONGEST_AMOUNT = 24
_MOST_KERNED = 1000  # Rows. In a longer list of plain letters, that nicety is not worth the wait.
SMALLEST = 6  # The size of type, which only huge numbers or a long, wide list come down to.
_REMEMBERED = 5000


class _Cell(NamedTuple):
    font: QFont | None
    """None where it stays as in the cell before."""
    write: Callable[[int], str] | None
    """None for the name, which is wrapped beforehand."""
    left: float
    right: float
    measure: Callable[[str], float] | None
    """None for text, which starts on the left."""
    alarms: frozenset[str]
    """Words for bad news, which must stand out in grey too."""


@dataclass(frozen=True, slots=True)
class _Row:
    """A `partial` is four objects, and collecting garbage among so many stalls the window."""

    table: "PaperTable"
    item: int
    name: str
    height: float

    def __call__(self, painter: QPainter) -> None:
        self.table.draw_row(self.item, self.name.split("\n"), self.height, painter)


class PaperTable:
    def __init__(
        self,
        listing: Listing,
        items: Ints,
        columns: list[ResultColumn],
        size: int,
        padding: float,
        least: int,
        *,
        has_bare_bars: bool = False,
        criteria: Sequence[ResultColumn] = (),
    ) -> None:
        """The type shrinks from `size` to `least`, until the columns fit."""
        self._has_bare_bars = has_bare_bars
        self._criteria = [columns.index(each) for each in criteria]
        self._listing, self._items, self._padding, self._columns = listing, items, padding, columns
        keys = [column.key for column in columns]
        self._name, self._range = keys.index("item"), keys.index("low") if "low" in keys else None
        self._bars, self._width = RangeBars(listing, items), text_area().width()
        is_plain = len(items) > _MOST_KERNED and all(map(str.isascii, listing.names[items]))
        for smaller in range(size, least - 1, -1):
            self._size = smaller
            self._font, self._heavy = paper_font(smaller), paper_font(smaller, heavy=True)
            self._font = unshaped(self._font) if is_plain else self._font
            self._heading_font = paper_font(min(smaller, 10), heavy=True)
            self._measure = QFontMetricsF(self._font).horizontalAdvance
            longest = max(self._measure(one_line(n)) for n in listing.names[items[:500]])
            heading = QFontMetricsF(self._heading_font).horizontalAdvance(columns[self._name].label)
            longest = max(longest, heading)
            widths = [self._needed_width(column) for column in columns]
            spare, for_name = (
                self._width - sum(widths),
                min(max(longest, 40) + 2 * _GAP, _NARROWEST_NAME),
            )
            least_bar = _BARE_BAR if has_bare_bars else _BAR / 2
            self.fits = spare >= for_name + (least_bar if self._range else 0)
            if self.fits:
                break
        self._bar = 0.0
        if self._range:
            widest_bar = min(_BAR, spare - for_name)
            self._bar = float(np.clip(spare - max(longest, 60) - 40, widest_bar, _WIDEST_BAR))
            widths[self._range] += self._bar
        elif (
            extra := spare - longest - 4 * _GAP
        ) > 0:  # Or the numbers would be far from the names.
            widths[2:] = [width + extra / len(widths[2:]) for width in widths[2:]]
            spare -= extra
        widths[self._name] = spare - self._bar
        self._widths, self._rights = widths, list(accumulate(widths))
        self._cells = list(self._plan_cells())

    def blocks(self, most_lines: int, *, has_lines: bool) -> Iterator[Block]:
        header = Block(34 + _BAND * bool(self._criteria), self._draw_header, keep_with_next=True)
        yield header
        rows, captions = with_captions(self._listing, self._items, by_rank=has_lines)
        repeated = header
        for part in chunks(len(rows), 100):
            for item in rows[part].tolist():
                if item >= 0:
                    yield self._row(item, most_lines, repeated)
                    continue
                block, starts_group = self._caption(captions[~item]), captions[~item].group
                yield replace(block, header=header if starts_group else repeated)
                if starts_group:  # A page that starts within a group says which.
                    repeated = stacked([header, block])

    def _row(self, item: int, most_lines: int, header: Block) -> Block:
        width, listing = self._widths[self._name] - _GAP, self._listing
        name = one_line(listing.names[item]) + SPLIT_MARK * bool(listing.is_split[item])
        lines = (
            [name] if self._measure(name) <= width else wrap(name, self._font, width, most_lines)
        )
        height = len(lines) * self._size * 1.3 + 2 * self._padding
        return Block(height, _Row(self, item, "\n".join(lines), height), header=header)

    def _caption(self, caption: Caption) -> Block:
        box = QRectF(0, 0, self._width, self._size * 1.3 + 2 * self._padding + 2)
        draw = partial(paint_caption, box=box, caption=caption, font=self._font, theme=PAPER)
        return Block(box.height(), draw, keep_with_next=bool(caption.group))

    def _needed_width(self, column: ResultColumn) -> float:
        if column.key == "item" or (column.key == "low" and self._has_bare_bars):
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
        if self._criteria:
            left, right = (
                self._rights[self._criteria[0] - 1] + _GAP,
                self._rights[self._criteria[-1]],
            )
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(QRectF(left, 0, right - left, _BAND), centred, "Adjusted")
            painter.fillRect(QRectF(left, _BAND + 1, right - left, 0.6), colour(PAPER.faint))
            painter.translate(0, _BAND)
        for column, width, right in zip(self._columns, self._widths, self._rights, strict=True):
            side = Qt.AlignmentFlag.AlignLeft if column.starts_left else Qt.AlignmentFlag.AlignRight
            box = QRectF(right - width + _GAP * column.starts_left, 0, width, 30)
            flags = side | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextDontClip
            painter.drawText(box, flags, column.heading)
        painter.setPen(pen(PAPER.muted))
        painter.drawLine(QLineF(0, 33.5, self._width, 33.5))

    def draw_row(self, item: int, lines: list[str], height: float, painter: QPainter) -> None:
        leading, rights = self._size * 1.3, self._rights
        at = QPointF(0, self._padding + self._size * 1.02)
        painter.setPen(colour(PAPER.text))
        for font, write, left, right, measure, alarms in self._cells:
            if font:
                painter.setFont(font)
            if write and measure:
                at.setX(right - measure(text := write(item)))
                painter.drawText(at, text)
                continue
            texts = [elided(painter, write(item), right - left + 1)] if write else lines
            if texts[0] in alarms:
                self._draw_alarm(painter, QPointF(left, at.y()), texts.pop())
            for number, line in enumerate(texts):
                painter.drawText(QPointF(left, at.y() + number * leading), line)
        if self._range:
            width = self._bar - (_GAP if self._has_bare_bars else 6)
            box = QRectF(rights[self._range - 1] + _GAP, self._padding, width, leading)
            range_bar(painter, box, self._bars.shares(item), PAPER, self._bars.level)
        painter.fillRect(QRectF(0, height - 0.3, self._width, 0.6), colour(PAPER.grid))

    def _draw_alarm(self, painter: QPainter, at: QPointF, word: str) -> None:
        painter.save()
        painter.setFont(self._heavy)
        painter.setPen(colour(PAPER.error))
        painter.drawText(at, word)
        painter.restore()

    def _plan_cells(self) -> Iterator[_Cell]:
        plain, heavy = Numerals(self._font), Numerals(self._heavy)
        score, previous = sorted_key(self._listing.first), None
        for column, width, right in zip(self._columns, self._widths, self._rights, strict=True):
            if column.key == "low" and self._has_bare_bars:
                continue
            numerals = heavy if column.key == score else plain
            font = self._font if column.is_text else numerals.font
            write = None if column.key == "item" else column.writer()
            measure = None if column.starts_left else numerals.width
            if column.is_text and measure:
                write, measure = _shortened(column.writer()), self._measure
            left = right - width + _GAP
            alarms = frozenset(word for word, tone in column.tones.items() if tone == "bad")
            yield _Cell(None if font is previous else font, write, left, right, measure, alarms)
            previous = font


def _shortened(write: Callable[[int], str]) -> Callable[[int], str]:
    return lambda item: shortened(write(item), _LONGEST_AMOUNT)


def unshaped(font: QFont) -> QFont:
    """Shaping is most of the time that text takes. Scripts that need it still get it."""
    plain = QFont(font)
    plain.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    plain.setKerning(False)
    return plain


class Numerals:
    def __init__(self, font: QFont) -> None:
        self.font = unshaped(font)
        metrics = QFontMetricsF(self.font)
        width_of = cache(metrics.horizontalAdvance)
        self.width: Callable[[str], float] = lru_cache(_REMEMBERED)(
            lambda text: sum(map(width_of, text))
        )
        """Of a text, which unshaped is as wide as its characters together."""
