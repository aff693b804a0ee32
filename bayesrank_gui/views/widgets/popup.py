"""A panel that drops down under a control, and closes with a click elsewhere."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget


class Popup(QFrame):
    def __init__(self, under: QWidget) -> None:
        super().__init__(under.window(), Qt.WindowType.Popup)
        self.setObjectName("picker")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # Or a click would open it again.
        self._corner = under.mapToGlobal(QPoint(0, under.height() + 3))
        self._screen = under.screen().availableGeometry()

    @property
    def room_below(self) -> int:
        return self._screen.bottom() - self._corner.y()

    def drop_down(self) -> None:
        self.adjustSize()
        left = min(self._corner.x(), self._screen.right() - self.width())
        self.move(max(left, self._screen.left()), self._corner.y())
        self.show()
