"""The empty window."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from bayesrank_gui.models.recent import recent_files
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.project.saving.examples import Example, examples
from bayesrank_gui.tables.display import one_line
from bayesrank_gui.views.widgets.parts import (
    button,
    column,
    heading,
    holder,
    literal,
    row,
    text_label,
)
from bayesrank_gui.views.widgets.style import app_icon

_MOST_LINKS, _LONGEST_LINK = 4, 26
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
        open_recent: Callable[[Path], None],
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
            margins=(0, 10, 0, 0),
        )
        grid = QGridLayout()
        grid.setSpacing(10)
        self.example_buttons = [
            _tile(example, partial(open_example, example)) for example in examples() if example.job
        ]
        widest = max(tile.minimumWidth() for tile in self.example_buttons)
        for index, tile in enumerate(self.example_buttons):
            tile.setFixedWidth(widest)
            grid.addWidget(tile, *divmod(index, 3))
        caption = text_label("Made-up examples", muted=True)
        caption.setContentsMargins(0, 22, 0, 0)
        self.recent = _Recent(open_recent)
        for label in (icon, self.invitation, pitch, caption):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            icon,
            self.invitation,
            row(None, pitch, None),
            actions,
            self.recent,
            caption,
            row(None, grid, None),
        )
        zone = holder(column(None, *parts, None, spacing=10, margins=(20, 20, 20, 40)), "dropzone")
        self.setLayout(column(zone, margins=(14, 8, 14, 0)))
        order = (self.blank_button, *self.recent.links, *self.example_buttons)
        for one, following in pairwise(order):
            self.setTabOrder(one, following)
        self.list_recent()

    def list_recent(self) -> None:
        had_focus = any(link.hasFocus() for link in self.recent.links)
        self.recent.offer(recent_files())
        if had_focus:  # Another file may have moved under it.
            self.paste_button.setFocus()


class _Recent(QWidget):
    """One line of links, or nothing. Whether a file is still there is found out by opening it,
    since asking a network drive could hold up the start."""

    def __init__(self, open_file: Callable[[Path], None]) -> None:
        super().__init__()
        self._paths: list[Path] = []
        self._open_file = open_file
        self.links = [button("", partial(self._open, i), "link") for i in range(_MOST_LINKS)]
        label = text_label("Recent:", muted=True, wraps=False)
        self.setLayout(row(None, label, *self.links, None, spacing=4))

    def offer(self, paths: list[Path]) -> None:
        self._paths = paths[:_MOST_LINKS]
        names = [path.name for path in self._paths]
        for index, link in enumerate(self.links):
            link.setVisible(index < len(names))
        for link, path in zip(self.links, self._paths, strict=False):
            name = path.name if names.count(path.name) == 1 else f"{path.name} ({path.parent.name})"
            metrics = link.fontMetrics()
            width = metrics.averageCharWidth() * _LONGEST_LINK
            shown = metrics.elidedText(one_line(name), Qt.TextElideMode.ElideRight, width)
            link.setText(literal(shown))
            link.setToolTip(plain_tip(str(path)))
            link.setAccessibleName(f"Recent file: {name}")
        self.setVisible(bool(names))

    def _open(self, index: int) -> None:
        self._open_file(self._paths[index])


def _tile(example: Example, action: Callable[[], None]) -> QPushButton:
    tile = button("", action)
    tile.setAccessibleName(f"Example: {example.job} {example.about}")
    about = text_label(example.about, muted=True, wraps=False)
    content = column(heading(example.job), about, spacing=1, margins=(14, 10, 14, 10))
    tile.setLayout(content)
    tile.setMinimumSize(content.sizeHint())
    return tile
