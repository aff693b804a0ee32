"""Tables in HTML, as spreadsheets and browsers put them on the clipboard."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.limits import MOST_COLUMNS, MOST_ROWS, check_shape
from bayesrank_gui.tables.sheet import Sheet

_HIDDEN = {"style", "script", "comment", "sup", "title"}
_SOURCE_LINE_BREAK = re.compile(r"[ \t]*[\r\n]\s*")
_SHOWN_NUMBER = re.compile(r"[-−+(]?(?:0|[1-9][\d\s.,'’]*|0?[.,]\d+)(?:E[-+]?\d+)?\s?%?\)?|#{2,}")
_DATE = re.compile(r"\d{1,2}\.\d{1,2}\.(?:\d{2}|\d{4})?")
_SHEETS_NUMBER = re.compile(r'"3":\s*([-+\d.eE]+)')
_STORED_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")
_BREAK = "\0"


def read_markup(html: str) -> Sheet | None:
    """The largest table, with stored rather than displayed numbers where they are given."""
    parser = _TableParser()
    for part in chunks(len(html), 8000, report=True):
        parser.feed(html[part])
    parser.close()
    rows = max((table.rows for table in parser.tables), key=lambda t: sum(map(len, t)), default=[])
    return Sheet.from_rows(rows) if any(rows) else None


@dataclass
class _Table:
    rows: list[tuple[str, ...]] = field(default_factory=list)
    row: list[str] | None = None
    parts: list[str] | None = None
    attributes: dict[str, str | None] = field(default_factory=dict)
    merged_down: dict[int, tuple[int, str]] = field(default_factory=dict)
    """For a column under a merged cell, the last row that it covers and its text."""

    def start_cell(self, attributes: dict[str, str | None]) -> None:
        self.end_cell()
        if self.row is None:
            self.row = []
        self._fill_merged()
        self.parts, self.attributes = [], attributes

    def end_cell(self) -> None:
        if self.parts is None or self.row is None:
            return
        text = _stored_or_shown(_shown("".join(self.parts)), self.attributes)
        down = _span(self.attributes.get("rowspan"), MOST_ROWS)
        for offset in range(_span(self.attributes.get("colspan"), MOST_COLUMNS)):
            cell = "" if offset else text
            if down > 1:
                # A merged name applies to each of its rows; a merged number must count only once.
                repeated = "" if _SHOWN_NUMBER.fullmatch(cell) else cell
                self.merged_down[len(self.row)] = (len(self.rows) + down - 1, repeated)
            self.row.append(cell)
        self.parts = None
        check_shape(len(self.rows), len(self.row))

    def end_row(self) -> None:
        self.end_cell()
        if self.row is not None:
            self._fill_merged()
            self.rows.append(tuple(self.row))
        self.row = None

    def _fill_merged(self) -> None:
        assert self.row is not None
        while (merged := self.merged_down.get(len(self.row))) and merged[0] >= len(self.rows):
            self.row.append(merged[1])


class _TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables = [_Table()]  # A browser may copy rows without their table.
        self._open = self.tables[:]
        self._hidden: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        table = self._open[-1]
        if tag in ("td", "th"):
            self._hidden = None
            table.start_cell(dict(attrs))
        elif tag == "tr":
            table.end_row()
            table.row = []
        elif tag == "table":
            self._open.append(_Table())
            self.tables.append(self._open[-1])
        elif tag in _HIDDEN:
            self._hidden = self._hidden or tag
        elif tag in ("br", "p", "div"):
            self.handle_data(_BREAK if tag == "br" else "\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._open[-1].end_cell()
        elif tag in ("tr", "table"):
            self._open[-1].end_row()
            if tag == "table" and len(self._open) > 1:
                self._open.pop()
        elif tag == self._hidden:
            self._hidden = None

    def handle_data(self, data: str) -> None:
        parts = self._open[-1].parts
        if parts is not None and not self._hidden:
            parts.append(data)

    def close(self) -> None:
        super().close()
        for table in self._open:
            table.end_row()


def _span(text: str | None, most: int) -> int:
    return min(max(int(text[:9]), 1), most) if text and text.isdecimal() else 1


def _shown(source: str) -> str:
    """Spaces that were typed are kept. Those around a line break in the source are layout."""
    lines = (
        " ".join(filter(None, _SOURCE_LINE_BREAK.split(line))) for line in source.split(_BREAK)
    )
    text = "\n".join(lines).strip("\n")
    return text if text.strip() else ""


def _stored_or_shown(shown: str, attributes: dict[str, str | None]) -> str:
    """Dates, errors and padded codes such as 042 have stored numbers too, which are no use."""
    stored = attributes.get("sdval") or attributes.get("x:num")
    if sheets := _SHEETS_NUMBER.search(attributes.get("data-sheets-value") or ""):
        stored = sheets[1]
    if (
        not stored
        or (stored == shown and "," not in shown)
        or not _SHOWN_NUMBER.fullmatch(shown)
        or _DATE.fullmatch(shown)
    ):
        return shown
    stored = stored.replace(",", ".")  # Calc writes its locale's decimal mark, and no thousands.
    if not _STORED_NUMBER.fullmatch(stored):
        return shown
    is_percent = "%" in shown or (shown[0] == "#" and "%" in (attributes.get("sdnum") or ""))
    return f"{float(stored) * 100:.13g}%" if is_percent else f"{float(stored):.15g}"
