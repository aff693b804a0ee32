"""The two small tables of an item's page: its ratings by level, and its criteria."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.words import percent_chance
from bayesrank_gui.render.marks import dot
from bayesrank_gui.render.pdf.flow import Block
from bayesrank_gui.render.pdf.item_pages.charts import BAND
from bayesrank_gui.render.pdf.item_pages.lettering import END, width_of, write
from bayesrank_gui.render.theme import PAPER, colour, tint
from bayesrank_gui.report.item_pages.page import CriterionRow

_ROOMY, _TIGHT, _USUAL_HEIGHT = 22, 15, 130
_FEWEST_FOR_SHARES = 10
_BAR = tint(PAPER.accent, 0.7, PAPER.card)
_SHARE, _NUMBER, _WEIGHT, _SHORTEST_TRACK = 46, 48, 44, 60


def _row_height(rows: int) -> float:
    return min(max(_USUAL_HEIGHT / rows, _TIGHT), _ROOMY)


def count_bars(bars: list[tuple[str, float]], width: float) -> Block:
    height, counts = _row_height(len(bars)), [count for _, count in bars]
    left = min(max(width_of(label, 11) for label, _ in bars), width * 0.4) + 10
    has_shares = len(bars) > 2 and sum(counts) >= _FEWEST_FOR_SHARES  # Of two, it is the average.
    end = width - _SHARE * has_shares
    length = end - left - width_of(f"{max(counts):,.0f}", 11, heavy=True) - 12

    def draw(painter: QPainter) -> None:
        for index, (label, count) in enumerate(bars):
            y, ink = (index + 0.5) * height, PAPER.text if count else PAPER.faint
            write(painter, 0, y, label, 11, room=left - 10)
            painter.fillRect(QRectF(left, y - 0.5, length, 1), colour(PAPER.grid))
            if count:
                size = max(length * count / max(counts), 1)
                painter.fillRect(QRectF(left, y - height * 0.28, size, height * 0.56), colour(_BAR))
            if count and has_shares:
                share = "100%" if count == sum(counts) else percent_chance(count / sum(counts))
                write(painter, width, y, share, 11, PAPER.muted, anchor=END)
            write(painter, end, y, f"{count:,.0f}", 11, ink, anchor=END, heavy=count > 0)

    return Block(height * len(bars), draw)


def criteria_table(
    rows: Sequence[CriterionRow], total: CriterionRow | None, everyone: str, width: float
) -> Block:
    """The dot is the item's, and the upright stroke the list's."""
    every = [*rows, *filter(None, [total])]
    height = max(_row_height(len(every)), 17)
    has_overall = any(row.overall for row in every)
    own_end = width - (width_of(everyone, 10) + 16) * has_overall
    track_end = own_end - _NUMBER - 4
    weights = _WEIGHT * any(row.weight for row in every)
    longest = max(width_of(row.label, 11, heavy=row is total) for row in every)
    names = min(longest + 4, track_end - _SHORTEST_TRACK - weights - 12)
    start = names + weights + 12

    def draw_row(painter: QPainter, row: CriterionRow, y: float) -> None:
        write(painter, 0, y, row.label, 11, room=names, heavy=row is total)
        write(painter, names + weights, y, row.weight, 11, PAPER.muted, anchor=END)
        painter.fillRect(QRectF(start, y - 2, track_end - start, 4), colour(PAPER.grid))
        if row.own:
            x = start + (track_end - start) * row.own.value
            painter.fillRect(QRectF(start, y - 2, x - start, 4), colour(BAND))
            dot(painter, QPointF(x, y), PAPER.accent, PAPER.accent, 3.2)
            write(painter, own_end, y, row.own.text, 11, PAPER.accent, anchor=END, heavy=True)
        if row.overall:
            x = start + (track_end - start) * row.overall.value
            painter.fillRect(QRectF(x - 0.7, y - 6.5, 1.4, 13), colour(PAPER.muted))
            write(painter, width, y, row.overall.text, 11, PAPER.muted, anchor=END)

    def draw(painter: QPainter) -> None:
        write(painter, names + weights, 8, "Weight" * bool(weights), 10, PAPER.muted, anchor=END)
        write(painter, own_end, 8, "Own", 10, PAPER.accent, anchor=END)
        dot(painter, QPointF(own_end - width_of("Own", 10) - 7, 8), PAPER.accent, PAPER.accent, 2.5)
        if has_overall:
            write(painter, width, 8, everyone, 10, PAPER.muted, anchor=END)
            painter.fillRect(QRectF(own_end + 10, 3, 1.4, 10), colour(PAPER.muted))
        for index, row in enumerate(every):
            if row is total or not index:
                painter.fillRect(QRectF(0, 18 + index * height, width, 1), colour(PAPER.line))
            draw_row(painter, row, 19 + (index + 0.5) * height)

    return Block(19 + height * len(every), draw)
