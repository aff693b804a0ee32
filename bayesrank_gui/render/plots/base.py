"""What all plots share: axes, zoom, hover, clicks and export.

pyqtgraph gives the axes and the zoom. Curves, marks and names are painted on one layer above them,
in pixels, which is quicker, keeps names plain text and apart, and leaves vectors in a PDF.
"""

from textwrap import wrap
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem

from bayesrank_gui.analysis.method_words import score_label
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, ordinal, short_name, shortened
from bayesrank_gui.answers import level_in
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import CENTRE, label, pen
from bayesrank_gui.render.plots.axes import Axis
from bayesrank_gui.render.plots.geometry import Frame, within_ends
from bayesrank_gui.render.theme import LIGHT, Theme, colour, scaled
from bayesrank_gui.report.parts.drawn import colour_numbers
from bayesrank_gui.tables.display import isolated

_CLICK_SLACK = 4
_PAST_THE_END = 7  # Pixels, so that a dot at the very end of the scale is whole.
_LONGEST_NAME, _NAME_LINE = 300, 64  # Letters, in a readout.


class _Layer(QGraphicsItem):
    def __init__(self, plot: "Plot") -> None:
        super().__init__()
        self._plot, self._bounds = plot, QRectF()
        self.setZValue(1000)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def cover(self, bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self._bounds = bounds

    def boundingRect(self) -> QRectF:
        return self._bounds

    @guarded
    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        self._plot.paint_layer(painter)


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """A subclass gives `prepare`, `paint_marks` and `item_at`."""

    item_clicked = Signal(int, bool)
    """The item, or -1, and whether to add it to the selection."""
    zoomed = Signal()
    """In, or back out to the whole."""
    name = ""
    caption = ""
    """True of every table. What only some have drawn is named in the key under the axis."""

    def __init__(self, *axes: Axis) -> None:
        # A bare view: pyqtgraph's PlotWidget builds a control panel for each plot, which is slow.
        super().__init__()
        self.view = pg.ViewBox(enableMenu=False)
        self.axes = {axis.orientation: axis for axis in axes}
        self.scene().addItem(self.view)
        for axis in axes:
            self.scene().addItem(axis)
            axis.linkToView(self.view)
        self.results: Results | None = None
        self.selected = NO_ITEMS
        self.theme = LIGHT
        self.pointer: QPointF | None = None
        self.is_zoomed = self.is_exporting = self.is_from_bottom = False
        self._is_stale = False
        self._pressed_at = QPointF()
        self._margins = (0.0, 0.0, 0.0)
        self.view.disableAutoRange()
        self.view.sigRangeChangedManually.connect(self._note_zoom)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(f"{self.name} plot")
        self.setAccessibleDescription(self.caption)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._layer = _Layer(self)
        self.scene().addItem(self._layer)
        self.text_font = self.font()

    def prepare(self, results: Results) -> None:
        """Work out what to draw and, unless `is_zoomed`, frame it."""
        raise NotImplementedError

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        raise NotImplementedError

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        raise NotImplementedError

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        item = self.item_at(point, frame)
        return [] if item is None else describe(results, item)

    def readout_at(self, point: QPointF) -> list[str]:
        """With the name in full, since two that are cut short can look the same."""
        frame, results = self.frame(), self.results
        if not results or not (lines := self.readout(point, frame, results)):
            return []
        if (item := self.item_at(point, frame)) is not None:
            name = results.names[item]
            lines[0] = lines[0].replace(short_name(name), shortened(name, _LONGEST_NAME), 1)
        return [*map(isolated, wrap(lines[0], _NAME_LINE)), *lines[1:]]

    def set_look(self, theme: Theme, font: QFont) -> None:
        self.theme, self.text_font = theme, font
        self.setBackground(theme.card)
        for axis in self.axes.values():
            axis.setPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setStyle(tickFont=scaled(font, 0.92), maxTickLevel=0)
            axis.setTickDensity(1.8)
        self.refresh()

    def show_results(self, results: Results | None, selected: Ints = NO_ITEMS) -> None:
        if not (results and self.results and results.measure == self.results.measure):
            self.is_zoomed = False
        self.results, self.selected = results, selected
        self.refresh()

    def refresh(self) -> None:
        self._is_stale = not (self.isVisible() or self.is_exporting)
        if self._is_stale:
            return
        self.show_axes(self.results is not None)
        if self.results:
            for axis in self.axes.values():
                axis.measure = self.results.measure
            self.prepare(self.results)
            self._keep_to_scales()
            self._make_room_for_ticks()
        self.scene().prepareForPaint()  # Left until the paint, it would ask for a second one.
        self.viewport().update()

    def reset_zoom(self) -> None:
        self.is_zoomed = False
        self.refresh()
        self.zoomed.emit()

    @property
    def line_height(self) -> float:
        return QFontMetricsF(self.text_font).height()

    def text_width(self, text: str) -> float:
        return QFontMetricsF(self.text_font).horizontalAdvance(text)

    def inks(self, results: Results, items: Ints) -> list[str]:
        return [self.theme.series[number] for number in colour_numbers(results, items)]

    def frame(self) -> Frame:
        (left, right), (bottom, top) = self.view.viewRange()
        if self.view.yInverted():
            top, bottom = bottom, top
        return Frame(self.view.mapRectToScene(self.view.rect()), left, right, top, bottom)

    def set_margins(self, left: float, top: float, right: float) -> None:
        self._margins = left, top, right
        bottom = self.line_height * 2.5 if "bottom" in self.axes else 2
        box = QRectF(
            left, top, max(self.width() - left - right, 1), max(self.height() - top - bottom, 1)
        )
        if box != self.view.geometry():
            self.view.setGeometry(box)
        if below := self.axes.get("bottom"):
            below.setHeight(bottom)
            below.setGeometry(left, box.bottom(), box.width(), bottom)
        if beside := self.axes.get("left"):
            beside.setWidth(left)
            beside.setGeometry(0, top, left, box.height())

    def show_axes(self, shown: bool) -> None:
        for item in (self.view, *self.axes.values()):
            item.setVisible(shown)

    def axis_title(self, painter: QPainter, frame: Frame, *parts: str) -> None:
        line, text = self.line_height, " · ".join(filter(None, parts))
        box = QRectF(frame.box.left(), frame.box.bottom() + 1.35 * line, frame.box.width(), line)
        if (needed := self.text_width(text)) > box.width():
            box.setLeft(0)
            box.setRight(self.width())
        painter.setFont(scaled(self.text_font, 0.92 if needed * 0.92 < box.width() else 0.8))
        label(painter, box, text, self.theme.muted, CENTRE)
        painter.setFont(self.text_font)

    def paint_upright_level(self, painter: QPainter, frame: Frame, results: Results) -> str:
        """Down a plot that has ratings along it. Gives the words for the key."""
        if not ((level := level_in(results)) and frame.left <= level.value <= frame.right):
            return ""
        x = frame.x(level.value)
        painter.setPen(pen(self.theme.text, 1.2, 0.8, dashed=True))
        painter.drawLine(QLineF(x, frame.box.top(), x, frame.box.bottom()))
        return f"Upright line: the {level.kind}, {level.name}"

    def paint_layer(self, painter: QPainter) -> None:
        frame = self.frame()
        if not self.results:
            painter.setFont(self.text_font)
            label(
                painter,
                QRectF(self.rect()),
                "The plot appears with the ranking.",
                self.theme.muted,
                CENTRE,
            )
        if not self.results or self._is_stale or frame.box.width() < 5 or frame.box.height() < 5:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.text_font)
        self.paint_marks(painter, frame, self.results)
        painter.setClipping(False)
        painter.setFont(self.text_font)
        if self.pointer and (lines := self.readout_at(self.pointer)):
            self._paint_readout(painter, self.pointer, lines)

    def draw_on(self, painter: QPainter) -> None:
        """At the widget's own size, as vectors."""
        self.pointer, self.is_exporting = None, True
        self.refresh()
        area = QRectF(0, 0, self.width(), self.height())
        painter.fillRect(area, colour(self.theme.card))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.scene().render(painter, area, area)
        self.is_exporting = False

    def _keep_to_scales(self) -> None:
        for side, axis in self.axes.items():
            is_beside = side == "left"
            low, high = self.view.viewRange()[is_beside]
            length = self.view.height() if is_beside else self.view.width()
            slack = _PAST_THE_END / max(length - 2 * _PAST_THE_END, 1)
            kept = within_ends(low, high, axis.ends, slack, slides=self.is_zoomed)
            if kept != (low, high):
                (self.view.setYRange if is_beside else self.view.setXRange)(*kept, padding=0)

    def _make_room_for_ticks(self) -> None:
        """Their labels get longer as the plot is zoomed."""
        left, top, right = self._margins
        if (beside := self.axes.get("left")) and (needed := beside.needed_width()) > left:
            self.set_margins(needed, top, right)

    def _paint_readout(self, painter: QPainter, pointer: QPointF, lines: list[str]) -> None:
        line = self.line_height
        box = QRectF(0, 0, max(map(self.text_width, lines)) + 18, line * len(lines) + 10)
        fits_right = pointer.x() + 16 + box.width() < self.width()
        left = pointer.x() + 16 if fits_right else max(pointer.x() - 12 - box.width(), 1)
        box.moveTo(left, max(min(pointer.y() + 12, self.height() - box.height() - 2), 1))
        painter.setPen(pen(self.theme.faint))
        painter.setBrush(colour(self.theme.card))
        painter.drawRoundedRect(box, 5, 5)
        for index, text in enumerate(lines):
            row = QRectF(box.left() + 8, box.top() + 5 + index * line, box.width() - 14, line)
            label(painter, row, text, self.theme.muted if index else self.theme.text)

    def _note_zoom(self) -> None:
        self.is_zoomed = True
        self.refresh()
        self.zoomed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "_layer" in self.__dict__:  # pyqtgraph resizes itself while it is being built.
            self._layer.cover(QRectF(self.rect()))
            self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        still = (event.position() - self._pressed_at).manhattanLength() <= _CLICK_SLACK
        if still and self.results and event.button() == Qt.MouseButton.LeftButton:
            item = self.item_at(event.position(), self.frame())
            adds = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            self.item_clicked.emit(-1 if item is None else item, adds)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.pointer = None if event.buttons() else event.position()
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.pointer = None
        self.viewport().update()


def part_shown(results: Results, count: int) -> str:
    """For a plot's key. Empty where it has them all."""
    total = len(results.rated)
    return f"{count:,} of {counted(total, results.noun)}" if count < total else ""


def score_name(results: Results) -> str:
    """For a plot's key: what the list is sorted by."""
    return "the score" if score_label(results) else results.terms.adjusted


def describe(results: Results, item: int) -> list[str]:
    rank, ratings = results.value("rank", item), results.terms.count(results.value("ratings", item))
    return [
        results.label(item) + ("" if np.isnan(rank) else f" ({ordinal(rank)})"),
        f"Average {results.terms.labelled(results.show('average', item))} from {ratings}",
        f"Adjusted {results.show('estimate', item)}, "
        f"likely {results.show('low', item)} to {results.show('high', item)}",
    ]
