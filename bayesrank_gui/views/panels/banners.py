"""The verdict above the tables, and the notice that reports on files."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from bayesrank_gui.analysis.text.table import obstacle
from bayesrank_gui.analysis.text.verdict import CLEAR, verdict
from bayesrank_gui.models.document import Document
from bayesrank_gui.views.widgets.parts import (
    button,
    column,
    heading,
    row,
    set_tone,
    text_label,
)


class VerdictBanner(QFrame):
    """Where there is no ranking it says why."""

    order_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("verdict")
        self._document = document
        self.headline, self.details = heading("", 1.25, wraps=True), text_label()
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.headline, self.details):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.order = button("Put the answers in order…", self.order_wanted.emit, "primary")
        self.order.hide()
        self._stripe = QFrame()
        self._stripe.setObjectName("stripe")
        self._stripe.setFixedWidth(4)
        words = column(self.headline, self.details, spacing=2)
        layout = row(self._stripe, words, self.order, spacing=12, margins=(10, 9, 14, 9))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        document.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        analysis, results = self._document.analysis, self._document.results
        if (blocked := obstacle(analysis)) or not results:
            headline, details = blocked or ("", "")
            tone = "warning"
        else:
            outcome = verdict(results)
            headline, details = outcome.headline, outcome.details
            is_clear = results.has_chances and results.value("p_best", results.ranked[0]) >= CLEAR
            tone = "good" if is_clear else ""
        # Two lines are kept free, so that the tables stay put while the words change.
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.headline.setText(headline)
        self.details.setText(details)
        set_tone(self._stripe, tone)
        self.order.setVisible(analysis.reading.needs_order and not analysis.cards)


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.label = text_label()
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(self.label, button("Dismiss", self.hide, "link"), margins=(14, 6, 8, 6))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str) -> None:
        self._show(text, "")

    def warn(self, text: str) -> None:
        self._show(text, "error")

    def _show(self, text: str, tone: str) -> None:
        self.label.setText(text)
        set_tone(self, tone)
        self.setVisible(bool(text))
