"""Outlines the sheets of an .xlsx workbook."""

import posixpath
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from zipfile import ZipFile

from bayesrank_gui.tables.sources.tags import attributes_of
from bayesrank_gui.tables.sources.workbook.addresses import Addresser, column_index
from bayesrank_gui.tables.sources.workbook.archive import elements, inside, part, pieces
from bayesrank_gui.tables.sources.workbook.extent import (
    NO_RESULT,
    Extent,
    check_together,
    no_places,
    percent_styles,
)

_CELL = re.compile(rb'<c r="([A-Z]++)(\d++)"([^<>]*+)(?<!/)>')
_FORMULA = re.compile(
    _CELL.pattern + rb"\s*+<f\b[^<>]*+>(?:[^<]*+</f>)?+\s*+(?:(<v)[^<>]*+>([^<]*+))?"
)
_GIVES_TEXT = re.compile(rb"""t=["']str["']""")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]{0,99}+>\s*+<v>(\d{1,10})""")
_SHARED_START = re.compile(rb"<(?:\w++:)?si/?>")
_HIDDEN_ROW = re.compile(rb"""<row r="(\d++)"[^<>]*?\shidden=["'](?:1|true)""")
_MERGED = re.compile(rb"""mergeCell\s++ref=["']([A-Z]{1,7})(\d{1,10}):([A-Z]{1,7})(\d{1,10})""")


@dataclass(frozen=True)
class _Book:
    """What all the sheets share."""

    shared_sizes: list[int]
    percent_styles: set[str]
    asks_for_recalculation: bool


def extent_xlsx(archive: ZipFile) -> dict[str, Extent]:
    index = part(archive, "workbook.xml")
    book = _Book(
        list(map(len, _SHARED_START.split(part(archive, "sharedstrings.xml"))[1:])),
        _percent_styles(part(archive, "styles.xml")),
        any(each.get("fullcalconload") in ("1", "true") for each in elements(index, b"calcPr")),
    )
    by_path = {
        _path(entry.filename): _extent(pieces(archive, entry, b"</c>", b":c>"), book)
        for entry in archive.infolist()
        if not entry.filename.lower().endswith(("sharedstrings.xml", "calcchain.xml"))
    }
    check_together(by_path.values())
    return {name: by_path.get(path, Extent()) for name, path in _sheet_paths(archive, index)}


def _path(name: str) -> str:
    """Links and entries differ in case, in slashes, and in whether they name the folder."""
    return posixpath.normpath(name.lower().replace("\\", "/")).lstrip("/").removeprefix("xl/")


def _sheet_paths(archive: ZipFile, index: bytes) -> Iterator[tuple[str, str]]:
    links = elements(part(archive, "workbook.xml.rels"), b"Relationship")
    targets = {link.get("id"): link.get("target", "") for link in links}
    for sheet in elements(index, b"sheet"):
        link = next((value for key, value in sheet.items() if key.endswith(":id")), "")
        yield sheet.get("name", ""), _path(targets.get(link, ""))


def _percent_styles(styles: bytes) -> set[str]:
    formats = elements(inside(styles, b"numFmts"), b"numFmt")
    codes = {int(each.get("numfmtid") or 0): each.get("formatcode", "") for each in formats}
    used = (int(each.get("numfmtid") or 0) for each in elements(inside(styles, b"cellXfs"), b"xf"))
    return set(map(str, percent_styles(used, codes)))


def _extent(sheet: Iterator[bytes], book: _Book) -> Extent:
    extent, formulas, sizes = Extent(), _Formulas(book), book.shared_sizes
    for piece in map(Addresser(), sheet):
        if cells := _CELL.findall(piece):
            _note_cells(extent, cells, book)
        uses = map(int, _SHARED_USE.findall(piece))
        extent.text_size += sum(sizes[use] for use in uses if use < len(sizes))
        extent.check()
        extent.hidden += [range(int(row) - 1, int(row)) for row in _HIDDEN_ROW.findall(piece)]
        extent.merged += [
            (range(int(top) - 1, int(bottom)), range(column_index(left), column_index(right) + 1))
            for left, top, right, bottom in _MERGED.findall(piece)
        ]
        if b"<f" in piece:
            formulas.note(piece)
    for column, rows in formulas.without_result():
        extent.errors[NO_RESULT][column].extend(rows)
    return extent


def _note_cells(extent: Extent, cells: list[tuple[bytes, bytes, bytes]], book: _Book) -> None:
    letters, numbers, kinds = zip(*cells, strict=True)
    extent.rows = max(extent.rows, *map(int, set(numbers)))
    extent.columns = max(extent.columns, max(map(column_index, set(letters))) + 1)
    if book.percent_styles and (percent := {k for k in set(kinds) if _is_percent(k, book)}):
        for column, row, kind in cells:
            if kind in percent:
                extent.percent[column_index(column)].append(int(row) - 1)


def _is_percent(kind: bytes, book: _Book) -> bool:
    attributes = attributes_of(kind.decode(errors="replace"))
    return attributes.get("t", "n") == "n" and attributes.get("s", "0") in book.percent_styles


class _Formulas:
    """A program that cannot calculate stores no result, or stores 0 and asks for a recalculation.

    A 0 is believed where another formula in its column has some other result.
    """

    def __init__(self, book: _Book) -> None:
        self._doubts_zeros = book.asks_for_recalculation
        self._empty, self._zeros = no_places(), no_places()
        self._calculated: set[bytes] = set()

    def note(self, piece: bytes) -> None:
        for column, row, kind, has_value, value in _FORMULA.findall(piece):
            if value == b"0":
                if self._doubts_zeros:
                    self._zeros[column_index(column)].append(int(row) - 1)
            elif value or (has_value and _GIVES_TEXT.search(kind)):
                self._calculated.add(column)
            else:
                self._empty[column_index(column)].append(int(row) - 1)

    def without_result(self) -> Iterator[tuple[int, "array[int]"]]:
        calculated = set(map(column_index, self._calculated))
        yield from self._empty.items()
        yield from (each for each in self._zeros.items() if each[0] not in calculated)
