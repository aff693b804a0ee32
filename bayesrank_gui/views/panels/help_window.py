"""The manual, shown from the same Markdown files as docs/."""

import re
from importlib.resources import files

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.theme import colour, scaled, screen_theme
from bayesrank_gui.views.widgets.parts import button, column, row

GUIDE = "user-guide.md"
_MANUAL = files("bayesrank_gui.docs")
_WIDEST_PICTURE, _MARGIN = 830, 26


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that the same links work there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Browser(QTextBrowser):
    @guarded
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        picture = QImage.fromData((_MANUAL / "pictures" / QUrl(name).fileName()).read_bytes())
        if picture.width() <= _WIDEST_PICTURE:
            return picture
        return picture.scaledToWidth(_WIDEST_PICTURE, Qt.TransformationMode.SmoothTransformation)


def _anchor(heading: QTextBlock) -> None:
    named, cursor = QTextCharFormat(), QTextCursor(heading)
    named.setAnchor(True)
    named.setAnchorNames([anchor_of(heading.text())])
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(named)


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("BayesRank Help")
        self.browser = _Browser(openLinks=False)
        self.browser.setAccessibleName("Help")
        self.browser.setFont(scaled(self.font(), 1.08))
        self.browser.anchorClicked.connect(self._follow)
        self._back = button("Back to the user guide", lambda: self.show_page(GUIDE), "link")
        self._back.setAutoDefault(False)
        self.setLayout(column(self.browser, row(self._back, None), spacing=0))
        self.resize(_WIDEST_PICTURE + 3 * _MARGIN, 680)
        self._page = GUIDE

    def show_page(self, name: str, section: str = "") -> None:
        self._page = name
        self.browser.setMarkdown((_MANUAL / name).read_text("utf-8"))
        self._space_out()
        self._back.setVisible(name != GUIDE)
        self.show()
        self.browser.scrollToAnchor(section)
        self.raise_()
        self.activateWindow()

    def _follow(self, link: QUrl) -> None:
        """Only within the manual."""
        name = link.fileName() or self._page
        if link.isRelative() and (_MANUAL / name).is_file():
            self.show_page(name, link.fragment())

    def _space_out(self) -> None:
        document = self.browser.document()
        document.setDocumentMargin(_MARGIN)
        block = document.begin()
        while block.isValid():
            if block.blockFormat().headingLevel() > 1:
                spacing = QTextBlockFormat()
                spacing.setTopMargin(22)
                spacing.setBottomMargin(6)
                QTextCursor(block).mergeBlockFormat(spacing)
                _anchor(block)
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
