"""Addresses such as B7 in the XML of an .xlsx sheet."""

import re
from functools import lru_cache

from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.sources.workbook.archive import TAG_BODY

_UNUSUAL = re.compile(
    rb'<(?:c(?! r="[A-Z]{1,7}\d{1,10}")[\s/>]|row(?! r="\d{1,10}")[\s/>]|\w++:(?:c|row)[\s/>])'
)
_PREFIX = re.compile(rb"(</?)\w++:")
_ROW_OR_CELL = re.compile(rb"<(row|c)(?=[\s/>])(%s)>" % TAG_BODY)
_ADDRESS = re.compile(rb"""\sr\s*+=\s*+["']([A-Za-z]{0,7})(\d{1,10})["']""")
_LAST_ROW = re.compile(rb'.*<row r="(\d+)"', re.DOTALL)


@lru_cache(maxsize=4096)
def column_index(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


@lru_cache(maxsize=4096)
def _letters(index: int) -> bytes:
    return column_letter(index).encode()


class Addresser:
    """Puts a sheet's pieces into Excel's own form: no prefixes, and each tag's address first.

    Other programs may leave out an address that follows from the one before it.
    """

    def __init__(self) -> None:
        self._row, self._column = 0, -1
        self._is_usual = True

    def __call__(self, piece: bytes) -> bytes:
        self._is_usual = self._is_usual and not _UNUSUAL.search(piece)
        if not self._is_usual:
            return _ROW_OR_CELL.sub(self._addressed, _PREFIX.sub(rb"\1", piece))
        if last := _LAST_ROW.match(piece):
            self._row = int(last[1])
        if (at := piece.rfind(b'<c r="')) >= 0 and (cell := _ADDRESS.match(piece, at + 2)):
            self._column = column_index(cell[1])
        return piece

    def _addressed(self, tag: re.Match[bytes]) -> bytes:
        given, others = _ADDRESS.search(tag[2]), _ADDRESS.sub(b"", tag[2])
        if tag[1] == b"row":
            self._row, self._column = int(given[2]) if given else self._row + 1, -1
            return b'<row r="%d"%s>' % (self._row, others)
        self._column = column_index(given[1].upper()) if given and given[1] else self._column + 1
        row = int(given[2]) if given else self._row
        return b'<c r="%s%d"%s>' % (_letters(self._column), row, others)
