"""A workbook's sheets, with stored rather than displayed values."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

import python_calamine as calamine

from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import HEADER_ALLOWANCE, MOST_ROWS, check_shape
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.workbook.archive import LOCKED, check_archive, part
from bayesrank_gui.tables.sources.workbook.as_seen import as_seen
from bayesrank_gui.tables.sources.workbook.dimensions import without_odd_dimensions
from bayesrank_gui.tables.sources.workbook.extent import NO_RESULT, Extent, check_together
from bayesrank_gui.tables.sources.workbook.ods import extent_ods
from bayesrank_gui.tables.sources.workbook.xls import extent_xls
from bayesrank_gui.tables.sources.workbook.xlsx import extent_xlsx

# An encrypted .xlsx has a stream of this name. An .xls has a FILEPASS record after its first BOF.
_ENCRYPTED = re.compile(
    "EncryptedPackage".encode("utf-16-le")
    + rb"|\x09\x08\x10\0\0\x06\x05\0.{12}(?:\x86\0\0\0)?\x2f\0",
    re.DOTALL,
)
_DAMAGED = "The workbook is damaged or incomplete, or is not a spreadsheet. Save it again."
_BAD_BYTES = (EOFError, NotImplementedError, OSError, ValueError, OverflowError, struct.error)


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            self._book, self._extents = _open_zipped(data) if data[:2] == b"PK" else _open_xls(data)
            sheets = [
                s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
            ]
        sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
        self.names = tuple(sheet.name for sheet in sheets)
        self._loaded: dict[str, calamine.CalamineSheet] = {}

    def sheet(self, name: str) -> Sheet:
        sheet = self.sample(name, MOST_ROWS + HEADER_ALLOWANCE)
        if NO_RESULT in self._extents.get(name, Extent()).errors:
            _check_calculated(sheet, name)
        return sheet

    def first_column(self, name: str) -> int:
        """Of a sheet that has been read. The empty columns before it are left off."""
        errors = self._extents.get(name, Extent()).errors.values()
        start = self._loaded[name].start or (0, 0)
        return min([start[1], *(index for places in errors for index in places)])

    def sample(self, name: str, most_rows: int) -> Sheet:
        with _explained():
            if name not in self._loaded:
                self._loaded[name] = self._book.get_sheet_by_name(name, load_merged_cells=False)
            loaded = self._loaded[name]
            check_shape(loaded.height, loaded.width)
            # The rows start at the top of the sheet, and the columns at the first filled one.
            every: Iterable[Iterable[object]] = (
                loaded.iter_rows(preserve_errors=True) if loaded.height else ()
            )
            rows = (list(map(_text, row)) for row in islice(every, most_rows))
            values = Sheet.from_rows(rows, loaded.height)
            _, first_column = loaded.start or (0, 0)
            return as_seen(values, first_column, self._extents.get(name, Extent()), most_rows)


_Opened = tuple[calamine.CalamineWorkbook, dict[str, Extent]]


def _open_zipped(data: bytes) -> _Opened:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive)
        is_ods = "content.xml" in archive.namelist() and not part(archive, "workbook.xml")
        extents = extent_ods(archive) if is_ods else extent_xlsx(archive)
        check_together(extents.values())
        data = data if is_ods else without_odd_dimensions(archive) or data
    return calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)), extents


def _open_xls(data: bytes) -> _Opened:
    if _ENCRYPTED.search(data):
        raise TableError(LOCKED)
    extents = extent_xls(data)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book, dict(zip(book.sheet_names, extents, strict=False))


def _check_calculated(sheet: Sheet, name: str) -> None:
    missing = sum(int((column.cells == NO_RESULT).sum()) for column in sheet.columns)
    if 2 * missing > sum(int(column.filled.sum()) for column in sheet.columns):
        raise TableError(
            f"Most cells of the sheet {quoted(name)} are formulas whose results were never saved. "
            "Open the workbook in a spreadsheet, recalculate it (Ctrl+Shift+F9 in LibreOffice), "
            "and save it."
        )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError as error:
        raise TableError(LOCKED) from error
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, *_BAD_BYTES) as error:
        raise TableError(_DAMAGED) from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported.
            raise TableError(_DAMAGED) from error
        raise


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
