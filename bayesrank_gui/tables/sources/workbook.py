"""Excel and OpenDocument workbooks, with stored rather than displayed values."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

import python_calamine as calamine

from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_shape
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.archive import LOCKED, check_archive

# An encrypted .xlsx has a stream of this name. An .xls has a FILEPASS record after its first BOF.
_ENCRYPTED = re.compile(
    "EncryptedPackage".encode("utf-16-le")
    + rb"|\x09\x08\x10\0\0\x06\x05\0.{12}(?:\x86\0\0\0)?\x2f\0",
    re.DOTALL,
)
_DAMAGED = "The workbook is damaged or incomplete, or is not a spreadsheet. Save it again."
_ZIP_ERRORS = (EOFError, NotImplementedError, OSError, ValueError, OverflowError)


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            if data.startswith(b"PK"):
                check_archive(data)
            elif _ENCRYPTED.search(data):
                raise TableError(LOCKED)
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = [
                s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
            ]
        sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
        self.names = tuple(sheet.name for sheet in sheets)
        self._loaded: dict[str, calamine.CalamineSheet] = {}

    def sheet(self, name: str, most_rows: int | None = None) -> Sheet:
        with _explained():
            if name not in self._loaded:
                self._loaded[name] = self._book.get_sheet_by_name(name, load_merged_cells=False)
            loaded = self._loaded[name]
            if not loaded.height:
                return Sheet.from_rows([])
            if most_rows is None:
                check_shape(loaded.height, loaded.width)
            every: Iterable[Iterable[object]] = loaded.iter_rows(preserve_errors=True)
            rows = islice(every, most_rows)
            return Sheet.from_rows((list(map(_text, row)) for row in rows), loaded.height).trimmed()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError as error:
        raise TableError(LOCKED) from error
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, *_ZIP_ERRORS) as error:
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
