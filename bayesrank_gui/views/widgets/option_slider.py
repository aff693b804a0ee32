"""A slider and an exact field for one numeric option."""

from dataclasses import dataclass
from math import exp, log

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bayesrank_gui.core.methods.base import LEAST_WEIGHT, MOST_WEIGHT, Control
from bayesrank_gui.core.scale import Scale
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.views.widgets.parts import NumberField, column, ignore_wheel, row, text_label

_STEPS = 200


@dataclass(frozen=True)
class _Span:
    """Where the slider runs, and what may be typed."""

    start: float
    end: float
    least: float
    most: float
    is_logarithmic: bool = False
    factor: float = 1.0
    suffix: str = ""

    def value_at(self, step: int) -> float:
        if self.is_logarithmic:
            return float(f"{self.start * exp(step / _STEPS * log(self.end / self.start)):.2g}")
        return round(self.start + step / _STEPS * (self.end - self.start), 6)

    def step_of(self, value: float) -> int:
        if self.is_logarithmic:
            return round(_STEPS * log(value / self.start) / log(self.end / self.start))
        return round(_STEPS * min(max((value - self.start) / (self.end - self.start), 0), 1))


def _span(control: Control, scale: Scale) -> _Span:
    factor, suffix = scale.shown_factor, "%" * scale.yes_no
    if control.kind == "rating":
        return _Span(scale.low, scale.high, min(scale.low, 0), scale.high, False, factor, suffix)
    if control.kind == "spread":
        return _Span(scale.width / 100, scale.width * 2, 1e-3 / factor, 1e6, True, factor, suffix)
    if control.kind == "weight":
        return _Span(0.1, 1000, LEAST_WEIGHT, MOST_WEIGHT, True)
    return _Span(0, 50, 0.1, 99.9)


class OptionSlider(QWidget):
    moved = Signal(float, object)
    """The value, and a token that is the same for every step of one gesture."""

    def __init__(self, control: Control, scale: Scale) -> None:
        super().__init__()
        self._span = span = _span(control, scale)
        self._gesture = object()
        self._sent: float | None = None
        self._decimals = scale.decimals if control.kind == "rating" else None
        self.field = NumberField(
            control.label, span.least * span.factor, span.most * span.factor, 4
        )
        self.field.setSuffix(span.suffix)
        self.field.setSingleStep(
            scale.width * span.factor / 100 if control.kind in ("rating", "spread") else 1
        )
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(4)
        self.slider.setPageStep(20)
        ignore_wheel(self.slider)
        self.slider.setAccessibleName(control.label)
        self.setToolTip(plain_tip(control.tip))
        title = text_label(control.label, muted=True, wraps=False)
        self.setLayout(row(column(title, self.slider, spacing=0), self.field, spacing=10))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderPressed.connect(self._end_gesture)
        self.slider.sliderReleased.connect(self._end_gesture)
        self.field.valueChanged.connect(self._type)

    def show_value(self, value: float | None, *, is_chosen: bool) -> None:
        """A value that was learned or left open is shown rounded."""
        span = self._span
        if value is not None:
            shown = value * span.factor
            rounded = (
                float(f"{shown:.2g}") if self._decimals is None else round(shown, self._decimals)
            )
            self.field.show_value(shown if is_chosen else rounded)
        if value != self._sent and not self.slider.isSliderDown():
            self._sent = None
            self.slider.blockSignals(True)
            self.slider.setValue(_STEPS if value is None else span.step_of(value))
            self.slider.blockSignals(False)

    def _slide(self, step: int) -> None:
        self._sent = max(self._span.value_at(step), self._span.least)
        self.moved.emit(self._sent, self._gesture)

    def _type(self, shown: float) -> None:
        self._end_gesture()
        self.moved.emit(round(shown / self._span.factor, 10), None)

    def _end_gesture(self) -> None:
        self._gesture = object()
