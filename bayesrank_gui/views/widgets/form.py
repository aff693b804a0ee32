"""A drop-down with a field or two, which stays open until what is typed can be used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.views.widgets.parts import button, column, heading, row, set_tone, text_label
from bayesrank_gui.views.widgets.popup import Popup

_LEAST_LETTERS = 46


@dataclass(frozen=True)
class Blank:
    label: str
    text: str = ""
    example: str = ""


class Form(Popup):
    def __init__(
        self,
        under: QWidget,
        title: str,
        blanks: Sequence[Blank],
        hint: str,
        submit: Callable[[list[str]], None],
        links: Mapping[str, Callable[[], None]] | None = None,
    ) -> None:
        """`submit` refuses with a `TableError`. Remove gives it empty texts."""
        super().__init__(under)
        self._submit, self.fields = submit, []
        inputs = row(spacing=6)
        for blank in blanks:
            field = QLineEdit(blank.text, placeholderText=blank.example)
            field.setAccessibleName(blank.label)
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11) + 18)
            field.returnPressed.connect(self._apply)
            self.fields.append(field)
            inputs.addWidget(text_label(blank.label, wraps=False))
            inputs.addWidget(field)
        inputs.addStretch(1)
        actions = dict(links or {})
        if any(blank.text for blank in blanks):
            actions["Remove"] = partial(submit, [""] * len(blanks))
        self.links = {
            text: button(text, partial(self._leave_for, action), "link")
            for text, action in actions.items()
        }
        self.hint = text_label(hint, muted=True)
        self.hint.setMinimumWidth(self.fontMetrics().averageCharWidth() * _LEAST_LETTERS)
        foot = row(*self.links.values(), None, button("Apply", self._apply, "primary"), spacing=2)
        self.setLayout(
            column(heading(title), inputs, self.hint, foot, spacing=8, margins=(12, 10, 12, 10))
        )

    def drop_down(self) -> None:
        super().drop_down()
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def _apply(self) -> None:
        try:
            self._submit([field.text().strip() for field in self.fields])
        except TableError as error:
            self.hint.setText(str(error))
            set_tone(self.hint, "error")
            self.adjustSize()
        else:
            self.close()

    def _leave_for(self, action: Callable[[], None]) -> None:
        self.close()
        action()
