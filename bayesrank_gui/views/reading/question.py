"""The cards of an open question, which stand where the ranking would."""

from functools import partial
from math import ceil

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.questions import MOST_CHOICES, Topic
from bayesrank_gui.views.reading.card import CardButton
from bayesrank_gui.views.widgets.parts import button, column, heading, holder, row, scrolling

_COMFORTABLE_WIDTH = 290  # A name of some twenty letters beside its average and count.
_WIDEST_CARD = 420  # Any wider, and the eye loses its way from a name to its count.
_OTHER_WAYS = {
    Topic.COLUMNS: "None of these: choose the columns yourself",
    Topic.NOT_RATINGS: "None of these: choose the columns yourself",
    Topic.SCALE: "None of these: type the scale",
    Topic.CODE: "Neither: type the scale",
}


class QuestionPanel(QWidget):
    other_wanted = Signal(object)
    sheet_wanted = Signal(str)

    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__()
        self._document, self._rereader = document, rereader
        self._buttons = [CardButton() for _ in range(MOST_CHOICES)]
        for each in self._buttons:
            each.clicked.connect(partial(self._choose, each))
        self._heading = heading("")
        self.other = button("", self._want_other, "link")
        self._grid, self._across = QGridLayout(), (0, 0)
        self._grid.setSpacing(8)
        self._grid.setContentsMargins(0, 0, 0, 0)
        top = holder(row(self._heading, None, margins=(4, 0, 6, 0)))
        top.setFixedHeight(self.fontMetrics().height() + 20)
        self._cards_area = holder(self._grid)
        cards = column(self._cards_area, row(self.other, None), None, spacing=10)
        area = scrolling(holder(cards))
        area.setObjectName("sheet")
        self.setLayout(column(top, area, spacing=0))
        self.setMinimumWidth(2 * self._buttons[0].minimumWidth() + 50)
        document.analysed.connect(self._refresh)
        self._arrange()

    @property
    def cards(self) -> list[CardButton]:
        return [each for each in self._buttons if each.card]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _refresh(self) -> None:
        analysis = self._document.analysis
        if not analysis.cards:
            return  # The panel is about to be hidden, and hands the focus on only then.
        had_focus = any(each.hasFocus() for each in self._buttons)
        for place, each in enumerate(self._buttons):
            each.show_card(analysis.cards[place] if place < len(analysis.cards) else None)
        self._heading.setText("Choose one" if len(analysis.cards) > 1 else "One way to read it")
        way = _OTHER_WAYS.get(analysis.project.questions[0].topic, "")
        self.other.setText(way if len(analysis.cards) > 1 else way.replace("None of these", "No"))
        self.other.setVisible(bool(way))
        self._arrange()
        if had_focus:
            self._buttons[0].setFocus()

    def _arrange(self) -> None:
        """In one row where they have room, or else in even rows."""
        count = max(len(self.cards), 2)
        room = max(self.width() // _COMFORTABLE_WIDTH, 2)
        across = ceil(count / ceil(count / room))
        if (count, across) != self._across:
            self._across = count, across
            self._cards_area.setMaximumWidth(across * _WIDEST_CARD)
            for place, each in enumerate(self._buttons):
                self._grid.removeWidget(each)
                self._grid.addWidget(each, *divmod(place, across))
                self._grid.setColumnStretch(place, int(place < across))
            for one, other in zip(self._buttons, [*self._buttons[1:], self.other], strict=True):
                QWidget.setTabOrder(one, other)

    def _choose(self, chosen: CardButton) -> None:
        self._rereader.catch_up()
        document = self._document
        is_asked = document.is_read and (
            document.project.questions == document.analysis.project.questions
        )
        if is_asked and chosen.card and chosen.card.choice.sheet:
            self.sheet_wanted.emit(chosen.card.choice.sheet)
        elif is_asked and chosen.card:
            change = partial(decide, choice=chosen.card.choice)
            self._rereader.change("Choose how to read the table", change)

    def _want_other(self) -> None:
        if questions := self._document.project.questions:
            self.other_wanted.emit(questions[0].topic)
