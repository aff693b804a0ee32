"""Commands that change the table's rows, columns and roles."""

from functools import partial

from PySide6.QtCore import QPoint, Qt

from bayesrank_gui.analysis.words import counted, listed
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.project.adding.merge import merge_names, merge_rows, namesakes, parting_columns
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.editing.copies import toggle_duplicates
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.details import answers_best_first, with_order
from bayesrank_gui.project.reading.interpret import set_role, swap_rows_and_columns
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import PAIRED, SHAREABLE, Role, Shape
from bayesrank_gui.tables.sheet import Mark
from bayesrank_gui.views.commands.dialogs import AnswerOrderDialog, RenameDialog
from bayesrank_gui.views.commands.shell import Shell
from bayesrank_gui.views.data.role_header import role_menu


class DataCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document, self._table = shell, shell.document, shell.workspace.data
        self._rereader = shell.workspace.rereader
        self._table.header.role_clicked.connect(self.choose_role)
        self._table.header.sectionDoubleClicked.connect(self.rename_column)
        shell.workspace.verdict.order_wanted.connect(self.order_answers)
        shell.workspace.details.ratings.order_wanted.connect(self.order_answers)

    @property
    def _column(self) -> int:
        return self._table.current_column()

    def clear_cells(self) -> None:
        if self._table.hasFocus():
            self._document.edit_sheet(
                "Clear cells", partial(edits.fill, blocks=self._table.sheet_blocks())
            )

    def insert_rows(self) -> None:
        rows, height = self._table.sheet_rows(), self._document.project.sheet.height
        before = int(rows[0]) if len(rows) else height
        self._document.edit_sheet(
            "Insert rows", partial(edits.insert_rows, before=before, count=max(len(rows), 1))
        )
        if self._document.project.sheet.height > height:
            self._table.type_at(before, self._column)

    def delete_rows(self) -> None:
        if len(rows := self._chosen_rows()):
            was_chosen_here = not self._table.is_following
            self._document.edit_sheet("Delete rows", partial(edits.delete_rows, rows=rows))
            if was_chosen_here:
                self._table.go_to(min(int(rows[0]), self._document.project.sheet.height - 1))
            else:  # The next row of the data is not the next of the ranking.
                self._document.select(NO_ITEMS)
            self._shell.status.flash(f"Deleted {counted(len(rows), 'row')}.")

    def insert_column(self, offset: int) -> None:
        before, width = self._column + offset, self._document.project.sheet.width
        self._document.edit_sheet(
            "Insert column", partial(edits.insert_columns, before=before, count=1)
        )
        if self._document.project.sheet.width > width:
            row = self._table.currentIndex().row() + self._table.data.first_row
            self._table.type_at(row, before)

    def delete_columns(self) -> None:
        doomed = self._table.selected_columns()
        # Selecting whole rows selects every column, which is not a wish to delete them all.
        if not 0 < len(doomed) < self._document.project.sheet.width:
            if self._table.is_following or not (doomed or self._table.shows_cursor):
                self._shell.status.flash("Select the columns to delete in your data.")
                return
            doomed = [self._column]
        before = self._document.project
        self._document.edit_sheet("Delete columns", partial(edits.delete_columns, doomed=doomed))
        if any(before.scope.filters_on(column) for column in doomed):
            self._shell.notice.tell("The filter on that column has gone with it.")
        elif before.group_column in doomed:
            self._shell.notice.tell("The groups have gone with their column.")

    def rename_column(self, column: int | None = None) -> None:
        self._table.wanted.emit()
        column = self._column if column is None else column
        dialog = RenameDialog(self._shell.window, self._table.data.titles[column])
        if dialog.is_confirmed():
            self._document.edit_sheet(
                "Rename column",
                partial(edits.rename_column, column=column, title=dialog.name.text()),
            )

    def swap(self) -> None:
        self._table.wanted.emit()
        self._document.edit_sheet("Swap rows and columns", swap_rows_and_columns)

    def toggle_left_out(self) -> None:
        if len(rows := self._chosen_rows()):
            self._table.hold_selection()  # They leave the ranking, and may be wanted back.
            leave = not self._document.project.sheet.marks[rows].all()
            label = "Leave rows out" if leave else "Include rows"
            self._document.edit_sheet(label, partial(edits.leave_out, rows=rows, left_out=leave))

    def sort(self, descending: bool) -> None:
        """Whichever table has the focus, by its current column."""
        ranking = self._shell.workspace.ranking
        if (ranking.hasFocus() or self._table.is_folded) and ranking.ranking.columns:
            ranking.sort_by(max(ranking.currentIndex().column(), 0), descending)
        else:
            self._document.edit_sheet(
                "Sort rows", partial(edits.sort_rows, column=self._column, descending=descending)
            )

    def merge_selected(self) -> None:
        layout = self._document.project.layout
        if layout.shape is Shape.GAMES or (layout.is_contest and Role.ITEM not in layout.roles):
            self._merge_names()
            return
        reading, rows = self._document.whole_reading(), self._table.sheet_rows()
        rows = rows[reading.item_of_row[rows] >= 0]
        if len(set(reading.item_of_row[rows].tolist())) < 2:
            self._shell.notice.tell(
                "Select the rows of two or more items to merge. The first one's name is kept."
            )
            return
        before = self._document.project
        self._document.edit_sheet("Merge rows", partial(merge_rows, reading=reading, groups=[rows]))
        if self._document.project is before:
            return
        self._table.go_to(int(rows[0]))
        self._shell.status.flash(
            f"Merged into {quoted(reading.names[reading.item_of_row[rows[0]]])}."
        )

    def _merge_names(self) -> None:
        """The one with the most games keeps its name."""
        items, reading = self._document.selected_now(), self._document.reading()
        if len(items) < 2 or reading.ratings is None:
            self._shell.notice.tell("Select two or more names in the ranking to merge them.")
            return
        before = self._document.project
        names = reading.names[items[(-reading.ratings.count[items]).argsort(kind="stable")]]
        self._document.edit_sheet("Merge names", partial(merge_names, names=names.tolist()))
        if self._document.project is not before:
            self._shell.status.flash(f"Merged into {quoted(names[0])}.")

    def merge_namesakes(self) -> None:
        reading, project = self._document.whole_reading(), self._document.project
        if groups := namesakes(project, reading):
            self._document.edit_sheet(
                "Merge rows", partial(merge_rows, reading=reading, groups=groups)
            )
            self._shell.status.flash(
                f"Merged {counted(sum(map(len, groups)), 'row')} into {len(groups):,}."
            )
        elif reading.ratings is None:
            self._shell.notice.tell("First choose how to read this table.")
        elif (
            project.layout.shape is Shape.REVIEWS
            or project.layout.pools_rows
            or project.layout.is_contest
        ):
            self._shell.notice.tell("Rows with the same name already count as one item.")
        elif self._document.quirks.repeats and (parting := parting_columns(project)):
            titles = listed([quoted(reading.titles[column]) for column in parting], "or")
            self._shell.notice.tell(
                f"The rows that share a name differ in {titles}, which merging would lose. To rank "
                "them as one, choose “Add them up” in the line at the top."
            )
        else:
            self._shell.notice.tell("No two usable rows have the same name.")

    def choose_role(self, column: int | None = None) -> None:
        self._table.wanted.emit()
        column = self._column if column is None else column
        self._rereader.catch_up()
        current = self._document.project.layout.roles[column]
        menu = role_menu(self._table, self._table.data, current, partial(self._set_role, column))
        menu.popup(self._table.under_header(column) + QPoint(2, 0))

    def order_answers(self) -> None:
        self._rereader.catch_up()
        project = self._document.project
        answers = answers_best_first(project, self._document.whole_reading())
        dialog = AnswerOrderDialog(self._shell.window, answers, project.layout.no_answers)
        if dialog.is_confirmed():
            order, skipped = (
                dialog.answers(state) for state in (Qt.CheckState.Checked, Qt.CheckState.Unchecked)
            )
            self._document.apply("Order the answers", with_order(project, order, skipped))

    def toggle_duplicates(self) -> None:
        def report(before: Project, after: Project) -> None:
            old, new = (int((p.sheet.marks == Mark.DUPLICATE).sum()) for p in (before, after))
            rows = counted(abs(new - old), "duplicate row")
            if new == old:
                self._shell.notice.tell("No row repeats another in every cell.")
            else:
                self._shell.status.flash(f"{'Left out' if new > old else 'Brought back'} {rows}.")

        self._rereader.change("Change duplicate rows", toggle_duplicates, report)

    def _chosen_rows(self) -> Ints:
        if not len(rows := self._table.sheet_rows()):
            is_lost = self._table.is_following and not self._document.is_read
            self._shell.status.flash(
                "The selected items have just changed. Select them again."
                if is_lost
                else "No row is selected."
            )
        return rows

    def _set_role(self, column: int, role: Role) -> None:
        """A role that several columns can have goes to all the selected ones."""
        project, chosen = self._document.project, self._table.selected_columns()
        several = (
            role in SHAREABLE | PAIRED and column in chosen and len(chosen) < project.sheet.width
        )
        columns = chosen if several else [column]
        if not project.layout.settled or any(
            project.layout.roles[each] is not role for each in columns
        ):
            change = partial(set_role, columns=columns, role=role)
            self._rereader.change("Change what a column holds", change)
