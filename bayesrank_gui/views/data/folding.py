"""Decides when the data table shows, and when a strip stands in its place."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from bayesrank_gui.analysis.words import counted
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.project.narrowing.side_choices import with_price_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import is_blank_table
from bayesrank_gui.views.data.strip import Strip
from bayesrank_gui.views.data.table import DataTable
from bayesrank_gui.views.widgets.parts import button, holder, row, titled

_TITLE = "Your data"


class Folding(QObject):
    """Room decides once for each table. After that only the user folds it."""

    changed = Signal()

    def __init__(self, document: Document, table: DataTable, sheet_box: QWidget) -> None:
        super().__init__(table)
        self._document, self._table = document, table
        self._is_wanted: bool | None = None
        """None until a new table has a ranking, or the user gets to work in it."""
        self._decided_for: list[str] = []
        self._is_needed = True
        self._visited_in: Project | None = None
        self.hide_button = button("Hide", self.fold, "link")
        self.hide_button.setAccessibleName("Hide your data")
        self.hide_button.setToolTip("Gives the ranking the whole width.")
        self.prices = button("Add prices", self.add_prices, "link")
        self.prices.setToolTip("Adds a column for them, to see what is best for the money.")
        self.prices.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The Data menu has it too.
        tools = row(sheet_box, self.prices, self.hide_button, spacing=4)
        self.card = titled(_TITLE, holder(tools), table)
        self.strip = Strip(_TITLE)
        self.strip.setToolTip(plain_tip("Show your data, to check it or change it."))
        self.strip.hide()
        self.strip.clicked.connect(self.enter)
        self.strip.typed.connect(self._type)
        table.wanted.connect(self.unfold)
        document.replaced.connect(self._start_afresh)
        document.project_changed.connect(self._describe)

    @property
    def is_undecided(self) -> bool:
        return self._is_wanted is None

    def expect_table(self) -> None:
        """More rows under the same columns are an edit, not a new table."""
        if self._table.data.titles != self._decided_for:
            self._start_afresh()

    def decide(self, *, has_room: bool) -> None:
        self._settle(is_wanted=has_room or self._table.is_typing)

    def show_for(self, *, has_ranking: bool) -> None:
        """Without a ranking, the data is what there is to look at."""
        self._is_needed = not has_ranking
        self.hide_button.setVisible(has_ranking)
        self._show()

    def unfold(self) -> None:
        self._settle(is_wanted=True)
        self._show()

    def enter(self) -> None:
        self.unfold()
        self._table.setFocus()

    def fold(self) -> None:
        if not self._is_needed:
            self._table.finish_editing()
            self._settle(is_wanted=False)
            self._show()

    def toggle(self) -> None:
        if self._table.is_folded:
            self.enter()
        else:
            self.fold()

    def add_prices(self) -> None:
        self._table.finish_editing()
        self._document.edit_sheet("Add price column", with_price_column)
        self.enter()
        sheet, first = self._document.project.sheet, self._table.data.first_row
        self._table.type_at(first, sheet.width - 1 if sheet.height > first else 0)

    def visit(self) -> None:
        """For the keyboard on its way round the panes."""
        if self._table.is_folded:
            self.unfold()
            self._visited_in = self._document.project

    def leave(self) -> None:
        """A visit on which nothing was done leaves the table folded, as it was found."""
        if self._visited_in is self._document.project:
            self.fold()

    def _start_afresh(self) -> None:
        self._is_wanted = self._visited_in = None

    def _settle(self, *, is_wanted: bool) -> None:
        self._is_wanted, self._visited_in = is_wanted, None
        self._decided_for = self._table.data.titles

    def _show(self) -> None:
        table = self._table
        is_folded = table.is_folded if self._is_wanted is None else not self._is_wanted
        is_folded = is_folded and not self._is_needed
        if is_folded == table.is_folded:
            return
        going, coming = (self.card, self.strip) if is_folded else (self.strip, self.card)
        focus = table.window().focusWidget()
        coming.show()
        if focus and (focus is going or going.isAncestorOf(focus)):
            (self.strip if is_folded else table).setFocus(Qt.FocusReason.OtherFocusReason)
        going.hide()
        table.set_folded(is_folded)
        self.changed.emit()
        if not is_folded:
            table.scrollTo(table.currentIndex())

    def _type(self, event: QKeyEvent) -> None:
        self.enter()
        QApplication.sendEvent(self._table, event)

    def _describe(self) -> None:
        project, sheets = self._document.project, self._document.files.sheet_names
        rows = counted(project.sheet.height - project.layout.body_start, "row")
        self.prices.setVisible(is_blank_table(project))
        has_sheets = len(sheets) > 1 and project.source.sheet in sheets
        self.strip.show_detail(f"{rows} in {project.source.sheet}" if has_sheets else rows)
