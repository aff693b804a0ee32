"""What goes on the clipboard: tab-separated text, and HTML that keeps names as text."""

from collections.abc import Iterator
from html import escape

from bayesrank_gui.analysis.columns import exported_fields
from bayesrank_gui.analysis.fields import Field
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.delimited import delimited_text, exact_texts, tab_separated
from bayesrank_gui.tables.display import legible
from bayesrank_gui.tables.guards import as_typed, without_formula
from bayesrank_gui.tables.sheet import Sheet

# The first attribute tells Calc that a cell is text, and the second tells Excel.
_TEXT_CELL = '<td sdnum="1033;0;@" style="mso-number-format:\'\\@\'">{}</td>'
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'


def ranking_for_clipboard(listing: Listing, items: Ints, decimal: str) -> tuple[str, str]:
    """The text and the HTML."""
    text = "".join(delimited_text(listing, items, tab_separated(decimal), for_scripts=False))
    fields = exported_fields(listing, for_scripts=False)
    header = "<tr>" + "".join(f"<th>{_markup(field.key)}</th>" for field in fields) + "</tr>"
    rows = "\n".join([header, *_html_rows(fields, items, decimal)])
    return (
        text,
        f'<html><head><meta charset="utf-8"></head><body><table>{rows}</table></body></html>',
    )


def cells_for_clipboard(block: Sheet, name_column: int | None) -> str:
    """Cells of the data table as text. Numbers stay numbers, except among the names."""
    guards = [as_typed if index == name_column else without_formula for index in range(block.width)]
    pieces = []
    for part in chunks(block.height):
        columns = [
            map(guard, c.cells[part]) for guard, c in zip(guards, block.columns, strict=True)
        ]
        # A lone empty cell is an empty line, which `csv` would write as a pair of quotes.
        rows = (() if row == ("",) else row for row in zip(*columns, strict=True))
        pieces.append(tab_separated(".").lines(rows))
    return "".join(pieces)


def _html_rows(fields: list[Field], items: Ints, decimal: str) -> Iterator[str]:
    for part in chunks(len(items), 200, report=True):
        columns = [exact_texts(field, items[part], decimal, _text_cell) for field in fields]
        for row in zip(*columns, strict=True):
            cells = (cell if cell[:1] == "<" else f"<td>{cell}</td>" for cell in row)
            yield f"<tr>{''.join(cells)}</tr>"


def _text_cell(text: str) -> str:
    return _TEXT_CELL.format(_markup(text))


def _markup(text: str) -> str:
    return escape(legible(text)).replace("\n", _LINE_BREAK)
