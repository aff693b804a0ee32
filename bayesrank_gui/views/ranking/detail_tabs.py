"""The tabs under the tables, which show those of `PAGES` that the table has a use for."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QStackedWidget, QTabBar, QWidget

from bayesrank_gui.analysis.results.ranking import Results, in_own_words
from bayesrank_gui.analysis.words import shortened
from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.theme import screen_theme
from bayesrank_gui.views.ranking.notes_page import NotesPage
from bayesrank_gui.views.ranking.pages import PAGES, Page
from bayesrank_gui.views.widgets.parts import button, column, row, text_label

if TYPE_CHECKING:
    from bayesrank_gui.render.plots.base import Plot


class DetailTabs(QFrame):
    save_wanted = Signal()
    copy_wanted = Signal()
    cell_wanted = Signal(int, object)
    built = Signal()

    def __init__(self, document: Document, jobs: Jobs, listed: tuple[Page, ...] = PAGES) -> None:
        super().__init__()
        self.setObjectName("card")
        self._document, self._jobs, self._listed = document, jobs, listed
        self._ids = [page.id for page in listed]
        self.pages: dict[str, QWidget] = {}
        """Empty until `build_pages`."""
        self._plot_of: list[Plot | None] = [None] * len(listed)
        self._tools: dict[int, QWidget] = {}
        self.bar, self._stack = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.bar.setUsesScrollButtons(False)
        self.bar.setAccessibleName("Plots and details")
        for page in listed:
            self.bar.addTab(page.name)
        self.more, self._menu = QPushButton("More"), QMenu(self, toolTipsVisible=True)
        self.more.setProperty("tone", "tab")
        self.more.setAccessibleName("More plots and details")
        self.more.setMenu(self._menu)
        self.reset = button("Reset zoom", self.reset_zoom, "link")
        self._copy = button("Copy", self.copy_wanted.emit, "link")
        self._save = button("Save plot…", self.save_wanted.emit, "link")
        self._copy.setAccessibleName("Copy the plot as a picture")
        self._copy.setToolTip("Copies the plot as a picture.")
        self.group = text_label(muted=True, wraps=False)
        self.group.setContentsMargins(0, 0, 8, 0)
        right = self.group, self.reset, self._copy, self._save
        self._top = row(self.bar, self.more, None, *right, spacing=2, margins=(4, 0, 6, 0))
        self.setLayout(column(self._top, self._stack, spacing=0, margins=(2, 1, 2, 5)))
        self._menu.aboutToShow.connect(self._list_more)
        self.bar.currentChanged.connect(self._turn_to)
        self._awaited = ""
        document.project_changed.connect(self.build_pages)
        document.analysed.connect(self._show_awaited)
        document.analysed.connect(self._refresh_tabs)
        document.analysed.connect(self._refresh)
        document.selection_changed.connect(self._refresh)
        document.replaced.connect(self._start_afresh)
        self._refresh_tabs()
        self._refresh_buttons()

    def build_pages(self) -> None:
        """Once the start page has been painted, or when a table comes first."""
        if self.pages:
            return
        from bayesrank_gui.views.ranking.page_widgets import BUILDERS, plot_in

        for index, name in enumerate(self._ids):
            self.pages[name] = widget = BUILDERS[name](self._document, self._jobs)
            self._stack.addWidget(widget)
            self._plot_of[index] = plot_in(widget)
            if isinstance(widget, NotesPage):
                self.notes = widget.table
                widget.cell_wanted.connect(self.cell_wanted)
            if tools := getattr(widget, "tools", None):
                self._tools[index] = tools
                self._top.insertWidget(self._top.indexOf(self.reset), tools)
        for plot in self.plots:
            plot.item_clicked.connect(self._click_item)
            plot.zoomed.connect(self._refresh_buttons)
        self.apply_theme()
        self._turn_to(self.bar.currentIndex())
        self.built.emit()

    @property
    def plots(self) -> "list[Plot]":
        return [plot for plot in self._plot_of if plot]

    @property
    def plot(self) -> "Plot | None":
        """The one in view."""
        return self._plot_of[self.bar.currentIndex()]

    @property
    def needed_height(self) -> int:
        lines = self._listed[self.bar.currentIndex()].lines
        return self.bar.sizeHint().height() + lines * self.fontMetrics().height()

    def has_use(self, page: Page) -> bool:
        return page.has_use(self._document)

    def apply_theme(self) -> None:
        for plot in self.plots:
            plot.set_look(screen_theme(), self.font())

    def reset_zoom(self) -> None:
        if self.plot:
            self.plot.reset_zoom()

    def show_page(self, page_id: str) -> None:
        index = self._ids.index(page_id)
        if not self.has_use(self._listed[index]):
            return
        self.bar.setCurrentIndex(index)
        if not self.plot:
            self.pages[page_id].setFocus()

    def turn_to(self, page_id: str) -> None:
        """With no id, the first. The keyboard stays where it is."""
        self.bar.setCurrentIndex(self._ids.index(page_id) if page_id else 0)

    def show_page_when_ready(self, page_id: str) -> None:
        """For a table that has just been opened."""
        self._awaited = page_id

    def _show_awaited(self) -> None:
        if self._awaited and self._document.is_current:
            self.bar.setCurrentIndex(self._ids.index(self._awaited))
            self._awaited = ""

    def _start_afresh(self) -> None:
        self._awaited = ""
        for plot in self.plots:
            plot.is_zoomed = False

    def _turn_to(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self._refresh_tabs()
        self._refresh_buttons()

    def _refresh_tabs(self) -> None:
        bar, document, results = self.bar, self._document, self._document.results
        if not self.has_use(self._listed[bar.currentIndex()]):
            bar.setCurrentIndex(0)
        for index, page in enumerate(self._listed):
            count = page.count(document) if page.count else 0
            name = page.own_name(results) if page.own_name and results else page.name
            text = f"{name} ({count:,})" if count else name
            is_shown = index == bar.currentIndex() or (
                self.has_use(page) and page.has_tab(document)
            )
            if (text, is_shown) != (bar.tabText(index), bar.isTabVisible(index)):
                bar.setTabVisible(index, is_shown)
                bar.setTabText(index, text)  # Last, as only this lays the tabs out again.
            bar.setTabToolTip(index, self._tip(page, results))

    def _list_more(self) -> None:
        self._menu.clear()
        for page in self._listed:
            if self.has_use(page) and not page.has_tab(self._document):
                text = "\t".join((page.name, *map(_as_shown, page.keys[:1])))
                action = self._menu.addAction(text, partial(self.show_page, page.id))
                action.setToolTip(self._tip(page, self._document.results))

    def _tip(self, page: Page, results: Results | None) -> str:
        plot = self._plot_of[self._ids.index(page.id)]
        tip = f"{page.tip} {plot.caption} Scroll to zoom, drag to move." if plot else page.tip
        return plain_tip(in_own_words(tip, results))

    def _refresh(self) -> None:
        focus = self._document.focus
        for plot in self.plots:
            plot.is_from_bottom = focus.is_from_bottom
            plot.show_results(focus.results, focus.selection)
        self._refresh_buttons()

    def _refresh_buttons(self) -> None:
        plot = self.plot if self._document.results else None
        for index, tools in self._tools.items():
            tools.setVisible(index == self.bar.currentIndex())
        group = self._document.focus.group
        self.group.setText(f"In {shortened(group, 30)}" if group and plot else "")
        self._copy.setVisible(plot is not None)
        self._save.setVisible(plot is not None)
        self.reset.setVisible(is_zoomed := plot is not None and plot.is_zoomed)
        for link in (self._copy, self._save) if is_zoomed else ():  # The menus have them too.
            self._top.invalidate()
            link.setVisible(self._top.sizeHint().width() < self.contentsRect().width() - 4)

    def _click_item(self, item: int, adds: bool) -> None:
        clicked = np.array([item + self._document.focus.start]) if item >= 0 else NO_ITEMS
        self._document.select(
            np.setxor1d(self._document.selection, clicked) if adds else clicked, self
        )


def _as_shown(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
