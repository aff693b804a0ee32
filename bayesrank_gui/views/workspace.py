"""The window with a table in it: the verdict, both tables, the plots and the side panels."""

import numpy as np
from PySide6.QtCore import QByteArray, QEvent, QSettings, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QSplitter, QWidget

from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.render.theme import screen_theme
from bayesrank_gui.tables.roles import what_is_missing
from bayesrank_gui.views.data.table import DataTable
from bayesrank_gui.views.panels.banners import VerdictBanner
from bayesrank_gui.views.panels.method_panel import MethodPanel
from bayesrank_gui.views.panels.reading_bar import ReadingBar
from bayesrank_gui.views.panels.why_panel import WhyPanel
from bayesrank_gui.views.ranking.detail_tabs import DetailTabs
from bayesrank_gui.views.ranking.table import RankingTable
from bayesrank_gui.views.widgets.parts import (
    card,
    choice_box,
    column,
    heading,
    holder,
    row,
    scrolling,
)

_GAP, _SIDE_WIDTH = 8, 292


def _split(
    direction: Qt.Orientation, parts: dict[QWidget, int], stretches: tuple[int, int]
) -> QSplitter:
    splitter = QSplitter(direction, handleWidth=_GAP, childrenCollapsible=False)
    for index, part in enumerate(parts):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, stretches[index])
    splitter.setSizes(list(parts.values()))
    return splitter


