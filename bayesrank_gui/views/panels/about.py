"""Help > About, and the licences that it opens."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPlainTextEdit, QWidget

from bayesrank_gui import __version__
from bayesrank_gui.models.notices import notices
from bayesrank_gui.views.widgets.parts import column, message_box
from bayesrank_gui.views.widgets.style import app_icon

_ABOUT = (
    f"BayesRank {__version__}\n\nRanks rated items by the evidence behind each rating. "
    "It makes no network connection.\n\nBuilt with Qt and PySide6 (LGPL 3), pyqtgraph, NumPy "
    "and SciPy. Qt is copyright © The Qt Company Ltd. and other contributors."
)
_LETTERS_ACROSS = 106  # The texts come with their own line breaks.


class LicencesWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Licences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Licences")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setPlainText(notices())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.text, buttons, margins=(10, 10, 10, 10)))
        self.resize(self.text.fontMetrics().horizontalAdvance("=" * _LETTERS_ACROSS), 620)


def show_about(window: QWidget) -> None:
    box = message_box(window, QMessageBox.Icon.NoIcon, _ABOUT)
    box.setIconPixmap(app_icon().pixmap(64, 64))
    licences = box.addButton("&Licences", QMessageBox.ButtonRole.ActionRole)
    licences.clicked.connect(lambda: LicencesWindow(window).show())
    done = box.addButton(QMessageBox.StandardButton.Ok)
    box.setDefaultButton(done)
    box.setEscapeButton(done)
    box.open()
