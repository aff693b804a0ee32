"""A table from a file's bytes. The content decides how it is read, never the file's name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_bytes
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import OtherSheet, Sheet
from bayesrank_gui.tables.sources.delimited import read_delimited
from bayesrank_gui.tables.sources.encodings import ENCODINGS, decoded
from bayesrank_gui.tables.sources.markup import read_markup
from bayesrank_gui.tables.sources.own_export import without_guards
from bayesrank_gui.tables.sources.workbook.extent import NO_RESULT

__all__ = ["ENCODINGS", "NO_RESULT", "FileTable", "read_file"]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TABLES = {
    "a picture": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL
    ),
    "a PDF document": re.compile(rb"%PDF-"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
}
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|!--|\?xml|html|table|meta)", re.IGNORECASE)
_XML_WORKBOOKS = {
    "an Excel 2003 XML file": re.compile(r"<(?:\w++:)?Workbook\s[^<]*?:office:spreadsheet"),
    "a flat OpenDocument file": re.compile(r"<office:document\s"),
}
_SAMPLE_ROWS, _XML_HEAD, _WORTH_KEEPING = 200, 4000, 0.02
SheetChances = Callable[[Sequence[Sheet]], list[float]]


@dataclass(frozen=True)
class FileTable:
    sheet: Sheet
    sheet_name: str = ""
    sheet_names: tuple[str, ...] = ()
    encoding: str = ""
    """The name of the one in use for a text file."""
    first_column: int | None = 0
    """Where a spreadsheet shows it. None for a web page."""
    other_sheets: tuple[OtherSheet, ...] = ()


def _any_filled(samples: Sequence[Sheet]) -> list[float]:
    return [float(bool(each.width)) for each in samples]


def read_file(
    data: bytes,
    sheet_name: str | None = None,
    *,
    encoding: str | None = None,
    chances: SheetChances = _any_filled,
) -> FileTable:
    """Unless a sheet is named, a workbook opens on the first of those with the best of `chances`.

    A text file's encoding is detected unless it is named. A workbook has no use for one.
    """
    check_bytes(len(data))
    if data.startswith(_WORKBOOKS):
        table = _from_workbook(data, sheet_name, chances)
    elif sheet_name:
        raise TableError("Only a workbook has sheets to choose from, and this file is not one.")
    else:
        table = _from_text(data, encoding)
    if not table.sheet.width:
        raise TableError(f"The {'sheet' if sheet_name else 'file'} is empty: it holds no ratings.")
    return table


def _from_text(data: bytes, encoding: str | None) -> FileTable:
    for what, signature in _NOT_TABLES.items():
        if signature.match(data):
            raise TableError(f"This is {what}, not a table. Open a CSV file or a workbook.")
    text, used = decoded(data, encoding)
    if "\0" in text:
        raise TableError("This is not a text table or a workbook. Save it as CSV or .xlsx.")
    _refuse_xml_workbook(text[:_XML_HEAD].lstrip())
    page = read_markup(text) if _WEB_PAGE.match(text) else None
    sheet = (page or without_guards(read_delimited(text))).trimmed()
    return FileTable(sheet, encoding=used, first_column=None if page else 0)


def _refuse_xml_workbook(head: str) -> None:
    for what, signature in _XML_WORKBOOKS.items():
        if head.startswith("<") and signature.search(head):
            raise TableError(
                f"This is {what}, which cannot be read. Open it in a spreadsheet, "
                "choose File > Save As, and save it as .xlsx."
            )


def _from_workbook(data: bytes, wanted: str | None, chances: SheetChances) -> FileTable:
    from bayesrank_gui.tables.sources.workbook.book import Workbook  # Late: it loads a library.

    book, others = Workbook(data), list[OtherSheet]()
    if wanted:
        matches = [name for name in book.names if name.casefold() == wanted.casefold()]
        if not matches:
            listing = ", ".join(map(quoted, book.names))
            raise TableError(f"There is no sheet {quoted(wanted)}. The sheets are {listing}.")
        name = matches[0]
    elif len(book.names) > 1:
        samples = [book.sample(name, _SAMPLE_ROWS) for name in book.names]
        every = map(OtherSheet, book.names, samples, chances(samples))
        (name, _, _), *others = sorted(every, key=lambda each: -each.chance)
    elif book.names:
        name = book.names[0]
    else:
        return FileTable(Sheet.from_rows([]))
    rivals = tuple(each for each in others if each.chance > _WORTH_KEEPING)
    return FileTable(book.sheet(name), name, book.names, "", book.first_column(name), rivals)
