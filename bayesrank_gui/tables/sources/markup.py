"""Tables in HTML, as spreadsheets and browsers put them on the clipboard."""

from dataclasses import dataclass, field

from bayesrank_gui.tables.limits import (
    MOST_COLUMNS,
    MOST_ROWS,
    check_bytes,
    check_cells,
    check_shape,
)
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.shown import BREAK, shown_text, stored_or_shown, under_merged
from bayesrank_gui.tables.sources.tags import attributes_of, tags

_HIDDEN = {"comment", "sup", "title"}


def read_markup(html: str) -> Sheet | None:
    """The largest table, with stored rather than displayed numbers where they are given."""
    page = _Page()
    for text, name, attributes in tags(html):
        page.add_text(text)
        if name.startswith("/"):
            page.end_tag(name[1:])
        else:
            page.start_tag(name, attributes)
    page.close()
    rows = max((table.rows for table in page.tables), key=lambda t: sum(map(len, t)), default=[])
    return Sheet.from_rows(rows) if any(rows) else None


@dataclass
class _Size:
    """Of all the tables together, since a merged cell makes much out of little."""

    cells: int = 0
    characters: int = 0

    def add(self, row: list[str]) -> None:
        self.cells += len(row)
        self.characters += sum(map(len, row))
        check_cells(self.cells)
        check_bytes(self.characters)


@dataclass
class _Table:
    size: _Size
    holds_table: bool = False
    rows: list[tuple[str, ...]] = field(default_factory=list)
    row: list[str] | None = None
    row_has_text: bool = False
    parts: list[str] | None = None
    attributes: dict[str, str] = field(default_factory=dict)
    merged_down: dict[int, tuple[int, str]] = field(default_factory=dict)
    """For a column under a merged cell, the last row that it covers and its text."""

    def start_cell(self, attributes: dict[str, str]) -> None:
        self.end_cell()
        if self.row is None:
            self.row = []
        self._fill_merged()
        self.parts, self.attributes = [], attributes

    def end_cell(self) -> None:
        if self.parts is None or self.row is None:
            return
        text = stored_or_shown(shown_text("".join(self.parts)), self.attributes)
        self.row_has_text |= bool(text)
        down = _span(self.attributes.get("rowspan"), MOST_ROWS)
        for offset in range(_span(self.attributes.get("colspan"), MOST_COLUMNS)):
            cell = "" if offset else text
            if down > 1:
                self.merged_down[len(self.row)] = (len(self.rows) + down - 1, under_merged(cell))
            self.row.append(cell)
        self.parts = None
        check_shape(len(self.rows), len(self.row))

    def end_row(self) -> None:
        self.end_cell()
        if self.row is not None:
            self._fill_merged()
            self.size.add(self.row)
            # A row with nothing of its own, such as the lower half of a tall header, stays empty.
            self.rows.append(tuple(self.row) if self.row_has_text else ("",) * len(self.row))
        self.row, self.row_has_text = None, False

    def _fill_merged(self) -> None:
        assert self.row is not None
        while (merged := self.merged_down.get(len(self.row))) and merged[0] >= len(self.rows):
            self.row.append(merged[1])


class _Page:
    def __init__(self) -> None:
        self.tables = [_Table(_Size())]  # A browser may copy rows without their table.
        self._open = self.tables[:]
        self._hidden: str | None = None

    def start_tag(self, tag: str, attributes: str) -> None:
        table = self._open[-1]
        if tag in ("td", "th"):
            self._hidden = None
            table.start_cell(attributes_of(attributes))
        elif tag == "tr":
            table.end_row()
            table.row = []
        elif tag == "table":
            table.holds_table = True
            self._open.append(_Table(table.size))
            self.tables.append(self._open[-1])
        elif tag in _HIDDEN and not attributes.endswith("/"):
            self._hidden = self._hidden or tag
        elif tag in ("br", "p", "div"):
            self.add_text(BREAK if tag == "br" else "\n")

    def end_tag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._open[-1].end_cell()
        elif tag in ("tr", "table"):
            self._open[-1].end_row()
            if tag == "table" and len(self._open) > 1:
                self._unwrap(self._open.pop())
        elif tag == self._hidden:
            self._hidden = None

    def add_text(self, text: str) -> None:
        parts = self._open[-1].parts
        if text and parts is not None and not self._hidden:
            parts.append(text)

    def close(self) -> None:
        for table in self._open:
            table.end_row()

    def _unwrap(self, inner: _Table) -> None:
        """Excel wraps a cell that lies under a picture in a table of its own."""
        if not inner.holds_table and list(map(len, inner.rows)) == [1]:
            self.add_text(inner.rows[0][0].replace("\n", BREAK))


def _span(text: str | None, most: int) -> int:
    return min(max(int(text[:9]), 1), most) if text and text.isdecimal() else 1
