"""The score as a formula, to copy into a sheet or a query."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from bayesrank_gui.render.region import spreadsheet_marks
from bayesrank_gui.report.formula import Formula, Formulas
from bayesrank_gui.report.formula.writing import DATABASES
from bayesrank_gui.tables.sources.workbook.addresses import column_index
from bayesrank_gui.views.widgets.parts import (
    button,
    column,
    fitted_box,
    heading,
    holder,
    row,
    text_label,
)

_LINES = 4
_CELL = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,5})")


class _Section:
    def __init__(self, name: str, copy: Callable[[str, str], None]) -> None:
        self.box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.box.setAccessibleName(f"The formula for {name}")
        self.box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.box.setFixedHeight(self.box.fontMetrics().height() * _LINES + 16)
        self.notes, self._text = text_label(muted=True), ""
        self.copy = button(f"Copy for &{name}", lambda: copy(name, self._text))
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show(self, formula: Formula) -> None:
        self._text = formula.text  # The box would turn a header's no-break space into a plain one.
        self.box.setPlainText(formula.text)
        self.notes.setText(" ".join(formula.notes))
        self.copy.setEnabled(bool(formula.text))


class FormulaDialog(QDialog):
    def __init__(self, parent: QWidget, formulas: Formulas) -> None:
        super().__init__(parent)
        self.setWindowTitle("Copy the formula")
        self._formulas = formulas
        self.copied = ""
        """What the formula that went to the clipboard is for."""
        self.sheet, self.sql = (_Section(n, self._copy) for n in ("Excel or Google Sheets", "SQL"))
        self.corner = QLineEdit("A1", maxLength=9)
        self.corner.setAccessibleName("The top left cell of your table in your sheet")
        self.corner.setFixedWidth(self.fontMetrics().horizontalAdvance("AA0000") + 18)
        self.corner.textChanged.connect(self._write_sheet)
        asking = holder(row(text_label("Your table starts in", wraps=False), self.corner))
        self.database = fitted_box("Database", [each.name for each in DATABASES.values()])
        self.database.currentIndexChanged.connect(self._write_sql)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        layout = column(spacing=6, margins=(18, 16, 18, 14))
        for name, choice, section in (
            ("Spreadsheet", asking, self.sheet),
            ("Database", self.database, self.sql),
        ):
            layout.addLayout(row(heading(name), None, choice, section.copy, spacing=12))
            layout.addWidget(section.box)
            layout.addWidget(section.notes)
            layout.addSpacing(12)
        layout.addWidget(text_label(" ".join(formulas.notes)))
        layout.addWidget(close)
        self.setLayout(layout)
        asking.setVisible(formulas.needs_corner)
        self.setMinimumWidth(680)
        self._write_sheet()
        self._write_sql()
        self.sheet.copy.setDefault(True)

    def _write_sheet(self) -> None:
        if not (cell := _CELL.fullmatch(self.corner.text().strip())):
            self.sheet.show(Formula("", ("Type the top left cell of your table, such as B3.",)))
            return
        corner = int(cell[2]) - 1, column_index(cell[1].upper().encode())
        self.sheet.show(self._formulas.for_sheet(*spreadsheet_marks(), corner))

    def _write_sql(self) -> None:
        self.sql.show(
            self._formulas.for_sql(list(DATABASES.values())[self.database.currentIndex()])
        )

    def _copy(self, name: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.copied = name
        self.accept()
