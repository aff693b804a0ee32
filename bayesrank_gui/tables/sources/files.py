"""A table from a file's bytes. The content decides how it is read, never the file's name."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import chardetng_py
import webencodings

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_bytes
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.delimited import read_delimited
from bayesrank_gui.tables.sources.markup import read_markup
from bayesrank_gui.tables.sources.workbook import Workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TABLES = {
    "a picture": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL
    ),
    "a PDF document": re.compile(rb"%PDF-"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
}
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html|table|meta)", re.IGNORECASE)
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class FileTable:
    sheet: Sheet
    sheet_name: str = ""
    sheet_names: tuple[str, ...] = ()


def read_file(
    data: bytes, sheet_name: str | None = None, *, appeal: Callable[[Sheet], float] = lambda _: 0
) -> FileTable:
    """Unless a sheet is named, a workbook opens on the first of those with the most `appeal`."""
    check_bytes(len(data))
    if data.startswith(_WORKBOOKS):
        table = _from_workbook(Workbook(data), sheet_name, appeal)
    elif sheet_name:
        raise TableError("Only a workbook has sheets to choose from, and this file is not one.")
    else:
        table = FileTable(_from_text(data).trimmed())
    if not table.sheet.width:
        raise TableError(f"The {'sheet' if sheet_name else 'file'} is empty: it holds no ratings.")
    return table


def _from_text(data: bytes) -> Sheet:
    for what, signature in _NOT_TABLES.items():
        if signature.match(data):
            raise TableError(f"This is {what}, not a table. Open a CSV file or a workbook.")
    detector = chardetng_py.EncodingDetector()
    for part in chunks(len(data), 4000, report=True):  # In one piece it would freeze the window.
        detector.feed(data[part], last=part.stop == len(data))
    text, _ = webencodings.decode(data, detector.guess(tld=None, allow_utf8=True))
    if "\0" in text:
        raise TableError("This is not a text table or a workbook. Save it as CSV or .xlsx.")
    return (read_markup(text) if _WEB_PAGE.match(text) else None) or read_delimited(text)


def _from_workbook(
    book: Workbook, wanted: str | None, appeal: Callable[[Sheet], float]
) -> FileTable:
    if wanted:
        matches = [name for name in book.names if name.casefold() == wanted.casefold()]
        if not matches:
            listing = ", ".join(map(quoted, book.names))
            raise TableError(f"There is no sheet {quoted(wanted)}. The sheets are {listing}.")
        name = matches[0]
    elif len(book.names) > 1:
        samples = ((name, book.sheet(name, _SAMPLE_ROWS)) for name in book.names)
        name, _ = max(samples, key=lambda each: (appeal(each[1]), bool(each[1].width)))
    elif book.names:
        name = book.names[0]
    else:
        return FileTable(Sheet.from_rows([]))
    return FileTable(book.sheet(name), name, book.names)
