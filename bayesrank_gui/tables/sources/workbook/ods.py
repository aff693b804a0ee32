"""Outlines the sheets of an .ods workbook."""

import re
from zipfile import ZipFile

from bayesrank_gui.tables.limits import check_workbook
from bayesrank_gui.tables.sources.tags import attributes_of
from bayesrank_gui.tables.sources.workbook.archive import pieces
from bayesrank_gui.tables.sources.workbook.extent import (
    NO_RESULT,
    Extent,
    Places,
    check_together,
)

# A tag and the text after it. A formula may hold a bare ">", so only "<" is trusted to end one.
_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<]*+)")
_REPEATS = re.compile(rb"""s-repeated=["'](\d{1,12})""")
_SPANS = re.compile(rb"""number-(rows|columns)-spanned=["'](\d{1,12})""")
_SPACES = re.compile(rb"""text:c=["'](\d{1,12})""")
_HIDDEN = re.compile(rb"""table:visibility=["'](?:collapse|filter)""")
_TYPE = re.compile(rb"""-type=["'](percentage|error)""")
_SHOWN = re.compile(rb"<text:p\b[^<>]*+>([^<]{0,20})")
_CELL_ENDS = (b"</table:table-cell>", b"</table:table-row>")


def extent_ods(archive: ZipFile) -> dict[str, Extent]:
    walk = _Walk()
    for piece in pieces(archive, archive.getinfo("content.xml"), *_CELL_ENDS):
        walk.read(piece)
    check_together([extent for _, extent in walk.sheets])
    return dict(walk.sheets)


class _Walk:
    """Rows and cells carry repeat counts. Only those up to the last filled one count."""

    def __init__(self) -> None:
        self.sheets: list[tuple[str, Extent]] = []
        self._extent = Extent()
        self._rows = range(0)
        self._column = self._copies = self._earlier_cells = 0

    def read(self, piece: bytes) -> None:
        before, *parts = _PART.split(piece)
        self._count_text(before)
        for name, tag, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            self._copies = 0
            repeats = int(found[1]) if (found := _REPEATS.search(tag)) else 1
            if name == b"table":
                self._start_sheet(tag)
            elif name == b"table-row":
                self._rows, self._column = range(self._rows.stop, self._rows.stop + repeats), 0
                if _HIDDEN.search(tag):
                    self._extent.hidden.append(self._rows)
            else:
                self._column += repeats
                if b"value" in tag or b":formula" in tag:
                    self._filled_cell(tag, content, repeats)
        self._extent.check()

    def _start_sheet(self, tag: bytes) -> None:
        self._extent.check()
        self._earlier_cells += self._extent.rows * self._extent.columns
        self._extent, self._rows = Extent(), range(0)
        name = attributes_of(tag.decode(errors="replace")).get("table:name", "")
        self.sheets.append((name, self._extent))

    def _filled_cell(self, tag: bytes, content: bytes, repeats: int) -> None:
        extent, self._copies = self._extent, repeats * len(self._rows)
        extent.rows = self._rows.stop
        if self._column > extent.columns:
            extent.columns = self._column
        if self._copies > 1 or b"text:c" in content:
            self._count_text(content if b"string-value" not in tag else tag)
        if b"-spanned" in tag:
            spans = {side: int(count) for side, count in _SPANS.findall(tag)}
            top, left = self._rows.start, self._column - repeats
            down, across = spans.get(b"rows", 1), spans.get(b"columns", 1)
            extent.merged.append((range(top, top + down), range(left, left + across)))
        if (places := self._places_for(tag, content)) is not None:
            if self._copies > 1:  # One tag may stand for more cells than there is room to list.
                extent.check()
                check_workbook(self._earlier_cells + extent.rows * extent.columns)
            for column in range(self._column - repeats, self._column):
                places[column].extend(self._rows)

    def _places_for(self, tag: bytes, content: bytes) -> Places | None:
        kind = _TYPE.search(tag)
        if kind and kind[1] == b"percentage":
            return self._extent.percent
        if kind and (shown := _SHOWN.search(content)):
            return self._extent.errors[shown[1].decode(errors="replace")]
        # Calc gives no type to a formula whose result is "", but does give it a paragraph.
        if b"value-type" not in tag and b":formula" in tag and not _SHOWN.search(content):
            return self._extent.errors[NO_RESULT]
        return None

    def _count_text(self, xml: bytes) -> None:
        self._extent.text_size += self._copies * (len(xml) + sum(map(int, _SPACES.findall(xml))))
