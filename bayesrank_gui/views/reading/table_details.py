"""The controls for the header, the decimal mark, the encoding and names that carry down."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.reading.details import (
    with_carried_names,
    with_detail,
)
from bayesrank_gui.project.reading.interpret import set_header
from bayesrank_gui.tables.cells.numbers import DecimalMark
from bayesrank_gui.tables.sources.encodings import ENCODINGS
from bayesrank_gui.views.widgets.parts import (
    NumberField,
    fitted_box,
    labelled,
    row,
)

_MARKS: dict[str, DecimalMark | None] = {"Automatic": None, "Point (4.5)": ".", "Comma (4,5)": ","}
_HEADERS = ("None", "One row", "Two rows", "Three rows")


class TableDetails(QWidget):
    encoding_wanted = Signal(str)

    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__()
        self._document, self._change = document, rereader.change
        self.header_box = fitted_box("Header", list(_HEADERS))
        self.header_row = NumberField("Header row", 1, 1e7, 0)
        self.header_row.setFixedWidth(52)
        self.decimal_box = fitted_box("Decimal mark", list(_MARKS))
        self.encoding_box = fitted_box("Encoding", list(ENCODINGS))
        self.carry_down = QCheckBox("Names carry down")
        self.carry_down.setToolTip("A row with no name belongs to the name above it.")
        self.header_box.activated.connect(self._change_header)
        self.header_row.valueChanged.connect(self._change_header)
        self.decimal_box.activated.connect(self._change_decimal)
        self.encoding_box.activated.connect(self._change_encoding)
        self.carry_down.clicked.connect(self._change_carrying)
        self._header_end = labelled("ending in row", self.header_row)
        self._encoding = labelled("Encoding", self.encoding_box)
        self._encoding.setToolTip("Try another if letters look wrong. The file is read again.")
        header = labelled("Header", self.header_box, self._header_end)
        decimal = labelled("Decimal mark", self.decimal_box)
        self.setLayout(row(header, decimal, self._encoding, self.carry_down, None, spacing=18))

    def refresh(self) -> None:
        document, layout = self._document, self._document.project.layout
        self.header_box.setCurrentIndex(min(layout.header_rows, len(_HEADERS) - 1))
        self.header_row.show_value(max(layout.body_start, 1))
        self._header_end.setVisible(bool(layout.header_rows))
        self.decimal_box.setCurrentIndex(list(_MARKS.values()).index(layout.decimal))
        names, encoding = list(ENCODINGS.values()), document.files.encoding
        source = document.project.source
        self._encoding.setVisible(bool(encoding and source.name and not source.is_update))
        self.encoding_box.setCurrentIndex(names.index(encoding) if encoding in names else -1)
        self.carry_down.setChecked(layout.names_carry_down)
        self.carry_down.setVisible(document.quirks.has_nameless_rows)

    def _change_header(self) -> None:
        layout, rows = self._document.project.layout, self.header_box.currentIndex()
        top = layout.body_start - layout.header_rows
        last = max(int(self.header_row.value()), rows) if rows else top
        if (last, rows) != (layout.body_start, layout.header_rows):
            self._change("Change header row", partial(set_header, last_row=last, rows=rows))

    def _change_decimal(self) -> None:
        mark = _MARKS[self.decimal_box.currentText()]
        self._change("Change decimal mark", partial(with_detail, decimal=mark))

    def _change_encoding(self) -> None:
        self.encoding_wanted.emit(ENCODINGS[self.encoding_box.currentText()])

    def _change_carrying(self, carries: bool) -> None:
        self._change("Change what a name covers", partial(with_carried_names, carries=carries))
