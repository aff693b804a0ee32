"""Measures a zipped workbook before it is opened.

The workbook reader allocates every cell between the farthest two, and a copy of each repeated
text, so a file of a few kilobytes can ask for more memory than the machine has.
"""

import io
import re
import zipfile
from collections.abc import Iterator

from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_bytes, check_shape

LOCKED = "The workbook is password-protected. Save a copy without the password."
_BLOCK = 100_000
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,7})(\d{1,10})["'][^>]*(?<!/)>""")
_XLSX_SHARED_USE = re.compile(rb"""\bt=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,10})""")
_XLSX_SHARED_START = re.compile(rb"<(?:\w+:)?si/?>")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


def check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        check_bytes(sum(entry.file_size for entry in entries))
        if any(entry.flag_bits & 1 for entry in entries):
            raise TableError(LOCKED)
        shared_sizes: list[int] = []
        for entry in sorted(
            entries, key=lambda entry: "sharedstrings" not in entry.filename.lower()
        ):
            name = entry.filename.lower()
            if name.endswith("workbook.bin"):
                raise TableError("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx.")
            if name.endswith("manifest.xml") and b":encryption-data" in archive.read(entry):
                raise TableError(LOCKED)
            if name.endswith("sharedstrings.xml"):
                shared_sizes = list(map(len, _XLSX_SHARED_START.split(archive.read(entry))[1:]))
            elif name == "content.xml":
                _check_ods(_pieces(archive, entry, b"<table:table-"))
            else:
                _check_xlsx(_pieces(archive, entry, b"<c "), shared_sizes)


def _pieces(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, boundary: bytes) -> Iterator[bytes]:
    """Cut between cells. Reading to the end exposes an entry that lies about its size."""
    with archive.open(entry) as stream:
        rest = b""
        while block := stream.read(_BLOCK):
            checkpoint()
            text = rest + block
            cut = next((at for mark in (boundary, b"<") if (at := text.rfind(mark)) > 0), len(text))
            yield text[:cut]
            rest = text[cut:]
        yield rest


def _check_xlsx(pieces: Iterator[bytes], shared_sizes: list[int]) -> None:
    rows = columns = size = 0
    for piece in pieces:
        if cells := _XLSX_CELL.findall(piece):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        uses = map(int, _XLSX_SHARED_USE.findall(piece))
        size += sum(shared_sizes[use] for use in uses if use < len(shared_sizes))
        check_shape(rows, columns)
        check_bytes(size)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_ods(pieces: Iterator[bytes]) -> None:
    """Rows and cells carry repeat counts. Only those up to the last filled one count."""
    row = column = rows = columns = size = 0
    row_repeats, copies = 1, 0
    for piece in pieces:
        start = 0
        for part in _ODS_PART.finditer(piece):
            size += copies * (part.start() - start)
            start, copies = part.end(), 0
            repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[2])) else 1
            if part[1] == b"table":
                row = rows = columns = 0
            elif part[1] == b"table-row":
                row, row_repeats, column = row + repeats, repeats, 0
            else:
                column += repeats
                if b"value" in part[2]:
                    rows, columns, copies = row, max(columns, column), repeats * row_repeats
                    check_shape(rows, columns)
        size += copies * (len(piece) - start)
        check_bytes(size)
