"""How harsh each rater is, and how far they agree with the rest."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from bayesrank_gui.analysis.adjustments.raters import finding_text, panels_text
from bayesrank_gui.analysis.words import plural
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import (
    ALIGNMENT,
    DISPLAY,
    HORIZONTAL,
    TOOLTIP,
    Index,
    ResizingModel,
    plain_tip,
)
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import LEFT, RIGHT, interval
from bayesrank_gui.render.theme import colour, screen_theme
from bayesrank_gui.report.parts.rater_rows import RaterRows, fit_in, rater_rows
from bayesrank_gui.tables.display import one_line
from bayesrank_gui.views.fairness.switches import turn_raters
from bayesrank_gui.views.widgets.parts import column, heading, holder, row, text_label
from bayesrank_gui.views.widgets.tables import make_plain

_BAR, _WORDS_WIDTH = 3, 220
_TIPS = {
    2: "How much higher or lower they score than the others do (the rater effect).",
    _BAR + 2: "Harsh or lenient is said only where luck cannot explain it.",
    _BAR + 3: "1 is full agreement with the others, and 0 is none (a correlation). "
    "It is shown for those who rated five or more.",
}


class _Model(ResizingModel):
    rows: RaterRows | None = None
    reach = 1.0
    """How far the bars' axis runs on each side of zero."""

    def show_rows(self, rows: RaterRows | None) -> None:
        self.rows = rows
        self.reach = np.fmax.reduce(abs(rows.offset) + rows.margin, initial=1e-9) if rows else 1.0
        self.show_size(len(rows) if rows else 0, len(rows.headings) + 1 if rows else 0)

    @guarded
    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY and self.rows and index.row() < len(self.rows):
            return one_line(_around_bar(self.rows.cells(index.row()))[index.column()])
        return self._alignment(index.column()) if role == ALIGNMENT else None

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not self.rows or section > len(self.rows.headings):
            return None
        if role == TOOLTIP and section in _TIPS:
            return plain_tip(_TIPS[section])
        shown = {
            DISPLAY: _around_bar(self.rows.headings)[section],
            ALIGNMENT: self._alignment(section),
        }
        return shown.get(role)

    def _alignment(self, section: int) -> Qt.AlignmentFlag:
        return RIGHT if section else LEFT


def _around_bar(cells: list[str]) -> list[str]:
    return [*cells[:_BAR], "", *cells[_BAR:]]


class _OffsetBar(QStyledItemDelegate):
    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme, box = index.model(), screen_theme(), QRectF(option.rect)
        assert isinstance(model, _Model)
        if not model.rows or index.row() >= len(model.rows):
            return
        offset, margin = model.rows.offset[index.row()], model.rows.margin[index.row()]
        if not np.isnan(margin):
            middle, step = box.center().x(), (box.width() / 2 - 12) / model.reach
            painter.save()
            painter.fillRect(QRectF(middle, box.top(), 1, box.height()), colour(theme.faint))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            xs = [middle + step * x for x in (offset - margin, offset + margin, offset)]
            interval(
                painter,
                box.center().y(),
                xs,
                theme.accent if abs(offset) > margin else theme.muted,
                theme,
            )
            painter.restore()


class RatersPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._model = document, _Model(self)
        self.finding, self._advice = heading("", wraps=True), text_label(muted=True)
        self.allow = QCheckBox()
        self.allow.clicked.connect(lambda: turn_raters(document))
        self.table = QTableView()
        make_plain(self.table, "Raters")
        self.table.setModel(self._model)
        self.table.setItemDelegateForColumn(_BAR, _OffsetBar(self.table))
        words = holder(column(self.finding, self.allow, self._advice, None))
        words.setFixedWidth(_WORDS_WIDTH)
        self.setLayout(row(words, self.table, spacing=20, margins=(14, 8, 10, 2)))
        self.setFocusProxy(self.allow)
        document.analysed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        analysis, results = self._document.analysis, self._document.results
        if not self.isVisible() or not results:
            return
        self.allow.setText(f"Allow for the {plural(results.terms.rater)}")
        self.allow.setChecked(results.adjustments.fit is not None)
        if not (fit := fit_in(analysis)):
            return
        self.finding.setText(finding_text(fit, results))
        unnamed = f"Exports leave the {plural(results.terms.rater)}' names out unless you ask."
        self._advice.setText(panels_text(fit, results) or f"Measured on the whole table. {unnamed}")
        self._model.show_rows(rows := rater_rows(analysis))
        header = self.table.horizontalHeader()
        for section, letters in enumerate((16, 7, 12, 0, 16, 8, 10) if rows else ()):
            header.resizeSection(section, letters * self.fontMetrics().horizontalAdvance("0"))
        if rows:
            header.setSectionResizeMode(_BAR, QHeaderView.ResizeMode.Stretch)
