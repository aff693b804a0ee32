"""The score as a formula, to copy into a sheet or a query."""

from functools import partial

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from bayesrank_gui.report.formula import Formulas
from bayesrank_gui.views.widgets.parts import button, column, heading, row, text_label

_LINES = 4


class FormulaDialog(QDialog):
    def __init__(self, parent: QWidget, formulas: Formulas) -> None:
        super().__init__(parent)
        self.setWindowTitle("Copy the formula")
        self.copied = ""
        """What the formula that went to the clipboard is for."""
        layout = column(spacing=6, margins=(18, 16, 18, 14))
        for name, text in (("Excel or Google Sheets", formulas.sheet), ("SQL", formulas.sql)):
            box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
            box.setAccessibleName(f"The formula for {name}")
            box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            box.setFixedHeight(box.fontMetrics().height() * _LINES + 16)
            copy = button(f"Copy for &{name}", partial(self._copy, name, text))
            layout.addLayout(row(heading(name), None, copy))
            layout.addWidget(box)
            layout.addSpacing(8)
        layout.addWidget(text_label(" ".join(formulas.notes), muted=True))
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        layout.addWidget(close)
        self.setLayout(layout)
        self.setMinimumWidth(620)

    def _copy(self, name: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.copied = name
        self.accept()
