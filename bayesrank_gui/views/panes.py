"""Shares the window out between its panes, and remembers how the user has moved them."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QSettings, Qt, QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from bayesrank_gui.render.guard import guarded
from bayesrank_gui.views.data.folding import Folding
from bayesrank_gui.views.data.table import DataTable
from bayesrank_gui.views.widgets.parts import card, column, holder, row, scrolling, settle_layouts

_GAP, _SIDE_WIDTH, _RIM = 8, 292, (1, 3, 1, 3)
_LEAST_REASON = 0.2  # Of the height, however many options are open.
_LEAST_DATA, _DATA_SHARE, _DATA_SHARE_BESIDE_CARDS = 300, 0.42, 0.45
_TABLES_SHARE = 0.55  # Of a tall window, where that is more than twelve rows.
_SETTINGS = "panes"  # Not "layout", where 1.0.0 kept sizes that leave the ranking eight rows.


def _split(
    direction: Qt.Orientation, parts: dict[QWidget, int], stretches: tuple[int, int]
) -> QSplitter:
    splitter = QSplitter(direction, handleWidth=_GAP, childrenCollapsible=False)
    for index, part in enumerate(parts):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, stretches[index])
    splitter.setSizes(list(parts.values()))
    return splitter


def _give_first(splitter: QSplitter, size: int) -> None:
    is_across = splitter.orientation() == Qt.Orientation.Horizontal
    whole = splitter.width() if is_across else splitter.height()
    if (sizes := [size, max(whole - _GAP - size, 1)]) != splitter.sizes():
        splitter.setSizes(sizes)


class Panes(QWidget):
    def __init__(
        self,
        verdict: QWidget,
        data: Folding,
        ranking: QWidget,
        question: QWidget,
        tabs: QWidget,
        reason: QWidget,
        method: QWidget,
    ) -> None:
        super().__init__()
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._ranking, self._question, self._tabs = ranking, question, tabs
        self._method = method
        self._outcome = holder(column(ranking, question, spacing=0))
        tables = _split(across, {data.card: 396, self._outcome: 644}, (1, 2))
        beside_strip = holder(row(data.strip, tables, spacing=_GAP))
        middle = _split(down, {beside_strip: 320, tabs: 280}, (1, 1))
        left = column(verdict, middle, spacing=_GAP)
        left.setStretch(1, 1)
        upper, lower = (card(column(scrolling(each), margins=_RIM)) for each in (reason, method))
        side = _split(down, {upper: 375, lower: 310}, (1, 0))
        side.setMinimumWidth(self.fontMetrics().averageCharWidth() * 42)
        whole = _split(across, {holder(left): 1050, side: _SIDE_WIDTH}, (1, 0))
        self.splitters = {"tables": tables, "middle": middle, "side": side, "whole": whole}
        self.arranged: set[str] = set()
        """The splitters that the user has moved."""
        self._shared_for: object = None
        self._heights = (0, 0, 0, 0)
        self.setLayout(column(whole))
        question.hide()
        for name, splitter in self.splitters.items():
            splitter.splitterMoved.connect(lambda *_, name=name: self.arranged.add(name))
        for watched in (middle, side, method):
            watched.installEventFilter(self)

    def show_for(self, *, has_ranking: bool, has_cards: bool) -> None:
        """With no ranking, all that would describe one gives its room to the data and the cards."""
        if has_ranking == self._ranking.isHidden():
            for pane in (self._ranking, self._tabs, self.splitters["side"]):
                pane.setVisible(has_ranking)
        self._question.setVisible(has_cards)
        self._outcome.setVisible(has_ranking or has_cards)

    def has_room(self, table: DataTable, ranking_width: int) -> bool:
        """For all the columns of the data, and all those of the ranking beside them."""
        return self._data_width(table) + ranking_width <= self._tables_width(is_asking=False)

    def share_width(self, table: DataTable, least_ranking: int) -> None:
        """The data gets what it needs, up to a limit, and less if the ranking is short of room."""
        is_asking = not self._question.isHidden()
        columns = (
            table.data.titles,
            table.data.roles,
            is_asking,
            table.is_folded,
            bool(least_ranking),
        )
        if self._shared_for == columns:
            return
        self._shared_for = columns
        settle_layouts()
        QTimer.singleShot(0, table, table.widths.reveal_reading)  # Once it is laid out.
        if "tables" not in self.arranged:
            whole = self._tables_width(is_asking=is_asking)
            most = round(whole * (_DATA_SHARE_BESIDE_CARDS if is_asking else _DATA_SHARE))
            if not is_asking:
                most = min(most, max(whole - least_ranking, _LEAST_DATA))
            wanted = min(self._data_width(table), most)
            self.splitters["tables"].setSizes([wanted, whole - wanted])

    def share_height(self, usual: int, whole: int, for_tabs: int, *, is_firm: bool) -> None:
        """The tables' heights with up to twelve rows and with all, and what the tabs ask for.

        Unless they are firm, the tables give up rows for the tabs.
        """
        self._heights = usual if is_firm else 0, usual, whole, for_tabs
        self._fit_tables()

    def restore_layout(self, settings: QSettings) -> None:
        for name, splitter in self.splitters.items():
            if isinstance(state := settings.value(f"{_SETTINGS}/{name}"), QByteArray):
                splitter.restoreState(state)
                self.arranged.add(name)

    def save_layout(self, settings: QSettings) -> None:
        for name in self.arranged:
            settings.setValue(f"{_SETTINGS}/{name}", self.splitters[name].saveState())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            if watched is self.splitters["middle"]:
                self._fit_tables()
            else:
                self._fit_method()
        return False

    def _data_width(self, table: DataTable) -> int:
        return max(table.widths.natural_width() + 12, _LEAST_DATA)

    def _tables_width(self, *, is_asking: bool) -> int:
        """From the window's, since the panes may not have been laid out yet."""
        side = self.splitters["side"].width() if "whole" in self.arranged else _SIDE_WIDTH
        return self.window().width() - 3 * _GAP - (0 if is_asking else side + _GAP)

    @guarded
    def _fit_tables(self) -> None:
        middle, (least, usual, whole, for_tabs) = self.splitters["middle"], self._heights
        if "middle" not in self.arranged:
            room = middle.height()
            wanted = min(whole, max(usual, round(room * _TABLES_SHARE)))
            _give_first(middle, min(wanted, max(room - _GAP - for_tabs, room // 2, least)))

    @guarded
    def _fit_method(self) -> None:
        """It stands on the window's foot, so no text above its sliders can move them."""
        side = self.splitters["side"]
        if "side" not in self.arranged:
            rest = side.height() - _GAP - self._method.heightForWidth(side.width() - 4) - 10
            _give_first(side, max(rest, round(side.height() * _LEAST_REASON)))
