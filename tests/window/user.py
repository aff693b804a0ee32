"""Drives the real window with key presses and clicks. Only the native file dialogs are faked."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from bayesrank_gui.views.main_window import MainWindow
from bayesrank_gui.views.widgets.parts import settle_layouts


class User:
    def __init__(self, qtbot, monkeypatch):
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        self.windows = []
        self.dialog_texts = []
        self._is_hurrying = False
        self.turn_to(MainWindow())

    def turn_to(self, window):
        if window not in self.windows:
            self.windows.append(window)
        self.window, self.document, self.space = window, window.document, window.workspace
        window.resize(1366, 740)
        window.show()
        self.wait()

    @contextmanager
    def hurrying(self):
        """Acts faster than any worker: results reach the window only after this block."""
        self._is_hurrying = True
        yield
        self._is_hurrying = False
        self.wait()

    def wait(self):
        """Until the window is active and its results are complete."""
        if self._is_hurrying:
            return
        window, document = self.window, self.document
        if not QApplication.activeModalWidget() and not QApplication.activePopupWidget():
            self._qtbot.waitUntil(self._activate)
        self.until(
            lambda: (
                not window.jobs.running and document.is_current and document.analysis.is_complete
            )
        )
        settle_layouts()

    def _activate(self):
        """Asked again and again: with no window manager, a closing dialog leaves none active."""
        self.window.activateWindow()
        return self.window.isActiveWindow()

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=20_000)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            if popup := QApplication.activePopupWidget():
                target = popup.focusWidget() or popup
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        if self.window.isVisible():
            self.wait()

    def type(self, text):
        """A tab is the Tab key, and a line break is Enter."""
        keys = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
        for character in text:
            QTest.keyClick(QApplication.focusWidget(), keys.get(character, character))
        self.wait()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(
            widget, Qt.MouseButton.LeftButton, modifier, point or widget.rect().center()
        )
        self.wait()

    def click_cell(self, table, row, column, modifier=Qt.KeyboardModifier.NoModifier):
        self.click(
            table.viewport(), table.visualRect(table.model().index(row, column)).center(), modifier
        )

    def pick(self, part, text):
        """Two clicks: one on a part of the reading, and one in its list."""
        self.click(part)
        self.click_entry(text)

    def click_entry(self, text, *, on_box=False, modifier=Qt.KeyboardModifier.NoModifier):
        entries = QApplication.activePopupWidget().list
        (item,) = entries.findItems(text, Qt.MatchFlag.MatchExactly)
        entries.scrollToItem(item)
        point = QPoint(15 if on_box else 60, entries.visualItemRect(item).center().y())
        self.click(entries.viewport(), point, modifier)

    def tick(self, first, last):
        """A run of columns in the open list."""
        self.click_entry(first, on_box=True)
        self.click_entry(last, modifier=Qt.KeyboardModifier.ShiftModifier)
        self.click(QApplication.activePopupWidget().done)

    def fill_in(self, field, text):
        field.setFocus()
        field.selectAll()
        self.type(f"{text}\n")

    def card(self, words):
        (card,) = (each for each in self.space.question.cards if words in each.title.text())
        return card

    def ranked(self):
        """Each item's name, count and average, best first."""
        results = self.document.results
        return [
            (results.names[i], results.value("ratings", i), round(results.value("average", i), 4))
            for i in results.ranked
        ]

    def choose(self, command):
        self.window.menus.actions[command].trigger()
        self.wait()

    def will_answer(self, label, prepare=lambda dialog: None):
        """Presses this button in the next dialog."""

        def answer():
            if not (dialog := QApplication.activeModalWidget()):
                QTimer.singleShot(5, self.window, answer)
                return
            prepare(dialog)
            self.dialog_texts.append(dialog.property("text"))
            buttons = {
                each.text().replace("&", ""): each for each in dialog.findChildren(QAbstractButton)
            }
            buttons[label].click() if label in buttons else dialog.reject()

        QTimer.singleShot(0, self.window, answer)

    def will_pick(self, path):
        for name in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    def open(self, path):
        self.will_pick(path)
        self.press("Ctrl+O")

    def pause(self):
        """Long enough for a result that is ready to be shown."""
        self._qtbot.wait(100)

    def ranking(self, label):
        model = self.space.ranking.model()
        column = model.labels.index(label)
        return [model.index(row, column).data() for row in range(model.rowCount())]

    def cells(self):
        model = self.space.data.model()
        columns = range(model.columnCount())
        return [
            [model.index(row, column).data() for column in columns]
            for row in range(model.rowCount())
        ]
