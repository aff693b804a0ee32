"""A table from the clipboard's plain text and HTML."""

import re
from collections.abc import Callable

import numpy as np

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_bytes
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.delimited import read_delimited
from bayesrank_gui.tables.sources.markup import read_markup
from bayesrank_gui.tables.sources.own_export import without_guards
from bayesrank_gui.tables.sources.shown import shows_number

_HEAD = 2000  # Enough of the HTML to name the program that wrote it.
_EXCEL = re.compile(r"""content=["']?(?:Excel\.Sheet|Microsoft Excel)""")


def read_clipboard(text: str, html: str, *, split_commas: bool = True) -> tuple[Sheet, str]:
    """The cells, and a remark if hidden ones were left behind.

    Without `split_commas`, text with no tabs is one column: "4,5" pasted into a cell is one number.
    """
    check_bytes(max(len(text), len(html)))
    rich = read_markup(html) if html else None
    has_columns = "\t" in text or rich is not None or not split_commas
    plain = read_delimited(text.replace("\0", ""), "\t" if has_columns else None)
    if rich is None:
        if not plain.width:
            raise TableError("The clipboard holds no text. Copy cells from a spreadsheet first.")
        return without_guards(plain), ""
    if _EXCEL.search(html, 0, _HEAD) and "x:num" not in html and plain.width:
        return _from_excel(rich.trimmed(), plain), ""
    if _shape(rich) == _shape(plain):
        return _combined(rich, plain, lambda shown: shown[:2] == "##"), ""
    if "LibreOffice" in html[:_HEAD]:
        return rich, _hidden_remark(rich.trimmed(), plain.trimmed())
    return rich, ""


def _from_excel(rich: Sheet, plain: Sheet) -> Sheet:
    """Excel's HTML rounds a number to the width of its column, or shows ####. Its text does not.

    The HTML still knows more about names: which are merged, and which quotes are their own.
    """
    if _shape(rich) != _shape(plain.trimmed()):
        return plain
    return _combined(rich, plain, lambda shown: not shown or shows_number(shown))


def _combined(rich: Sheet, plain: Sheet, prefers_text: Callable[[str], bool]) -> Sheet:
    """`plain` may go on with empty cells past the end of `rich`."""
    columns = [column.cells.copy() for column in plain.columns]
    for shown, cells in zip(rich.columns, columns, strict=False):
        for part in chunks(rich.height, 5000):
            typed = np.fromiter(map(prefers_text, shown.cells[part]), np.bool_)
            cells[part] = np.where(typed, cells[part], shown.cells[part])
    return Sheet.from_columns(columns)


def _shape(sheet: Sheet) -> tuple[int, int]:
    return sheet.height, sheet.width


def _hidden_remark(rich: Sheet, plain: Sheet) -> str:
    """Calc leaves hidden cells out of its HTML and keeps them in its text."""
    missing = ((plain.height - rich.height, "row"), (plain.width - rich.width, "column"))
    parts = [
        f"{count:,} hidden {what}s" if count > 1 else f"1 hidden {what}"
        for count, what in missing
        if count > 0
    ]
    return (
        f"Not pasted: {' and '.join(parts)}. Unhide and copy again to include them."
        if parts
        else ""
    )
