"""Dialogs for the report's options, the order of answers and a column's name."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.rater_rows import rater_rows
from bayesrank_gui.analysis.text.words import counted, plural
from bayesrank_gui.project.project import LONGEST_NOTE, LONGEST_TITLE, ReportOptions
from bayesrank_gui.render.region import decimal_mark
from bayesrank_gui.tables.cells.answers import answer_key
from bayesrank_gui.views.data.cell_delegate import cell_editor
from bayesrank_gui.views.widgets.parts import (
    NumberField,
    button,
    choice_box,
    column,
    row,
    text_label,
)

_BUTTONS = QDialogButtonBox.StandardButton


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, content: QLayout, confirm: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        box = QDialogButtonBox(_BUTTONS.Ok | _BUTTONS.Cancel)
        self.confirm = box.button(_BUTTONS.Ok)
        self.confirm.setText(confirm)
        box.accepted.connect(self.accept)
        box.rejected.connect(self.reject)
        self.setLayout(column(content, box, spacing=14, margins=(18, 16, 18, 14)))
        self.confirm.setDefault(True)
        self.setMinimumWidth(420)

    def is_confirmed(self) -> bool:
        """Shows the dialog once. Its fields can be read until control returns to the event loop."""
        confirmed = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return confirmed


class RenameDialog(_Dialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        self.name = cell_editor()
        self.name.setText(title)
        self.name.setAccessibleName("Column name")
        self.name.selectAll()
        super().__init__(parent, "Rename column", column(self.name), "Rename")


class ExportDialog(_Dialog):
    def __init__(
        self, parent: QWidget, analysis: Analysis, report: ReportOptions, kind: str
    ) -> None:
        total, noun = len(analysis.reading.names), analysis.reading.noun
        self.title = QLineEdit(report.title, maxLength=LONGEST_TITLE)
        self.title.setPlaceholderText(f"Ranking of {plural(noun)}")
        self.note = QPlainTextEdit(report.note, tabChangesFocus=True)
        self.note.setPlaceholderText("Optional: what this is for, or where the ratings came from")
        self.note.setFixedHeight(self.note.fontMetrics().height() * 5)
        self.note.textChanged.connect(self._limit_note)
        overview = listing if (listing := analysis.listing) and listing.is_overview else None
        rows = counted(total, "result" if overview and overview.repeats_items else noun)
        self.everything = QRadioButton(f"&All {rows}")
        self.best = QRadioButton("The &best of each group:" if overview else "Only the &best")
        # Those that miss a target, or have fallen, are not among the best.
        asks_of_all = overview and (
            overview.first.target is not None or overview.first.fairness.periods
        )
        (
            self.best if report.items or (overview and not asks_of_all) else self.everything
        ).setChecked(True)
        self.count = NumberField("How many items", 1, 2e9, 0)
        self.count.show_value(report.items or _usual_count(analysis))
        self.count.valueChanged.connect(self.best.click)
        self.dialect = choice_box("Numbers")
        self.dialect.addItems(
            ["4.5, with commas between columns", "4,5, with semicolons between columns"]
        )
        self.dialect.setCurrentIndex(decimal_mark() == ",")
        form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        if kind != "CSV":
            form.addRow("&Title", self.title)
            form.addRow("&Note", self.note)
        form.addRow("Items", row(self.everything, self.best, self.count, None))
        raters = plural(analysis.reading.rater_noun)
        self.names_raters = QCheckBox(f"Name the {raters}, and list how &harsh each is")
        self.names_raters.setChecked(report.names_raters)
        form.addRow("", self.names_raters)
        form.setRowVisible(self.names_raters, kind != "CSV" and bool(rater_rows(analysis)))
        if kind == "CSV":
            form.addRow("N&umbers", self.dialect)
        super().__init__(parent, f"Export {kind}", form, "Export…")

    def options(self) -> ReportOptions:
        self.count.interpretText()
        items = int(self.count.value()) if self.best.isChecked() else None
        return ReportOptions(
            title=self.title.text(),
            note=self.note.toPlainText(),
            items=items,
            names_raters=self.names_raters.isChecked(),
        )

    def decimal(self) -> str:
        return ".,"[self.dialect.currentIndex()]

    def _limit_note(self) -> None:
        if len(text := self.note.toPlainText()) > LONGEST_NOTE:
            self.note.setPlainText(text[:LONGEST_NOTE])
            self.note.moveCursor(self.note.textCursor().MoveOperation.End)


def _usual_count(analysis: Analysis) -> int:
    """As many as the overview shows, or as make the cut."""
    if analysis.listing and analysis.listing.is_overview:
        return analysis.listing.leaders_shown
    return min(len(analysis.reading.names), analysis.project.settings.top or 10)


class AnswerOrderDialog(_Dialog):
    def __init__(self, parent: QWidget, answers: Sequence[str], no_answers: Sequence[str]) -> None:
        self.list = QListWidget()
        self.list.setAccessibleName("Answers, best first")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        skipped = set(map(answer_key, no_answers))
        for answer in answers:
            item = QListWidgetItem(answer, self.list)
            is_skipped = answer_key(answer) in skipped
            item.setCheckState(Qt.CheckState.Unchecked if is_skipped else Qt.CheckState.Checked)
        self.list.setCurrentRow(0)
        up, down = (
            button("Move &up", lambda: self._move(-1)),
            button("Move &down", lambda: self._move(1)),
        )
        for each in (up, down):
            each.setAutoDefault(False)
        intro = text_label(
            "Drag the answers into order, best at the top. Untick any that mean “no answer”."
        )
        content = column(intro, row(self.list, column(up, down, None)), spacing=10)
        super().__init__(parent, "Order of answers", content, "Use this order")
        self.list.itemChanged.connect(self._check)
        self._check()

    def answers(self, state: Qt.CheckState) -> list[str]:
        """Best first."""
        items = (self.list.item(index) for index in range(self.list.count()))
        return [item.text() for item in items if item.checkState() == state]

    def _check(self) -> None:
        self.confirm.setEnabled(len(self.answers(Qt.CheckState.Checked)) >= 2)

    def _move(self, step: int) -> None:
        place = self.list.currentRow()
        if place >= 0 and 0 <= place + step < self.list.count():
            self.list.insertItem(place + step, self.list.takeItem(place))
            self.list.setCurrentRow(place + step)
