"""A slider and an exact field for one numeric option."""

from math import isnan

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bayesrank_gui.analysis.results.digits import Digits
from bayesrank_gui.core.estimate.methods.base import Control
from bayesrank_gui.core.measures.amount import Amount
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.report.parts.spans import STEPS, span_of
from bayesrank_gui.tables.cells.quantities import read_quantity
from bayesrank_gui.views.widgets.parts import NumberField, column, ignore_wheel, row, text_label

_DECIMALS = 8


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")


class _AmountField(NumberField):
    """Takes an amount as the table has it, such as 4:31."""

    def __init__(self, measure: Measure, name: str, low: float, high: float) -> None:
        self._measure = measure
        super().__init__(name, low, high, _DECIMALS)

    def textFromValue(self, value: float) -> str:
        return self._measure.exact(value)

    def _number(self, text: str) -> float | None:
        return None if isnan(number := read_quantity(text, self._measure)) else number


class OptionSlider(QWidget):
    moved = Signal(float, object)
    """The value, and a token that is the same for every step of one gesture."""

    def __init__(self, control: Control, measure: Measure, *, is_rare: bool) -> None:
        super().__init__()
        self._span = span = span_of(control, measure, is_rare=is_rare)
        self._gesture = object()
        self._sent: float | None = None
        self._digits: Digits | None = None
        self._is_rating = control.kind == "rating"
        field = control.label, span.least * span.factor, span.most * span.factor
        is_amount = control.kind in ("rating", "spread") and isinstance(measure, Amount)
        self.field = _AmountField(measure, *field) if is_amount else NumberField(*field, _DECIMALS)
        self.field.setSuffix(span.suffix)
        self.field.setSingleStep(span.key_step * span.factor)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(STEPS)
        self.slider.setSingleStep(4)
        self.slider.setPageStep(20)
        ignore_wheel(self.slider)
        self.slider.setAccessibleName(control.label)
        self.setToolTip(plain_tip(control.tip))
        self.title = text_label(control.label, muted=True)
        self.setLayout(column(self.title, row(self.slider, self.field, spacing=10), spacing=2))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderPressed.connect(self._end_gesture)
        self.slider.sliderReleased.connect(self._end_gesture)
        self.field.valueChanged.connect(self._type)

    def show_value(self, value: float | None, digits: Digits | None, *, is_chosen: bool) -> None:
        """A value that was learned or left open is rounded as the sentences round it."""
        self._digits = digits
        if value is not None:
            self.field.show_value((value if is_chosen else self.rounded(value)) * self._span.factor)
        if value != self._sent and not self.slider.isSliderDown():
            self._sent = None
            self.slider.blockSignals(True)
            self.slider.setValue(STEPS if value is None else self._span.step_of(value))
            self.slider.blockSignals(False)

    def rounded(self, value: float) -> float:
        shown = value * self._span.factor
        if self._is_rating and self._digits:
            shown = round(shown, self._digits.decimals_at(value))
        else:
            shown = float(f"{shown:.2g}")
        return _tidy(shown / self._span.factor)

    def _slide(self, step: int) -> None:
        value = self._span.value_at(step)
        is_fine = self._is_rating and self._span.spacing == "even"
        self._sent = max(self.rounded(value) if is_fine else value, self._span.least)
        self.moved.emit(self._sent, self._gesture)

    def _type(self, shown: float) -> None:
        self._end_gesture()
        self.moved.emit(_tidy(shown / self._span.factor), None)

    def _end_gesture(self) -> None:
        self._gesture = object()
