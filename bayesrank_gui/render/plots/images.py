"""A plot as a PNG or SVG file, or recorded for the PDF. GUI thread only."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QIODevice, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator

from bayesrank_gui.analysis.results.ranking import Results, in_own_words
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.render.marks import label
from bayesrank_gui.render.theme import PAPER, colour, paper_font

if TYPE_CHECKING:
    from bayesrank_gui.render.plots.base import Plot

_PNG_SCALE = 2


def image_of(plot: "Plot") -> QImage:
    image = QImage(_with_foot(plot) * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    _draw_with_foot(plot, image)
    return image


def png_bytes(plot: "Plot") -> bytes:
    image = image_of(plot)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # The stubs ask for bytes, which fail.
    return bytes(buffer.data().data())


def svg_bytes(plot: "Plot") -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(plot.logicalDpiY())
    generator.setSize(size := _with_foot(plot))
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle(plot.name)
    generator.setDescription(in_own_words(plot.caption, plot.results))
    _draw_with_foot(plot, generator)
    return bytes(buffer.data().data())


def record_for_paper(
    kind: "type[Plot]", results: Results, selected: Ints, width: int, height: int
) -> QPicture:
    plot, picture = kind(), QPicture()
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.set_look(PAPER, paper_font(11))
    plot.resize(width, height)
    plot.show()
    plot.show_results(results, selected)
    with QPainter(picture) as painter:
        plot.draw_on(painter)
    plot.hide()
    plot.deleteLater()
    QCoreApplication.sendPostedEvents(plot, QEvent.Type.DeferredDelete)
    return picture


def _foot(plot: "Plot") -> str:
    """A picture travels alone, so it says which rows it is of."""
    return plot.results.filter_text if plot.results else ""


def _with_foot(plot: "Plot") -> QSize:
    extra = round(1.6 * plot.line_height) if _foot(plot) else 0
    return QSize(plot.width(), plot.height() + extra)


def _draw_with_foot(plot: "Plot", device: QPaintDevice) -> None:
    foot = QRectF(0, plot.height(), plot.width(), _with_foot(plot).height() - plot.height())
    with QPainter(device) as painter:
        painter.fillRect(foot, colour(plot.theme.card))
        plot.draw_on(painter)
        painter.setFont(plot.text_font)
        label(painter, foot.adjusted(12, 0, -12, 0), _foot(plot), plot.theme.muted)
