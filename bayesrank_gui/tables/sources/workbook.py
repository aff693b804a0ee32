"""Excel and OpenDocument workbooks, with stored rather than displayed values."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

import python_calamine as calamine

from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.limits import TableError, check_bytes, check_shape
from bayesrank_gui.tables.sheet import Sheet

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,7})(\d{1,10})"[^>]*(?<!/)>')
_DAMAGED = "The workbook is damaged or incomplete, or is not a spreadsheet. Save it again."
_ZIP_ERRORS = (EOFError, NotImplementedError, OSError, ValueError, OverflowError)
_LOCKED = "The workbook is password-protected. Save a copy without the password."


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            if data.startswith(b"PK"):
                _check_archive(data)
            elif "EncryptedPackage".encode("utf-16-le") in data:
                raise TableError(_LOCKED)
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
                self._loaded[name] = self._book.get_sheet_by_name(name)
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
        raise TableError(_LOCKED) from error
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, *_ZIP_ERRORS) as error:
        raise TableError(_DAMAGED) from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported.
            raise TableError(_DAMAGED) from error
        raise


def _check_archive(data: bytes) -> None:
    """Refuse before unpacking. The reader would allocate every cell between the farthest two."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(entry.file_size for entry in archive.infolist()))
        for entry in archive.infolist():
            if entry.flag_bits & 1:
                raise TableError(_LOCKED)
            rows = columns = 0
            # Reading to the end also exposes an entry that is larger than it claims.
            with archive.open(entry) as stream:
                rest = b""
                while block := stream.read(100_000):
                    checkpoint()
                    if cells := _FILLED_CELL.findall(rest + block):
                        letters, numbers = zip(*cells, strict=True)
                        rows = max(rows, *map(int, set(numbers)))
                        columns = max(columns, *map(_column_number, set(letters)))
                        check_shape(rows, columns)
                    rest = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
