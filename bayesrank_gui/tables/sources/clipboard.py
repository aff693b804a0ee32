"""A table from the clipboard's plain text and HTML."""

import numpy as np

from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_bytes
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.delimited import read_delimited
from bayesrank_gui.tables.sources.markup import read_markup


def read_clipboard(text: str, html: str, *, split_commas: bool = True) -> tuple[Sheet, str]:
    """The cells, and a remark if hidden ones were left behind.

    Without `split_commas`, text with no tabs is one column: "4,5" pasted into a cell is one number.
    """
    check_bytes(max(len(text), len(html)))
    plain = read_delimited(
        text.replace("\0", ""), "\t" if "\t" in text or not split_commas else None
    )
    rich = read_markup(html) if html else None
    if rich is None:
        if not plain.width:
            raise TableError("The clipboard holds no text. Copy cells from a spreadsheet first.")
        return plain, ""
    if (rich.height, rich.width) == (plain.height, plain.width):
        return _without_hashes(rich, plain), ""
    return rich, _hidden_remark(rich.trimmed(), plain.trimmed()) if "LibreOffice" in html[
        :999
    ] else ""


def _without_hashes(rich: Sheet, plain: Sheet) -> Sheet:
    """Excel's HTML shows #### for a number in a narrow column, where its text has the number."""
    columns = []
    for shown, typed in zip(rich.columns, plain.columns, strict=True):
        hashes = np.fromiter((cell[:2] == "##" for cell in shown.cells), np.bool_)
        columns.append(np.where(hashes, typed.cells, shown.cells))
    return Sheet.from_columns(columns)


def _hidden_remark(rich: Sheet, plain: Sheet) -> str:
    """Calc leaves hidden cells out of its HTML and keeps them in its text."""
    missing = ((plain.height - rich.height, "row"), (plain.width - rich.width, "column"))
    parts = [f"{count:,} hidden {what}{'s' * (count > 1)}" for count, what in missing if count > 0]
    return (
        f"Not pasted: {' and '.join(parts)}. Unhide and copy again to include them."
        if parts
        else ""
    )
