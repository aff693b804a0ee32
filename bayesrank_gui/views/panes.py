"""Shares the window out between its panes, and remembers how the user has moved them."""

from PySide6.QtCore import QByteArray, QEvent, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from bayesrank_gui.views.data.table import DataTable
from bayesrank_gui.views.widgets.parts import card, column, heading, holder, row, scrolling

_GAP, _SIDE_WIDTH = 8, 292
_LEAST_DATA, _DATA_SHARE, _DATA_SHARE_BESIDE_CARDS = 300, 0.375, 0.45


def titled(title: str, tool: QWidget, table: QWidget) -> QWidget:
    top = holder(row(heading(title), None, tool, margins=(10, 0, 6, 0)))
    top.setFixedHeight(top.fontMetrics().height() + 20)
    return card(column(top, table, spacing=0, margins=(2, 1, 2, 5)))


def _split(
    direction: Qt.Orientation, parts: dict[QWidget, int], stretches: tuple[int, int]
) -> QSplitter:
    splitter = QSplitter(direction, handleWidth=_GAP, childrenCollapsible=False)
    for index, part in enumerate(parts):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, stretches[index])
    splitter.setSizes(list(parts.values()))
    return splitter


class Panes(QWidget):
    def __init__(
        self,
        verdict: QWidget,
        data: QWidget,
        ranking: QWidget,
        question: QWidget,
        tabs: QWidget,
        panels: tuple[QWidget, QWidget],
    ) -> None:
        super().__init__()
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._ranking, self._question, self._tabs = ranking, question, tabs
        self._outcome = holder(column(ranking, question, spacing=0))
        tables = _split(across, {data: 396, self._outcome: 644}, (1, 2))
        middle = _split(down, {tables: 320, tabs: 280}, (1, 1))
        left = column(verdict, middle, spacing=_GAP)
        left.setStretch(1, 1)
        upper, lower = (card(column(scrolling(each), margins=(1, 3, 1, 3))) for each in panels)
        side = _split(down, {upper: 385, lower: 300}, (0, 1))
        side.setMinimumWidth(self.fontMetrics().averageCharWidth() * 42)
        whole = _split(across, {holder(left): 1050, side: _SIDE_WIDTH}, (1, 0))
        self.splitters = {"tables": tables, "middle": middle, "side": side, "whole": whole}
        self.arranged: set[str] = set()
        """The splitters that the user has moved."""
        self._shared_for: object = None
        self.setLayout(column(whole))
        question.hide()
        for name, splitter in self.splitters.items():
            splitter.splitterMoved.connect(lambda *_, name=name: self.arranged.add(name))

    def show_for(self, *, has_ranking: bool, has_cards: bool) -> None:
        """With no ranking, all that would describe one gives its room to the data and the cards."""
        if has_ranking == self._ranking.isHidden():
            for pane in (self._ranking, self._tabs, self.splitters["side"]):
                pane.setVisible(has_ranking)
        self._question.setVisible(has_cards)
        self._outcome.setVisible(has_ranking or has_cards)

    def share_width(self, table: DataTable) -> None:
        """The data gets what it needs, up to a limit."""
        is_asking = not self._question.isHidden()
        columns = (table.data.titles, table.data.roles, is_asking)
        if self._shared_for == columns:
            return
        self._shared_for = columns
        QTimer.singleShot(0, table, table.widths.reveal_reading)  # Once it is laid out.
        if "tables" not in self.arranged:
            whole = self.window().width() - (0 if is_asking else _SIDE_WIDTH)
            most = round(whole * (_DATA_SHARE_BESIDE_CARDS if is_asking else _DATA_SHARE))
            wanted = min(max(table.widths.natural_width() + 30, _LEAST_DATA), most)
            for _ in self.splitters:  # Each takes in the change of the one around it.
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.splitters["tables"].setSizes([wanted, whole - 4 * _GAP - wanted])

    def make_room_for(self, panel: QWidget) -> None:
        """For the upper side panel, which has just grown or shrunk."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        side, wanted = self.splitters["side"], panel.heightForWidth(panel.width()) + 10
        side.setSizes([wanted, max(sum(side.sizes()) - wanted, 1)])

    def restore_layout(self, settings: QSettings) -> None:
        for name, splitter in self.splitters.items():
            if isinstance(state := settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(state)
                self.arranged.add(name)

    def save_layout(self, settings: QSettings) -> None:
        for name in self.arranged:
            settings.setValue(f"layout/{name}", self.splitters[name].saveState())
