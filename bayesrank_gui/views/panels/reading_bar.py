"""Corrects how the table is read: its sheet, header row, decimal mark, scale and direction."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.project.interpret import set_header
from bayesrank_gui.tables.cells.numbers import DecimalMark
from bayesrank_gui.views.widgets.parts import (
    NumberField,
    button,
    choice_box,
    holder,
    row,
    text_label,
)

_MARKS: dict[str, DecimalMark | None] = {"Automatic": None, "Point (4.5)": ".", "Comma (4,5)": ","}
_HEADERS = ("None", "One row", "Two rows", "Three rows")


def _labelled(text: str, *widgets: QWidget) -> QWidget:
    return holder(row(text_label(text, muted=True, wraps=False), *widgets, spacing=6))


class ReadingBar(QFrame):
    order_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("card")
        self._document = document
        self.header_box, self.decimal_box = choice_box("Header"), choice_box("Decimal mark")
        self.direction_box = choice_box("Which is better")
        self.header_box.addItems(_HEADERS)
        self.header_box.setMinimumContentsLength(9)
        self.decimal_box.addItems(list(_MARKS))
        self.decimal_box.setMinimumContentsLength(10)
        self.direction_box.addItems(["Higher", "Lower"])
        self.header_row = NumberField("Header row", 1, 1e7, 0)
        self.low = NumberField("Lowest rating", -1e6, 1e6, 2)
        self.high = NumberField("Highest rating", -1e6, 1e6, 2)
        for field in (self.header_row, self.low, self.high):
            field.setFixedWidth(52)
        self._scale = _labelled(
            "Scale", self.low, text_label("to", muted=True, wraps=False), self.high
        )
        self._order = button("Order of answers…", self.order_wanted.emit)
        self._header_end = _labelled("ending in row", self.header_row)
        header = _labelled("Header", self.header_box, self._header_end)
        decimal = _labelled("Decimal mark", self.decimal_box)
        direction = _labelled("Better is", self.direction_box)
        parts = (
            header,
            decimal,
            self._scale,
            direction,
            self._order,
            None,
            button("Done", self.hide, "link"),
        )
        self.setLayout(row(*parts, spacing=16, margins=(12, 6, 12, 6)))
        self.header_box.activated.connect(self._change_header)
        self.header_row.valueChanged.connect(self._change_header)
        self.decimal_box.activated.connect(self._change_decimal)
        self.low.valueChanged.connect(self._change_scale)
        self.high.valueChanged.connect(self._change_scale)
        self.direction_box.activated.connect(self._change_direction)
        document.analysed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        project, reading = self._document.project, self._document.analysis.reading
        layout, ratings = project.layout, reading.ratings
        self.header_box.setCurrentIndex(min(layout.header_rows, len(_HEADERS) - 1))
        self.header_row.show_value(max(layout.body_start, 1))
        self._header_end.setVisible(bool(layout.header_rows))
        self.decimal_box.setCurrentIndex(list(_MARKS.values()).index(layout.decimal))
        self.direction_box.setCurrentIndex(project.settings.lower_is_better)
        self._order.setVisible(bool(reading.answers))
        self._scale.setVisible(bool(ratings and not ratings.scale.yes_no and not reading.answers))
        if ratings:
            self.low.show_value(ratings.scale.low)
            self.high.show_value(ratings.scale.high)

    def _change_header(self) -> None:
        project, rows = self._document.project, self.header_box.currentIndex()
        last = (
            max(int(self.header_row.value()), rows)
            if rows
            else project.layout.body_start - project.layout.header_rows
        )
        if (last, rows) != (project.layout.body_start, project.layout.header_rows):
            self._document.apply("Change header row", set_header(project, last, rows))

    def _change_decimal(self) -> None:
        self._document.change_layout(
            "Change decimal mark", decimal=_MARKS[self.decimal_box.currentText()]
        )

    def _change_scale(self) -> None:
        if self.low.value() < self.high.value():
            self._document.change_layout(
                "Change scale", scale=(self.low.value(), self.high.value())
            )
        else:
            self._document.refused.emit("A scale must run from a lower number to a higher one.")
            self._refresh()

    def _change_direction(self, index: int) -> None:
        settings = self._document.project.settings.changed(lower_is_better=bool(index))
        self._document.change_settings("Change direction", settings)
