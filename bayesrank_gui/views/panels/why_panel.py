"""Why the selected item ranks where it does, or how two compare."""

import sys
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from bayesrank_gui.analysis.words import plural
from bayesrank_gui.models.document import Document
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import RIGHT, label
from bayesrank_gui.render.theme import colour, scaled, screen_theme
from bayesrank_gui.report.parts.reasons import one_against_another, rating_counts, why_this_rank
from bayesrank_gui.tables.display import one_line
from bayesrank_gui.views.widgets.parts import Paragraph, column, heading

_MOST_ROWS, _SHORT, _GUTTER = 5, 5, 18


class _CountBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: list[tuple[str, float]] = []
        self._rows = 0
        self.setFont(scaled(self.font(), 0.9))
        self.setAccessibleName("Ratings at each level")

    def show_counts(self, counts: list[tuple[str, float]]) -> None:
        """A long scale of numbers is set in two halves side by side, to fit in the panel."""
        self.counts = [(one_line(name), count) for name, count in counts]
        is_halved = len(counts) > _MOST_ROWS and all(len(name) <= _SHORT for name, _ in counts)
        self._rows = ceil(len(counts) / 2) if is_halved else len(counts)
        self.setFixedHeight(self._rows * self.fontMetrics().height())
        self.setAccessibleDescription(", ".join(f"{name}: {count:,.0f}" for name, count in counts))
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = screen_theme(), self.fontMetrics()
        line, most = metrics.height(), max((count for _, count in self.counts), default=0)
        width = (self.width() - _GUTTER) / 2 if self._rows < len(self.counts) else self.width()
        widest = max((metrics.horizontalAdvance(name) for name, _ in self.counts), default=0)
        left, right = min(widest + 2, width / 2), metrics.horizontalAdvance(f"{most:,.0f}") + 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (name, count) in enumerate(self.counts):
                half, place = divmod(index, self._rows)
                box = QRectF(half * (width + _GUTTER), place * line, width, line)
                label(painter, box.adjusted(0, 0, left - width, 0), name, theme.muted, RIGHT)
                label(painter, box, f"{count:,.0f}", theme.muted, RIGHT)
                track = box.adjusted(left + 8, line / 2 - 3, -right - 8, 3 - line / 2)
                painter.setPen(Qt.PenStyle.NoPen)
                for share, ink in ((1.0, theme.grid), (count / max(most, 1e-9), theme.accent)):
                    painter.setBrush(colour(ink))
                    painter.drawRoundedRect(
                        QRectF(track.x(), track.y(), track.width() * share, 6), 3, 3
                    )


class _Hint(QWidget):
    """Takes the room that is left, and shows only whole: it is never worth scrolling for."""

    def __init__(self) -> None:
        super().__init__()
        self._text = ""

    def say(self, text: str) -> None:
        self._text = text
        self.setAccessibleName(text)
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        wraps = Qt.TextFlag.TextWordWrap
        if (
            self.fontMetrics().boundingRect(self.rect(), wraps, self._text).height()
            <= self.height()
        ):
            with QPainter(self) as painter:
                painter.setPen(colour(screen_theme().muted))
                painter.drawText(self.rect(), wraps, self._text)


class WhyPanel(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("sheet")
        self._document = document
        self.title, self.text = heading("Why this rank", wraps=True), Paragraph()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bars, self._hint = _CountBars(), _Hint()
        layout = column(self.title, self.text, self.bars, margins=(12, 10, 12, 8))
        layout.addWidget(self._hint, 1)
        self.setLayout(layout)
        document.analysed.connect(self._refresh)
        document.selection_changed.connect(self._refresh)

    def _refresh(self) -> None:
        focus = self._document.focus
        results, selection = focus.results, focus.selection[:3].tolist()
        noun = results.noun if results else "item"
        title, hint = focus.placed("Why this rank"), f"Select one {noun}, or two to compare them."
        text, counts = "", []
        if len(selection) > 2:
            hint = f"{len(self._document.selection):,} {plural(noun)} are selected. {hint}"
        elif results and len(selection) == 2:
            title, hint = "One against the other", ""
            text = "\n\n".join(one_against_another(results, *selection))
        elif results:
            item = focus.first_item
            key = "Cmd" if sys.platform == "darwin" else "Ctrl"  # There, that is a right-click.
            hint = f"{key}+click another to compare the two." if selection else hint
            text, counts = "\n\n".join(why_this_rank(results, item)), rating_counts(results, item)
        self.title.setText(title)
        self.text.setText(text)
        self.text.setVisible(bool(text))
        self.bars.show_counts(counts)
        self._hint.say(hint)
