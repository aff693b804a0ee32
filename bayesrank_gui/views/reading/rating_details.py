"""The controls for the scale, the order of answers, and how ratings and counts are written."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.reading.details import (
    codes_in,
    codes_text,
    with_detail,
    with_no_answers,
)
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.layout import FARTHEST_END, Whole
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.roles import Shape, what_is_missing
from bayesrank_gui.views.widgets.parts import (
    NumberField,
    button,
    fitted_box,
    labelled,
    leave_undo_to_document,
    row,
    text_label,
)

_WHOLES: dict[str, Whole] = {"a half (50%)": 1, "0.5%": 100}
_WHOLES |= {f"0.5 in {whole:,}": whole for whole in get_args(Whole) if whole > 100}


class RatingDetails(QWidget):
    order_wanted = Signal()

    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__()
        self._document, self._change = document, rereader.change
        self.low = NumberField("Lowest rating", -FARTHEST_END, FARTHEST_END, 2)
        self.high = NumberField("Highest rating", -FARTHEST_END, FARTHEST_END, 2)
        for field in (self.low, self.high):
            field.setFixedWidth(52)
            field.valueChanged.connect(self._change_scale)
        self.order = button("Order of answers…", self.order_wanted.emit)
        self.whole_box = fitted_box("What 0.5 means", list(_WHOLES))
        self.codes = QLineEdit(placeholderText="such as 99, Don’t know")
        self.codes.setAccessibleName("Numbers or words that mean no answer")
        self.codes.setFixedWidth(190)
        leave_undo_to_document(self.codes)
        self.unsigned = QCheckBox("Ignore minus signs on counts")
        self.whole_box.activated.connect(self._change_whole)
        self.codes.editingFinished.connect(self._change_codes)
        self.unsigned.clicked.connect(self._change_signs)
        to = text_label("to", muted=True, wraps=False)
        self._scale = labelled("Scale", self.low, to, self.high)
        self._whole = labelled("0.5 means", self.whole_box)
        self._codes = labelled("These mean no answer", self.codes)
        controls = (self._scale, self.order, self._whole, self._codes, self.unsigned)
        self.setLayout(row(*controls, None, spacing=18))

    def refresh(self) -> bool:
        """Says whether any of its controls has a use."""
        layout, quirks = self._document.project.layout, self._document.quirks
        reading = self._document.analysis.reading
        scale = reading.given.measure if reading.given and not layout.holds_amounts else None
        uses = {
            self._scale: bool(scale and not reading.answers and (layout.scale or not scale.yes_no)),
            self.order: bool(reading.answers),
            self._whole: quirks.has_bare_shares or (layout.whole or 0) > 100,
            self._codes: layout.shape
            not in (Shape.YES_NO, Shape.LEVELS, Shape.SUMMARY, Shape.RATE),
            self.unsigned: bool(quirks.signed),
        }
        for control, has_use in uses.items():
            control.setVisible(has_use)
        if ends := layout.scale or (scale and (scale.low, scale.high)):
            self.low.show_value(ends[0])
            self.high.show_value(ends[1])
        self.whole_box.setCurrentIndex(get_args(Whole).index(layout.whole) if layout.whole else -1)
        if not self.codes.isModified():
            self.codes.setText(codes_text(layout.no_answers))
        self.unsigned.setChecked(bool(layout.unsigned))
        return not (what_is_missing(layout.roles) or layout.is_contest) and any(uses.values())

    def _change_signs(self, ignored: bool) -> None:
        roles = self._document.quirks.signed if ignored else ()
        self._change("Change minus signs", partial(with_detail, unsigned=roles))

    def _change_whole(self) -> None:
        choice = Choice(whole=_WHOLES[self.whole_box.currentText()])
        self._change("Change what 0.5 means", partial(decide, choice=choice))

    def _change_codes(self) -> None:
        before = self._document.project.layout.no_answers
        if self.codes.isModified():
            self.codes.setModified(False)
            if (codes := codes_in(self.codes.text(), before)) != before:
                self._change("Change what means no answer", partial(with_no_answers, codes=codes))

    def _change_scale(self) -> None:
        if self.low.value() < self.high.value():
            choice = Choice(scale=(self.low.value(), self.high.value()))
            self._change("Change scale", partial(decide, choice=choice))
        else:
            self._document.refused.emit("A scale must run from a lower number to a higher one.")
            self.refresh()
