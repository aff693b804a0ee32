"""What goes on the clipboard: tab-separated text, and HTML that keeps names as text."""

from collections.abc import Iterable
from html import escape

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.as_shown import shown_rows, shown_text, table_columns
from bayesrank_gui.report.delimited import tab_separated
from bayesrank_gui.tables.display import legible
from bayesrank_gui.tables.guards import guarded_as_text, without_formula
from bayesrank_gui.tables.sheet import Sheet

# The first attribute tells Calc that a cell is text, and the second tells Excel.
_AS_TEXT = 'sdnum="1033;0;@" style="mso-number-format:\'\\@\'"'
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'


def ranking_for_clipboard(listing: Listing, items: Ints, decimal: str) -> tuple[str, str]:
    """The text and the HTML. Any filter is said under the table."""
    columns, said = table_columns(listing), legible(listing.filter_text).replace("\t", " ")
    text = "".join(shown_text(columns, items, tab_separated(decimal)))
    html = html_table(columns, items, decimal) + (said and f"<p>{escape(said)}</p>")
    return text + (said and f"\n{said}\n"), html_page(html)


def cells_for_clipboard(block: Sheet, name_column: int | None) -> str:
    """Cells of the data table as text. Numbers stay numbers, except among the names."""
    guards = [
        guarded_as_text if index == name_column else without_formula for index in range(block.width)
    ]
    pieces = []
    for part in chunks(block.height):
        columns = [
            map(guard, c.cells[part]) for guard, c in zip(guards, block.columns, strict=True)
        ]
        # A lone empty cell is an empty line, which `csv` would write as a pair of quotes.
        rows = (() if row == ("",) else row for row in zip(*columns, strict=True))
        pieces.append(tab_separated(".").lines(rows))
    return "".join(pieces)


def html_page(body: str) -> str:
    return f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>'


def html_table(columns: list[ResultColumn], items: Ints, decimal: str) -> str:
    def row(cells: Iterable[str]) -> str:
        tagged = (each if each.startswith("<td") else f"<td>{escape(each)}</td>" for each in cells)
        return f"<tr>{''.join(tagged)}</tr>"

    header = "".join(_text_cell(column.label, "th") for column in columns)
    rows = (row(each) for part in shown_rows(columns, items, decimal, _text_cell) for each in part)
    return "<table>" + "\n".join([f"<tr>{header}</tr>", *rows]) + "</table>"


def _text_cell(text: str, tag: str = "td") -> str:
    return f"<{tag} {_AS_TEXT}>{escape(legible(text)).replace(chr(10), _LINE_BREAK)}</{tag}>"
