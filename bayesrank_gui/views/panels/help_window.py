"""The manual, shown from the same Markdown files as docs/."""

from importlib.resources import files

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from bayesrank_gui.render.theme import colour, scaled, screen_theme
from bayesrank_gui.views.widgets.parts import button, column, row

GUIDE = "user-guide.md"


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("BayesRank Help")
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName("Help")
        self.browser.setFont(scaled(self.font(), 1.08))
        self.browser.anchorClicked.connect(self._follow)
        self._back = button("Back to the user guide", lambda: self.show_page(GUIDE), "link")
        self._back.setAutoDefault(False)
        self.setLayout(column(self.browser, row(self._back, None), spacing=0))
        self.resize(820, 660)

    def show_page(self, name: str) -> None:
        self.browser.setMarkdown((files("bayesrank_gui.docs") / name).read_text("utf-8"))
        self._space_out()
        self._back.setVisible(name != GUIDE)
        self.show()
        self.raise_()
        self.activateWindow()

    def _follow(self, link: QUrl) -> None:
        """Only to other pages of the manual."""
        if link.isRelative() and (files("bayesrank_gui.docs") / link.fileName()).is_file():
            self.show_page(link.fileName())

    def _space_out(self) -> None:
        document = self.browser.document()
        document.setDocumentMargin(26)
        block = document.begin()
        while block.isValid():
            if block.blockFormat().headingLevel() > 1:
                spacing = QTextBlockFormat()
                spacing.setTopMargin(22)
                spacing.setBottomMargin(6)
                QTextCursor(block).mergeBlockFormat(spacing)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(5)
                look.setBorderBrush(colour(screen_theme().line))
                look.setBorder(1)
                look.setBorderStyle(look.BorderStyle.BorderStyle_Solid)
                look.setBorderCollapse(False)
                look.setCellSpacing(-1)
                look.setTopMargin(8)
                look.setBottomMargin(10)
                frame.setFormat(look)
