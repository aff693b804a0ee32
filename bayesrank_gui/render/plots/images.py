"""A plot as a PNG or SVG file, or recorded for the PDF. GUI thread only."""

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QIODevice, QRect, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator

from bayesrank_gui.analysis.results import Results
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.theme import PAPER, paper_font

_PNG_SCALE = 2


def png_bytes(plot: Plot) -> bytes:
    image = QImage(plot.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    _draw(plot, image)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # The stubs ask for bytes, which fail.
    return bytes(buffer.data().data())


def svg_bytes(plot: Plot) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(plot.logicalDpiY())
    generator.setSize(plot.size())
    generator.setViewBox(QRect(0, 0, plot.width(), plot.height()))
    generator.setTitle(plot.name)
    generator.setDescription(plot.caption)
    _draw(plot, generator)
    return bytes(buffer.data().data())


def record_for_paper(kind: type[Plot], results: Results, width: int, height: int) -> QPicture:
    plot, picture = kind(), QPicture()
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.set_look(PAPER, paper_font(11))
    plot.resize(width, height)
    plot.show()
    plot.show_results(results)
    _draw(plot, picture)
    plot.hide()
    plot.deleteLater()
    QCoreApplication.sendPostedEvents(plot, QEvent.Type.DeferredDelete)
    return picture


def _draw(plot: Plot, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        plot.draw_on(painter)
