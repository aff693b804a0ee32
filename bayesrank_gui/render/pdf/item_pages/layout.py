"""Lays one item's page out, always on one sheet."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.render.marks import word_ink
from bayesrank_gui.render.pdf.flow import FOOTER, Block, paragraph, stacked, text_area
from bayesrank_gui.render.pdf.item_pages.charts import span_chart, trend_chart
from bayesrank_gui.render.pdf.item_pages.lettering import END, width_of, write
from bayesrank_gui.render.pdf.item_pages.rows import count_bars, criteria_table
from bayesrank_gui.render.theme import PAPER, colour
from bayesrank_gui.report.item_pages.page import Cell, ItemPage

_GUTTER, _SECTION_GAP = 32, 22
_LOWEST_TREND, _TALLEST_TREND = 140, 220
_LONGEST_NAME, _MOST_BESIDE, _COUNTS_SHARE = 160, 11, 0.36
_SHORT_LABEL, _LABEL_BESIDE, _LABEL_IN_HALF = 110, 155, 80


def paint_page(painter: QPainter, page: ItemPage) -> None:
    """A page that is too full is made smaller as a whole."""
    area = text_area()
    body = _body(page, area.width(), area.height())
    factor = min(area.height() / body.height, 1)
    painter.save()
    painter.translate(area.center().x() - area.width() * factor / 2, area.top())
    painter.scale(factor, factor)
    body.paint(painter)
    painter.restore()
    y, said = area.bottom() + FOOTER * 1.5, f"For {page.name} only"
    write(painter, area.left(), y, said, 10, PAPER.muted, room=area.width() - 100)
    write(painter, area.right(), y, "BayesRank", 10, PAPER.muted, anchor=END)


def _body(page: ItemPage, width: float, height: float) -> Block:
    blocks = [*_opening(page), _verdict(page, width)]
    if page.figures:
        blocks += Block(16), _figures(page.figures, width)
    if span := page.span:
        caption = f"{span.caption} {page.footnote}".strip()
        blocks += _heading(span.heading, caption, width), span_chart(span, width)
    blocks += _tables(page, width)
    if trend := page.trend:
        blocks.append(_heading("Over time", trend.caption, width))
        room = height - sum(block.height for block in blocks)
        room = min(max(room, _LOWEST_TREND), _TALLEST_TREND)
        blocks.append(trend_chart(trend, page.name, page.everyone, width, room))
    return stacked(blocks)


def _opening(page: ItemPage) -> Iterator[Block]:
    name = page.name if len(page.name) <= _LONGEST_NAME else f"{page.name[:_LONGEST_NAME]}…"
    yield paragraph(page.title, 13, ink=PAPER.accent, heavy=True)
    yield Block(2)
    yield paragraph(name, 26 if len(name) < 40 else 18, heavy=True)
    yield Block(3)
    yield paragraph(page.basis, 11, ink=PAPER.muted)
    if note := page.note:
        yield Block(8)
        yield paragraph(note if note.count("\n") < 4 else " ".join(note.split()), 12)
    yield Block(14)


def _verdict(page: ItemPage, width: float) -> Block:
    """With the words of the team's table at its side."""
    sizes = [
        max(width_of(call.label, 10), width_of(call.text, 14, heavy=True)) for call in page.calls
    ]
    side = max(sizes) + 32 if sizes else 0
    words = stacked(
        [
            Block(13),
            paragraph(page.headline, 15, heavy=True, indent=20, inset=side + 16),
            Block(4 * bool(page.details)),
            paragraph(page.details, 12, indent=20, inset=side + 16),
            Block(13),
        ]
    )
    height = max(words.height, 40 * len(page.calls) + 16)

    def draw(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, width, height), colour(PAPER.window))
        painter.fillRect(QRectF(0, 0, 4, height), colour(PAPER.accent))
        words.paint(painter, 0, (height - words.height) / 2)
        if side:
            painter.fillRect(QRectF(width - side, 13, 1, height - 26), colour(PAPER.line))
        for index, call in enumerate(page.calls):
            x, y = width - side + 16, height / 2 + 40 * (index - (len(page.calls) - 1) / 2)
            write(painter, x, y - 10, call.label, 10, PAPER.muted)
            write(painter, x, y + 7, call.text, 14, word_ink(call.tone, PAPER), heavy=True)

    return Block(height, draw)


def _figures(figures: Sequence[Cell], width: float) -> Block:
    def widths(size: int) -> list[float]:
        return [
            max(min(width_of(label, 10), _SHORT_LABEL), width_of(text, size, heavy=True)) + 24
            for label, text, _ in figures
        ]

    size = next((each for each in (20, 17, 14, 12) if sum(widths(each)) <= width + 24), 10)
    needed = widths(size)
    spare = (width + 24 - sum(needed)) / len(figures)

    def draw(painter: QPainter) -> None:
        x = 0.0
        for figure, least in zip(figures, needed, strict=True):
            if x:
                painter.fillRect(QRectF(x - 12, 0, 1, 40), colour(PAPER.grid))
            write(painter, x, 7, figure.label, 10, PAPER.muted, room=least + spare - 18)
            write(painter, x, 28, figure.text, size, heavy=True)
            x += least + spare

    return Block(40, draw)


def _heading(text: str, caption: str, width: float) -> Block:
    inset = text_area().width() - width
    return stacked(
        [
            Block(_SECTION_GAP),
            paragraph(text, 14, heavy=True, inset=inset),
            paragraph(caption, 10, ink=PAPER.muted, inset=inset),
            Block(7),
        ]
    )


def _tables(page: ItemPage, width: float) -> Iterator[Block]:
    """Side by side where a trend needs the room, unless the criteria need the width."""
    counts, criteria = page.counts, page.criteria
    rows = criteria.rows if criteria else []
    longest = max((width_of(row.label, 11) for row in rows), default=0)
    is_beside = bool(page.trend and counts and 0 < len(rows) <= _MOST_BESIDE)
    is_beside = is_beside and longest <= _LABEL_BESIDE
    left = width * _COUNTS_SHARE if is_beside else width
    blocks = []
    if counts:
        bars = count_bars(counts.bars, left)
        blocks.append(stacked([_heading(counts.heading, counts.caption, left), bars]))
    if criteria:
        room = width - (left + _GUTTER) * is_beside
        if len(rows) <= _MOST_BESIDE or longest > _LABEL_IN_HALF:
            table = criteria_table(rows, criteria.total, page.everyone, room)
        else:
            half, each = len(rows) // 2 + 1, (room - _GUTTER) / 2
            table = _beside(
                criteria_table(rows[:half], None, page.everyone, each),
                criteria_table(rows[half:], criteria.total, page.everyone, each),
                each + _GUTTER,
            )
        blocks.insert(
            0, stacked([_heading("The criteria, adjusted", criteria.caption, room), table])
        )
    yield from [_beside(blocks[0], blocks[1], width - left)] if is_beside else blocks


def _beside(first: Block, second: Block, offset: float) -> Block:
    def draw(painter: QPainter) -> None:
        first.paint(painter)
        second.paint(painter, offset)

    return Block(max(first.height, second.height), draw)
