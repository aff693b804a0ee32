"""What the report says, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPicture

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.line import ranked_by
from bayesrank_gui.analysis.text.method import caveat, method_facts, method_sentence
from bayesrank_gui.analysis.text.table import omissions, what_was_read
from bayesrank_gui.analysis.text.verdict import stability, verdict
from bayesrank_gui.analysis.text.words import counted, plural, spelled
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.render.pdf.flow import Block, paragraph, stacked, text_area
from bayesrank_gui.render.pdf.table import PaperTable
from bayesrank_gui.render.theme import PAPER, colour
from bayesrank_gui.report.summary import cut_tie, exported_items, provenance, report_title

_FIRST_PAGE_ITEMS, _MOST_NAME_LINES, _MOST_PROBLEMS = 10, 30, 200
_FIRST_PAGE_COLUMNS, _MOST_COLUMNS = 8, 100
_TERM_WIDTH = 150
_SETTINGS = "These are the usual ranking formulas, and a weaker and a stronger starting assumption."


@dataclass(frozen=True)
class Figure:
    title: str
    caption: str
    picture: QPicture
    height: int


def report_blocks(
    analysis: Analysis, results: Results, figures: Sequence[Figure]
) -> Iterator[Block]:
    items = exported_items(analysis, results)
    yield from _first_page(analysis, results, items)
    for figure in figures:
        yield from _heading(figure.title)
        yield stacked([paragraph(figure.caption, 11, ink=PAPER.muted), Block(6), _picture(figure)])
    if len(items) > _FIRST_PAGE_ITEMS:
        everything = len(items) == len(results.names)
        count = counted(len(results.names), results.noun)
        yield from _heading(f"All {count}" if everything else f"The best {len(items):,} of {count}")
        yield from PaperTable(results, items, 10, 3).blocks(_MOST_NAME_LINES)
        yield from _tie_note(results, len(items))
    yield from _heading("The data, and what was left out")
    notes = list(omissions(analysis, _MOST_PROBLEMS)) or ["Nothing was left out."]
    for text in [ranked_by(analysis.project, _MOST_COLUMNS), what_was_read(analysis), *notes]:
        yield paragraph(text, 11)
    yield from _heading("How to redo the calculation")
    yield stacked(_term(term, text, 11) for term, text in method_facts(results))


def _first_page(analysis: Analysis, results: Results, items: Ints) -> list[Block]:
    """Long names give up lines until everything fits on the page."""
    first = items[:_FIRST_PAGE_ITEMS]
    opening, closing = (
        list(_opening(analysis, results)),
        [*_tie_note(results, len(first)), *_closing(results)],
    )
    whole = len(first) == len(results.names)
    heading = _heading("The ranking" if whole else f"The top {spelled(len(first))}")
    for size, padding, lines in ((11, 6, 6), (11, 4, 3), (10, 3, 2), (10, 2, 1)):
        table = PaperTable(results, first, size, padding).blocks(lines)
        blocks = [*opening, *heading, *table, *closing]
        if sum(block.height for block in blocks) <= text_area().height():
            break
    return blocks


def _opening(analysis: Analysis, results: Results) -> Iterator[Block]:
    yield paragraph(report_title(analysis), 26, heavy=True)
    yield Block(4)
    yield paragraph(provenance(analysis, results, date.today()), 11, ink=PAPER.muted)
    yield paragraph(ranked_by(analysis.project, _FIRST_PAGE_COLUMNS), 11, ink=PAPER.muted)
    if note := analysis.project.report.note.strip():
        yield Block(10)
        yield paragraph(note if note.count("\n") < 6 else " ".join(note.split()), 12)
    yield Block(16)
    outcome = verdict(results)
    details = replace(outcome, raw_leader="").details  # That has a heading of its own.
    words = stacked(
        [
            Block(13),
            paragraph(outcome.headline, 16, heavy=True, indent=20, inset=16),
            Block(4 * bool(details)),
            paragraph(details, 12, indent=20, inset=16),
            Block(13),
        ]
    )

    def draw(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, text_area().width(), words.height), colour(PAPER.window))
        painter.fillRect(QRectF(0, 0, 4, words.height), colour(PAPER.accent))

    yield stacked([Block(0, draw), words])


def _closing(results: Results) -> Iterator[Block]:
    key = (
        "The adjusted rating (dot) is the best guess of the true rating, and the bar is where that "
    )
    key += "likely lies. The ring is the plain average."
    if results.is_split.any():
        key += f" ± marks {plural(results.noun)} whose raters are split."
    yield Block(7)
    yield paragraph(key, 10, ink=PAPER.muted)
    yield Block(16)
    stable = stability(results)
    for term, text in (
        ("Why not the best average?", verdict(results).raw_leader),
        ("Does the method matter?", stable and f"{stable} {_SETTINGS}"),
        ("How it was ranked", method_sentence(results)),
        ("What this cannot tell", caveat(results)),
    ):
        if text:
            yield _term(term, text, 11)


def _tie_note(results: Results, kept: int) -> list[Block]:
    note = cut_tie(results, kept)
    return [Block(7), paragraph(note, 11)] if note else []


def _heading(text: str) -> list[Block]:
    title = stacked([paragraph(text, 14, heavy=True), Block(3)])
    return [Block(20), replace(title, keep_with_next=True)]


def _term(term: str, text: str, size: int) -> Block:
    left = paragraph(term, size, heavy=True, inset=text_area().width() - _TERM_WIDTH)
    right = paragraph(text, size, indent=_TERM_WIDTH + 12)
    return stacked([replace(left, height=0), right, Block(max(left.height - right.height, 0) + 7)])


def _picture(figure: Figure) -> Block:
    def draw(painter: QPainter) -> None:
        # Qt replays a picture at the screen's resolution, not at the page's.
        factor = figure.picture.logicalDpiX() / painter.device().logicalDpiX()
        painter.scale(factor, factor)
        painter.drawPicture(QPointF(), figure.picture)

    return Block(figure.height, draw)