class Workspace(QWidget):
    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self._document = document
        self.verdict, self.reading_bar = VerdictBanner(document), ReadingBar(document)
        self.data, self.ranking = DataTable(document), RankingTable(document)
        self.tabs = DetailTabs(document, jobs)
        self.method, self.why = MethodPanel(document), WhyPanel(document)
        self.sheet_box = choice_box("Sheet")
        self.sheet_box.setMinimumContentsLength(14)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.setToolTip(
            "Filters the ranking by name. Enter finds the next cell in your data."
        )
        self.search.setFixedWidth(170)
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._ranking_card = self._titled("Ranking", self.search, self.ranking)
        data_card = self._titled("Your data", self.sheet_box, self.data)
        tables = _split(
            across,
            {data_card: 396, self._ranking_card: 644},
            (1, 2),
        )
        middle = _split(down, {tables: 320, self.tabs: 280}, (1, 1))
        left = column(self.verdict, middle, self.reading_bar, spacing=_GAP)
        left.setStretch(1, 1)
        method_card, why_card = (
            card(column(scrolling(p), margins=(1, 3, 1, 3))) for p in (self.method, self.why)
        )
        side = _split(down, {method_card: 385, why_card: 300}, (0, 1))
        side.setMinimumWidth(self.fontMetrics().averageCharWidth() * 42)
        whole = _split(across, {holder(left): 1050, side: _SIDE_WIDTH}, (1, 0))
        self.splitters = {"tables": tables, "middle": middle, "side": side, "whole": whole}
        self.arranged: set[str] = set()
        """The splitters that the user has moved."""
        self._shared_for: object = None
        self.setLayout(column(whole))
        self.setMinimumSize(
            self.fontMetrics().averageCharWidth() * 150, self.fontMetrics().height() * 32
        )
        self.search.textChanged.connect(self.ranking.search)
        self.search.returnPressed.connect(self._find_next_cell)
        self.method.more.toggled.connect(self._make_room_for_options)
        self.tabs.cell_wanted.connect(self.go_to_cell)
        document.project_changed.connect(self._show_sheets)
        document.project_changed.connect(self._share_width)
        for name, splitter in self.splitters.items():
            splitter.splitterMoved.connect(lambda *_, name=name: self.arranged.add(name))
        document.replaced.connect(self._start_afresh)
        self._show_sheets()

    def apply_theme(self) -> None:
        self.tabs.apply_theme()
        self.data.theme = self.ranking.theme = screen_theme()

    def go_to_cell(self, sheet_row: int, sheet_column: int | None) -> None:
        """`sheet_row` is from a note, and the row may have moved since that was made."""
        noted, project = self._document.analysis.project.sheet, self._document.project
        if sheet_row >= project.sheet.height or noted.row(sheet_row) != project.sheet.row(
            sheet_row
        ):
            return
        if sheet_row < project.layout.body_start:
            self.reading_bar.show()  # A title row is not in the table; the header row decides that.
            return
        self.data.setFocus()
        self.data.go_to(sheet_row, sheet_column)

    def toggle_reading_bar(self) -> None:
        self.reading_bar.setVisible(self.reading_bar.isHidden())
        (self.data if self.reading_bar.isHidden() else self.reading_bar.header_box).setFocus()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def clear_selection(self) -> None:
        if self.search.hasFocus():
            self.search.clear()
            self.ranking.setFocus()
        self._document.select(NO_ITEMS)
        self.data.mirror_rows(NO_ITEMS, reveal=False)

    def focus_next_pane(self, step: int = 1) -> None:
        panes: list[tuple[QWidget, QWidget]] = [
            *((self.verdict, first) for first in self.verdict.buttons[:1]),
            (self.data, self.data),
            (self.ranking, self.ranking),
            (self.tabs, self.tabs.bar),
            (self.method, self.method.method_box),
        ]
        focus = QApplication.focusWidget()
        inside = (
            i
            for i, (pane, _) in enumerate(panes)
            if focus and (pane is focus or pane.isAncestorOf(focus))
        )
        panes[(next(inside, -1) + step) % len(panes)][1].setFocus(Qt.FocusReason.TabFocusReason)

    def _make_room_for_options(self) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        side, wanted = self.splitters["side"], self.method.heightForWidth(self.method.width()) + 10
        side.setSizes([wanted, max(sum(side.sizes()) - wanted, 1)])

    def _titled(self, title: str, tool: QWidget, table: QWidget) -> QWidget:
        top = holder(row(heading(title), None, tool, margins=(10, 0, 6, 0)))
        top.setFixedHeight(self.fontMetrics().height() + 20)
        return card(column(top, table, spacing=0, margins=(2, 1, 2, 5)))

    def _share_width(self) -> None:
        """The data gets what it needs, up to a limit, and everything while it still needs roles."""
        project, tables = self._document.project, self.splitters["tables"]
        self._ranking_card.setVisible(project.is_empty or not what_is_missing(project.layout.roles))
        columns = (self.data.data.titles, project.layout.roles)
        if "tables" not in self.arranged and self._shared_for != columns:
            self._shared_for = columns
            whole = self.window().width() - _SIDE_WIDTH
            wanted = min(max(self.data.widths.natural_width() + 30, 300), round(whole * 0.375))
            tables.setSizes([wanted, whole - 4 * _GAP - wanted])

    def restore_layout(self, settings: QSettings) -> None:
        for name, splitter in self.splitters.items():
            if isinstance(state := settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(state)
                self.arranged.add(name)

    def save_layout(self, settings: QSettings) -> None:
        for name in self.arranged:
            settings.setValue(f"layout/{name}", self.splitters[name].saveState())

    def _show_sheets(self) -> None:
        names, source = self._document.origin.sheet_names, self._document.project.source
        self.sheet_box.setVisible(len(names) > 1 and source.sheet in names)
        if [self.sheet_box.itemText(i) for i in range(self.sheet_box.count())] != list(names):
            self.sheet_box.clear()
            self.sheet_box.addItems(names)
        self.sheet_box.setCurrentText(source.sheet)

    def _start_afresh(self) -> None:
        self.search.clear()
        self.reading_bar.hide()
        self.ranking.ranking.sort_key, self.ranking.ranking.is_descending = "rank", False
        for table in (self.data, self.ranking):
            table.scrollToTop()
            table.mirror_rows(NO_ITEMS, reveal=False)

    def _find_next_cell(self) -> None:
        """Row by row from the current cell, and round again from the top."""
        project, wanted = self._document.project, self.search.text().casefold()
        sheet, start = project.sheet, project.layout.body_start
        found = []
        for index, sheet_column in enumerate(sheet.columns if wanted else ()):
            codes, distinct = sheet_column.distinct
            matches = np.fromiter(
                (wanted in text.casefold() for text in distinct), np.bool_, len(distinct)
            )
            found.append((np.flatnonzero(matches[codes[start:]]) + start) * sheet.width + index)
        if found and len(cells := np.sort(np.concatenate(found))):
            current = self.data.currentIndex()
            here = (current.row() + start) * sheet.width + current.column()
            self.data.go_to(
                *divmod(int(cells[cells.searchsorted(here, "right") % len(cells)]), sheet.width)
            )
