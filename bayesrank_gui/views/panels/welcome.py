"""The empty window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from bayesrank_gui.project.examples import Example, examples
from bayesrank_gui.views.widgets.parts import button, column, heading, holder, row, text_label
from bayesrank_gui.views.widgets.style import app_icon

_PITCH = (
    "Is 100% of 10 reviews better than 96% of 50? BayesRank weighs each rating by the evidence "
    "behind it, and says how sure the result is."
)


class Welcome(QWidget):
    def __init__(
        self,
        paste: Callable[[], None],
        open_file: Callable[[], None],
        start_blank: Callable[[], None],
        open_example: Callable[[Example], None],
    ) -> None:
        super().__init__()
        icon = QLabel(pixmap=app_icon().pixmap(84, 84))
        keys = QKeySequence(QKeySequence.StandardKey.Paste).toString(
            QKeySequence.SequenceFormat.NativeText
        )
        self.invitation = heading(
            f"Paste your ratings ({keys}), drop a file here, or try an example", 1.6
        )
        pitch = text_label(_PITCH, muted=True)
        pitch.setFixedWidth(520)
        self.paste_button = button("Paste ratings", paste, "primary")
        self.blank_button = button("Type in a blank table", start_blank)
        actions = row(
            None,
            self.paste_button,
            button("Open a file…", open_file),
            self.blank_button,
            None,
            margins=(0, 10, 0, 26),
        )
        grid = QGridLayout()
        grid.setSpacing(10)
        self.example_buttons = [
            _tile(example, partial(open_example, example)) for example in examples()
        ]
        for index, tile in enumerate(self.example_buttons):
            grid.addWidget(tile, *divmod(index, 3))
        caption = text_label("Made-up examples, one for each kind of table", muted=True)
        for label in (icon, self.invitation, pitch, caption):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            icon,
            self.invitation,
            row(None, pitch, None),
            actions,
            caption,
            row(None, grid, None),
        )
        zone = holder(column(None, *parts, None, spacing=10, margins=(20, 20, 20, 40)), "dropzone")
        self.setLayout(column(zone, margins=(14, 8, 14, 0)))


def _tile(example: Example, action: Callable[[], None]) -> QPushButton:
    tile = button("", action)
    tile.setAccessibleName(f"Example: {example.title}")
    tile.setLayout(
        column(
            heading(example.title),
            text_label(example.shape, muted=True, wraps=False),
            spacing=1,
            margins=(14, 10, 14, 10),
        )
    )
    tile.setFixedSize(
        tile.fontMetrics().averageCharWidth() * 30, tile.fontMetrics().height() * 2 + 24
    )
    return tile
