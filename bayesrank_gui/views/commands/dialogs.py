"""Dialogs for the order of answers and a column's name."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from bayesrank_gui.tables.cells.answers import answer_key
from bayesrank_gui.views.data.cell_delegate import cell_editor
from bayesrank_gui.views.widgets.parts import (
    button,
    column,
    row,
    text_label,
)

_BUTTONS = QDialogButtonBox.StandardButton


class Dialog(QDialog):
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


class RenameDialog(Dialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        self.name = cell_editor()
        self.name.setText(title)
        self.name.setAccessibleName("Column name")
        self.name.selectAll()
        super().__init__(parent, "Rename column", column(self.name), "Rename")


class AnswerOrderDialog(Dialog):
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
