"""The tabs under the tables: the plots, the comparison and test of methods, and the notes."""

import numpy as np
from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from bayesrank_gui.analysis.text.table import notes_summary
from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.models.notes_model import NotesModel
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.plots.adjustment import AdjustmentPlot
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.posterior import PosteriorPlot
from bayesrank_gui.render.plots.ranges import RangesPlot
from bayesrank_gui.render.plots.rank_chances import RankChancesPlot
from bayesrank_gui.render.theme import screen_theme
from bayesrank_gui.views.ranking.compare_page import ComparePage
from bayesrank_gui.views.ranking.trial_page import MethodTestPage
from bayesrank_gui.views.widgets.parts import button, column, holder, row, text_label
from bayesrank_gui.views.widgets.tables import Table

TAB_NAMES = (
    "Posterior",
    "Ranges",
    "Adjustment",
    "Rank chances",
    "Compare methods",
    "Test methods",
    "Notes",
)


class DetailTabs(QFrame):
    save_wanted = Signal()
    cell_wanted = Signal(int, object)

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self.setObjectName("card")
        self._document = document
        self.compare, self.method_test = ComparePage(document), MethodTestPage(document, jobs)
        self.plots: list[Plot] = [
            PosteriorPlot(),
            RangesPlot(),
            AdjustmentPlot(),
            RankChancesPlot(),
            self.compare.plot,
        ]
        self._notes_model = NotesModel(document)
        self.notes = Table(self._notes_model, "Problems and notes")
        self.notes.horizontalHeader().setStretchLastSection(True)
        self.notes.horizontalHeader().hide()
        self.notes.verticalHeader().hide()
        self.notes.setTabKeyNavigation(False)
        self.notes.clicked.connect(self._jump)
        self.notes.activated.connect(self._jump)
        self.bar, self._pages = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.bar.setAccessibleName("Plots and details")
        self._notes_summary = text_label(muted=True)
        notes_page = holder(column(self._notes_summary, self.notes, margins=(10, 6, 6, 0)))
        pages: list[QWidget] = [*self.plots[:4], self.compare, self.method_test, notes_page]
        for name, page in zip(TAB_NAMES, pages, strict=True):
            self.bar.addTab(name)
            self._pages.addWidget(page)
        for index, plot in enumerate(self.plots):
            self.bar.setTabToolTip(
                index, plain_tip(plot.caption + " Scroll to zoom, drag to move.")
            )
            plot.item_clicked.connect(self._click_item)
        self._reset = button("Reset zoom", self.reset_zoom, "link")
        self._save = button("Save plot…", self.save_wanted.emit, "link")
        top = row(self.bar, None, self._reset, self._save, spacing=2, margins=(4, 0, 6, 0))
        self.setLayout(column(top, self._pages, spacing=0, margins=(2, 1, 2, 5)))
        self.bar.currentChanged.connect(self._show_page)
        document.analysed.connect(self._refresh)
        document.selection_changed.connect(self._refresh)
        document.replaced.connect(self._start_afresh)
        self.apply_theme()

    @property
    def plot(self) -> Plot | None:
        """The one in view."""
        index = self.bar.currentIndex()
        return self.plots[index] if index < len(self.plots) else None

    def apply_theme(self) -> None:
        for plot in self.plots:
            plot.set_look(screen_theme(), self.font())

    def reset_zoom(self) -> None:
        if self.plot:
            self.plot.reset_zoom()

    def show_tab(self, index: int) -> None:
        self.bar.setCurrentIndex(index)
        if not self.plot:
            (self.notes if self.notes.isVisible() else self.method_test.run_button).setFocus()

    def show_notes(self) -> None:
        self.show_tab(len(TAB_NAMES) - 1)

    def _start_afresh(self) -> None:
        for plot in self.plots:
            plot.is_zoomed = False

    def _show_page(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._refresh_buttons()

    def _refresh(self) -> None:
        for plot in self.plots:
            plot.show_results(self._document.results, self._document.selection)
        notes = self._notes_model.rowCount()
        self._notes_summary.setText(notes_summary(self._document.analysis))
        self.bar.setTabText(len(TAB_NAMES) - 1, f"Notes ({notes:,})")
        self._refresh_buttons()

    def _refresh_buttons(self) -> None:
        for each in (self._reset, self._save):
            each.setVisible(bool(self.plot and self._document.results))

    def _click_item(self, item: int, adds: bool) -> None:
        clicked = np.array([item], np.intp) if item >= 0 else NO_ITEMS
        self._document.select(
            np.setxor1d(self._document.selection, clicked) if adds else clicked, self
        )

    def _jump(self, index: QModelIndex) -> None:
        sheet_row, sheet_column = self._notes_model.place(index.row())
        if sheet_row is not None:
            self.cell_wanted.emit(sheet_row, sheet_column)
