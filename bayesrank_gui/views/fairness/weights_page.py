"""A slider for each criterion's weight, and how far they are from changing the winner."""

from collections.abc import Hashable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from bayesrank_gui.analysis.adjustments.criteria import share_text, tipping_text
from bayesrank_gui.analysis.results.facets import Criterion
from bayesrank_gui.analysis.words import shortened
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.project.editing.weighing import (
    has_own_scales,
    shown_weights,
    with_top,
    with_weight,
)
from bayesrank_gui.tables.layout import FARTHEST_END
from bayesrank_gui.views.widgets.parts import (
    NumberField,
    column,
    heading,
    holder,
    ignore_wheel,
    row,
    scrolling,
    text_label,
)

_MOST_WEIGHT, _LONGEST_NAME, _WORDS_WIDTH = 100, 32, 300
_HEADINGS = {1: "Weight", 3: "Share", 4: "Out of"}
_ADVICE = "Drag a slider, or type the weights from your rules, such as 40, 30, 20 and 10."


def weighed_criteria(document: Document) -> list[Criterion]:
    results = document.results
    return [each for each in results.criteria if each.share is not None] if results else []


class _Row:
    def __init__(self, criterion: Criterion) -> None:
        self.name = text_label(wraps=False)
        self.name.setToolTip(plain_tip(criterion.name))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_MOST_WEIGHT)
        self.slider.setSingleStep(5)
        self.slider.setAccessibleName(f"Weight of {criterion.label}")
        ignore_wheel(self.slider)
        self.field = NumberField(f"Weight of {criterion.label}", 0, 1e6, 2)
        self.share = text_label(wraps=False)
        self.share.setMinimumWidth(self.share.fontMetrics().horizontalAdvance("100%") + 4)
        self.top = NumberField(f"Top of the scale of {criterion.label}", 1, FARTHEST_END, 1)
        self.widgets: tuple[QWidget, ...] = self.name, self.slider, self.field, self.share, self.top


class WeightsPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._gesture = document, object()
        self.rows: dict[str, _Row] = {}
        self.tipping, self._grid = heading("", wraps=True), QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)
        self._headings = {n: text_label(text, muted=True) for n, text in _HEADINGS.items()}
        for place, label in self._headings.items():
            self._grid.addWidget(label, 0, place)
        words = holder(column(self.tipping, text_label(_ADVICE, muted=True), None))
        words.setMaximumWidth(_WORDS_WIDTH)
        sliders = scrolling(holder(column(self._grid, None, margins=(0, 0, 6, 0))))
        layout = row(sliders, words, spacing=24, margins=(14, 6, 14, 2))
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        document.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        document, criteria = self._document, weighed_criteria(self._document)
        if [each.name for each in criteria] != list(self.rows):
            self._build(criteria)
        if not (criteria and document.results and document.is_current):
            return
        weights = shown_weights(document.project, list(self.rows))
        is_recoded = bool(document.results and document.results.measure.bands)
        has_scales = has_own_scales(document.project) and not is_recoded
        self._headings[4].setVisible(has_scales)
        for criterion, (name, each) in zip(criteria, self.rows.items(), strict=True):
            each.field.show_value(weights[name])
            aside = " (reversed)" * criterion.is_reversed
            each.name.setText(shortened(criterion.label, _LONGEST_NAME) + aside)
            each.top.show_value(criterion.scale.high)
            each.top.setVisible(has_scales)
            each.share.setText(share_text(criterion.share or 0))
            if not each.slider.isSliderDown():
                each.slider.blockSignals(True)
                each.slider.setValue(round(weights[name]))
                each.slider.blockSignals(False)
        self.tipping.setText(tipping_text(document.results, document.analysis.findings))

    def _build(self, criteria: list[Criterion]) -> None:
        for widget in (widget for each in self.rows.values() for widget in each.widgets):
            widget.hide()
            widget.deleteLater()
        self.rows = {criterion.name: _Row(criterion) for criterion in criteria}
        for line, (name, each) in enumerate(self.rows.items(), 1):
            for place, widget in enumerate(each.widgets):
                self._grid.addWidget(widget, line, place)
            each.slider.valueChanged.connect(partial(self._slide, name))
            each.slider.sliderPressed.connect(self._end_gesture)
            each.slider.sliderReleased.connect(self._end_gesture)
            each.field.valueChanged.connect(partial(self._weigh, name, None))
            each.top.valueChanged.connect(partial(self._set_top, name))
        # Down each column, so that weights can be typed one after another.
        rows = self.rows.values()
        order = [
            *(each.slider for each in rows),
            *(each.field for each in rows),
            *(each.top for each in rows),
        ]
        for widget, following in pairwise(order):
            self.setTabOrder(widget, following)
        if criteria:
            self.setFocusProxy(self.rows[criteria[0].name].slider)

    def _slide(self, name: str, weight: int) -> None:
        self._weigh(name, (name, self._gesture), weight)

    def _weigh(self, name: str, gesture: Hashable, weight: float) -> None:
        settings = with_weight(self._document.project, list(self.rows), name, weight)
        self._document.change_settings("Change weight", settings, gesture)
        if settings.weights.get(name) != weight:
            self._refresh()

    def _set_top(self, name: str, top: float) -> None:
        self._document.apply("Change scale", with_top(self._document.project, name, top))
        self._refresh()

    def _end_gesture(self) -> None:
        self._gesture = object()
