"""The verdict above the tables, and the notice that reports on files."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.report.parts.verdict import verdict_of
from bayesrank_gui.views.fairness.notes import FairnessNotes
from bayesrank_gui.views.panels.question_part import QuestionPart
from bayesrank_gui.views.widgets.parts import (
    Paragraph,
    button,
    column,
    heading,
    row,
    set_tone,
    text_label,
)

_BESIDE_WORDS = 46  # The margins and the stripe.


class VerdictBanner(QFrame):
    """Where there is no ranking it says why."""

    order_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("verdict")
        self._document = document
        self._sentences: list[str] = []
        self.headline, self.details = heading("", 1.25, wraps=True), Paragraph()
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.headline, self.details):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.order = button("Put the answers in order…", self.order_wanted.emit, "primary")
        self.order.hide()
        self._stripe = QFrame()
        self._stripe.setObjectName("stripe")
        self._stripe.setFixedWidth(4)
        self.notes = FairnessNotes(document)
        self.question = QuestionPart(document)
        top = row(self.headline, self.question.word, spacing=16)
        top.addWidget(self.question, alignment=Qt.AlignmentFlag.AlignTop)
        top.setStretch(0, 1)
        words = column(top, self.details, self.notes, spacing=2)
        layout = row(self._stripe, words, self.order, spacing=12, margins=(10, 9, 14, 9))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        document.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        analysis = self._document.analysis
        if (blocked := obstacle(analysis)) or not analysis.listing:
            headline, cure = blocked or ("", "")
            self._sentences, tone = [cure], "warning"
        else:
            outcome = verdict_of(analysis.listing)
            headline, self._sentences = outcome.headline, outcome.sentences
            tone = "good" if outcome.is_clear else ""
        # Two lines are kept free, so that the tables stay put while the words change.
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.headline.setText(headline)
        self._fit_details()
        set_tone(self._stripe, tone)
        self.order.setVisible(analysis.reading.needs_order and not analysis.cards)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_details()

    def _fit_details(self) -> None:
        """The most needed sentences, as far as two lines hold them. The tooltip has them all."""
        metrics, box = self.details.fontMetrics(), QRect(0, 0, self.width() - _BESIDE_WORDS, 0)
        shown: list[str] = []
        for sentence in self._sentences:
            needed = metrics.boundingRect(
                box, Qt.TextFlag.TextWordWrap, " ".join([*shown, sentence])
            )
            if shown and needed.height() > 2.5 * metrics.lineSpacing():
                break
            shown.append(sentence)
        self.details.setText(" ".join(shown))
        is_cut = len(shown) < len(self._sentences)
        self.details.setToolTip(plain_tip(" ".join(self._sentences)) if is_cut else "")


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
