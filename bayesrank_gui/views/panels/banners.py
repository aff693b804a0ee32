"""The verdict above the tables, and the notice that reports on files."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton

from bayesrank_gui.analysis.text.table import obstacle
from bayesrank_gui.analysis.text.verdict import CLEAR, verdict
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.interpret import decide
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.views.widgets.parts import (
    button,
    column,
    heading,
    literal,
    row,
    set_tone,
    text_label,
)


class VerdictBanner(QFrame):
    """Where there is no ranking it says why, with a button for each way out."""

    order_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("verdict")
        self._document = document
        self.headline, self.details = heading("", 1.25, wraps=True), text_label()
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.headline, self.details):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons: list[QPushButton] = []
        self._button_column = column(spacing=4)
        self._stripe = QFrame()
        self._stripe.setObjectName("stripe")
        self._stripe.setFixedWidth(4)
        words = column(self.headline, self.details, row(self._button_column, None), spacing=2)
        self.setLayout(row(self._stripe, words, spacing=12, margins=(10, 9, 14, 9)))
        document.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        analysis, results = self._document.analysis, self._document.results
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = []
        if (blocked := obstacle(analysis)) or not results:
            headline, details = blocked or ("", "")
            tone = "warning"
            for card in analysis.cards:
                text = literal(f"{card.title}. {card.how}")
                self.buttons.append(button(text, partial(self._choose, card.choice)))
            if analysis.reading.needs_order:
                self.buttons.append(
                    button("Put the answers in order…", self.order_wanted.emit, "primary")
                )
        else:
            outcome = verdict(results)
            headline, details = outcome.headline, outcome.details
            is_clear = results.has_chances and results.value("p_best", results.ranked[0]) >= CLEAR
            tone = "good" if is_clear else ""
        # Two lines are kept free, so that the tables stay put while the words change.
        self.details.setMinimumHeight(0 if self.buttons else 2 * self.fontMetrics().lineSpacing())
        self.headline.setText(headline)
        self.details.setText(details)
        set_tone(self._stripe, tone)
        for made in self.buttons:
            self._button_column.addWidget(made)
        if self.buttons and self._document.selected_in is None:
            self.buttons[0].setFocus()

    def _choose(self, choice: Choice) -> None:
        project = self._document.project
        if project.questions and choice in project.questions[0].choices:
            self._document.apply("Choose how to read the table", decide(project, choice))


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
