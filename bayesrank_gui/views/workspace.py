"""The window with a table in it: the reading, the verdict, both tables and the other panes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.answers import asked, starts_with_worst
from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.core.settings import Ask
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.editing.search import next_cell
from bayesrank_gui.project.project import Project
from bayesrank_gui.render.theme import screen_theme
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import what_is_missing
from bayesrank_gui.views.data.folding import Folding
from bayesrank_gui.views.data.table import DataTable
from bayesrank_gui.views.fairness import switches
from bayesrank_gui.views.panels.banners import VerdictBanner
from bayesrank_gui.views.panels.method_panel import MethodPanel
from bayesrank_gui.views.panels.why_panel import WhyPanel
from bayesrank_gui.views.panes import Panes
from bayesrank_gui.views.ranking.detail_tabs import DetailTabs
from bayesrank_gui.views.ranking.room import (
    USUAL_ROWS,
    is_short,
    ranking_width,
    row_count,
    table_heights,
)
from bayesrank_gui.views.ranking.table import RankingTable
from bayesrank_gui.views.ranking.title_row import AskingBar
from bayesrank_gui.views.reading.details import ReadingDetails
from bayesrank_gui.views.reading.line import ReadingLine
from bayesrank_gui.views.reading.question import QuestionPanel
from bayesrank_gui.views.widgets.parts import choice_box, column, topped


class Workspace(QWidget):
    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self.document = document
        self.rereader = rereader = Rereader(document, jobs, self.is_user_busy)
        self.line = ReadingLine(document, rereader)
        self.details = ReadingDetails(document, rereader)
        self.verdict, self.question = VerdictBanner(document), QuestionPanel(document, rereader)
        self.data, self.ranking = DataTable(document), RankingTable(document)
        self.tabs = DetailTabs(document, jobs)
        self.why, self.method = WhyPanel(document), MethodPanel(document)
        self.why.setObjectName("reason")
        self.why.setAccessibleName("Why this rank")
        self.why.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # The arrow keys scroll a long one.
        self.sheet_box = choice_box("Sheet")
        self.sheet_box.setMinimumContentsLength(14)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.setToolTip(
            "Filters the ranking by name. Enter finds the next cell in your data."
        )
        self.search.setFixedWidth(130)
        self.asking = AskingBar(document, rereader, self.ranking, self.search)
        self.folding = Folding(document, self.data, self.sheet_box)
        self.panes = Panes(
            self.verdict,
            self.folding,
            topped(self.asking, self.ranking),
            self.question,
            self.tabs,
            self.why,
            self.method,
        )
        self._expected: Project | None = None
        self._followed: Ask = "pick"
        layout = column(self.line, self.details, self.panes, spacing=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setMinimumSize(
            self.fontMetrics().averageCharWidth() * 150, self.fontMetrics().height() * 32
        )
        self.search.textChanged.connect(self.ranking.search)
        self.search.returnPressed.connect(self._find_next_cell)
        self.folding.changed.connect(self._share_room)
        self.tabs.bar.currentChanged.connect(lambda: self._share_room())
        self.ranking.fitted.connect(self._share_room)
        self.tabs.cell_wanted.connect(self.go_to_cell)
        self.verdict.notes.change_wanted.connect(partial(self.show_page, "time"))
        self.line.more.toggled.connect(self.details.unfold)
        self.question.other_wanted.connect(self._answer_by_hand)
        document.project_changed.connect(self._show_sheets)
        document.project_changed.connect(self._arrange)
        document.analysed.connect(self._arrange)
        document.analysed.connect(self._offer_question)
        document.analysed.connect(self._follow_question)
        document.replaced.connect(self._start_afresh)
        self._show_sheets()

    @property
    def data_or_strip(self) -> QWidget:
        return self.folding.strip if self.data.is_folded else self.data

    def is_user_busy(self) -> bool:
        """With a cell, a menu or a dialog, from under which the table must not be taken away."""
        # A dialog is hidden a moment before its answer is acted on, but stays modal until then.
        dialogs = (each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog))
        parents = (dialog.parentWidget() for dialog in dialogs if dialog.isModal())
        is_asked = any(parent and parent.window() is self.window() for parent in parents)
        return is_asked or bool(QApplication.activePopupWidget()) or self.data.is_typing

    def expect_question(self) -> None:
        """A whole table has just come in. Only a question about such a one takes the focus."""
        self._expected = self.document.project
        self.folding.expect_table()

    def apply_theme(self) -> None:
        self.tabs.apply_theme()
        self.data.theme = self.ranking.theme = screen_theme()

    def go_to_cell(self, sheet_row: int, sheet_column: int | None) -> None:
        """`sheet_row` is from a note, and the row may have moved since that was made."""
        noted, project = self.document.analysis.project.sheet, self.document.project
        if sheet_row >= project.sheet.height or noted.row(sheet_row) != project.sheet.row(
            sheet_row
        ):
            return
        if sheet_row < project.layout.body_start:
            self.line.more.setChecked(True)  # The header row decides what is a title.
            return
        self.data.go_to(sheet_row, sheet_column)
        self.data.setFocus()

    def show_pasted(self, sheet_row: int, sheet_column: int) -> None:
        if self.data.is_folded:
            self.data.go_to(sheet_row, sheet_column)
        self.folding.unfold()

    def toggle_details(self) -> None:
        self.line.more.toggle()
        is_open = not self.details.isHidden()
        (self.details.table.header_box if is_open else self.data_or_strip).setFocus()

    def show_page(self, page_id: str) -> None:
        self.tabs.show()  # They make way for a question, but its notes may be wanted.
        self.tabs.show_page(page_id)

    def show_notes(self) -> None:
        self.show_page("notes")

    def ask_half_life(self) -> None:
        switches.ask_half_life(self.document, self.verdict)

    def filter_by_column(self) -> None:
        self.asking.filters.edit(max(self.data.currentIndex().column(), 0))

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def clear_selection(self) -> None:
        if self.search.hasFocus():
            self.search.clear()
            self.ranking.setFocus()
        self.document.select(NO_ITEMS)
        self.data.mirror_rows(NO_ITEMS, reveal=False)

    def focus_next_pane(self, step: int = 1) -> None:
        every: list[tuple[QWidget, QWidget]] = [
            (self.line, self.line.next_part),
            (self.details, self.details.table.header_box),
            (self.verdict, self.verdict.order),
            (
                self.verdict,
                self.verdict.question
                if self.verdict.question.isVisible()
                else self.verdict.notes.links[0],
            ),
            (self.data_or_strip, self.data_or_strip),
            *((self.question, first) for first in self.question.cards[:1]),
            (self.ranking, self.ranking),
            (self.tabs, self.tabs.bar),
            (self.why, self.why),
            (self.method, self.method.method_box),
        ]
        panes = [(pane, first) for pane, first in every if first.isVisible()]
        focus = QApplication.focusWidget()
        inside = (
            i
            for i, (pane, _) in enumerate(panes)
            if focus and (pane is focus or pane.isAncestorOf(focus))
        )
        target = panes[(next(inside, -1) + step) % len(panes)][1]
        target.setFocus(Qt.FocusReason.TabFocusReason)
        if target is self.folding.strip:
            self.folding.visit()
        else:
            self.folding.leave()

    def _arrange(self) -> None:
        """A question replaces the ranking at once, and goes when there is a ranking to show."""
        project, analysis = self.document.project, self.document.analysis
        is_unread = what_is_missing(project.layout.roles) or analysis.reading.needs_order
        has_cards = bool(analysis.cards)
        has_ranking = not (is_unread or project.questions or has_cards)
        self._fold_for(analysis.listing if has_ranking else None)
        self.folding.show_for(has_ranking=has_ranking)
        focus = self.window().focusWidget()
        self.panes.show_for(has_ranking=has_ranking, has_cards=has_cards)
        if has_ranking or has_cards:
            self._share_room()
        if focus and self.panes.isAncestorOf(focus) and not focus.isVisibleTo(self):
            shown = (self.ranking, *self.question.cards[:1], self.verdict.order, self.data)
            next(each for each in shown if each.isVisibleTo(self)).setFocus()

    def _fold_for(self, listing: Listing | None) -> None:
        if listing and self.folding.is_undecided and self.document.is_read:
            wanted = ranking_width(self.ranking, listing)
            fits = self.panes.has_room(self.data, wanted)
            self.folding.decide(has_room=fits or is_short(self.data))

    def _share_room(self) -> None:
        listing = self.document.analysis.listing
        self.panes.share_width(self.data, self.ranking.least_width)
        items = row_count(listing) if listing else USUAL_ROWS
        usual, whole = table_heights(self.ranking, self.data, items)
        is_firm = bool(listing and listing.is_overview)
        self.panes.share_height(usual, whole, self.tabs.needed_height, is_firm=is_firm)

    def _follow_question(self) -> None:
        """Each question opens on its own plot, and at the end of the list that it is about."""
        listing = self.document.analysis.listing
        if not (listing and self.document.is_current) or listing.first.question == self._followed:
            return
        results = listing.first
        self._followed = results.question
        self.tabs.turn_to(asked(results).plot(results))
        is_worst_first = starts_with_worst(results) and not listing.is_overview
        if is_worst_first != self.ranking.ranking.is_worst_first and not results.periods:
            self.ranking.turn_over()

    def _offer_question(self) -> None:
        if self.document.analysis.project is self._expected and self.document.is_current:
            self._expected = None
            if self.document.analysis.cards and not self.is_user_busy():
                self.question.cards[0].setFocus()
            elif self.verdict.order.isVisible() and not self.is_user_busy():
                self.verdict.order.setFocus()

    def _answer_by_hand(self, topic: Topic) -> None:
        if topic.is_about_columns:
            self.line.next_part.setFocus()
            self.line.next_part.click()
        else:
            self.line.more.setChecked(True)
            self.details.ratings.high.setFocus()
            self.details.ratings.high.selectAll()

    def _show_sheets(self) -> None:
        names, source = self.document.files.sheet_names, self.document.project.source
        self.sheet_box.setVisible(len(names) > 1 and source.sheet in names and not source.is_update)
        if [self.sheet_box.itemText(i) for i in range(self.sheet_box.count())] != list(names):
            self.sheet_box.clear()
            self.sheet_box.addItems(names)
        self.sheet_box.setCurrentText(source.sheet)

    def _start_afresh(self) -> None:
        self.search.clear()
        self.line.more.setChecked(False)
        self.expect_question()
        self.ranking.forget_order()
        self._followed = "pick"
        self.tabs.turn_to("")
        for table in (self.data, self.ranking):
            table.scrollToTop()
            table.mirror_rows(NO_ITEMS, reveal=False)

    def _find_next_cell(self) -> None:
        current = self.data.currentIndex()
        here = current.row() + self.data.data.first_row, current.column()
        if found := next_cell(self.document.project, self.search.text(), here):
            self.data.go_to(*found)
