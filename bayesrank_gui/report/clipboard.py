"""What goes on the clipboard: tab-separated text, and HTML that keeps names as text."""

from collections.abc import Iterator
from html import escape
from math import isnan

from bayesrank_gui.analysis.columns import FIELDS
from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.delimited import delimited_text, tab_separated
from bayesrank_gui.report.text_cells import as_typed, without_formula
from bayesrank_gui.tables.sheet import Sheet

# The first attribute tells Calc that a cell is text, and the second tells Excel.
_TEXT_CELL = '<td sdnum="1033;0;@" style="mso-number-format:\'\\@\'">{}</td>'
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'


def ranking_for_clipboard(results: Results, items: Ints, decimal: str) -> tuple[str, str]:
    """The text and the HTML."""
    text = "".join(delimited_text(results, items, tab_separated(decimal)))
    header = "<tr>" + "".join(f"<th>{key}</th>" for key in FIELDS) + "</tr>"
    rows = "\n".join([header, *_html_rows(results, items, decimal)])
    return (
        text,
        f'<html><head><meta charset="utf-8"></head><body><table>{rows}</table></body></html>',
    )


def cells_for_clipboard(block: Sheet, name_column: int | None) -> str:
    """Cells of the data table as text. Numbers stay numbers, except among the names."""
    quote = tab_separated(".").quote
    lines = []
    for part in chunks(block.height):
        columns = [
            map(
                quote,
                map(as_typed if index == name_column else without_formula, column.cells[part]),
            )
            for index, column in enumerate(block.columns)
        ]
        lines += ["\t".join(row) + "\n" for row in zip(*columns, strict=True)]
    return "".join(lines)


def _html_rows(results: Results, items: Ints, decimal: str) -> Iterator[str]:
    def number_cell(value: float) -> str:
        return "<td></td>" if isnan(value) else f"<td>{value:.10g}</td>".replace(".", decimal)

    for part in chunks(len(items), 200, report=True):
        names = [escape(name).replace("\n", _LINE_BREAK) for name in results.names[items[part]]]
        columns = [
            map(_TEXT_CELL.format, names)
            if kind == "name"
            else map(number_cell, results.values(key, items[part]).tolist())
            for key, kind in FIELDS.items()
        ]
        yield from (f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True))
