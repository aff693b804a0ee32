"""Where a plot puts its lines, and its words clear of them."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, QRectF

from bayesrank_gui.render import marks
from bayesrank_gui.render.plots import points, timeline
from bayesrank_gui.render.plots.axes import LogAxis
from bayesrank_gui.render.plots.images import image_of
from bayesrank_gui.render.plots.value import ValuePlot
from tests.support import analysis_of

OFFERS = (
    "Offer,Rating,Reviews,Price\nKettle World,4.9,150,$59\nHomeware Direct,4.7,340,$64\n"
    "Brew & Co,4.7,210,$44\nBudget Barn,4.1,95,$29\n"
)
TICKETS = "Agent,Date,Rating\n" + "".join(
    f"{agent},2026-{month:02}-{day:02},{3 + (day + month) % 3}\n"
    for agent in ("Ash", "Elm")
    for month in range(1, 7)
    for day in range(1, 21)
)


@pytest.fixture
def labels_of(app, monkeypatch):
    boxes, plots = {}, []

    def noted(painter, box, text, *rest, **options):
        boxes[text] = box
        marks.label(painter, box, text, *rest, **options)

    for module in (points, timeline):
        monkeypatch.setattr(module, "label", noted)

    def draw(plot, results, width):
        plots.append(plot)
        plot.resize(width, 300)
        plot.show()
        plot.show_results(results)
        image_of(plot)
        return boxes

    yield draw
    for plot in plots:  # Not through qtbot, since pyqtgraph's `close` crashes on our plots.
        plot.hide()
        plot.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.mark.parametrize("width", range(500, 1100, 100))
def test_no_name_covers_a_range_in_the_value_plot(labels_of, width):
    results, plot = analysis_of(OFFERS).results, ValuePlot()
    boxes, frame = labels_of(plot, results, width), plot.frame()
    assert set(boxes) == set(results.names)
    for item, (x, _) in zip(plot.points, plot.places(frame), strict=True):
        low, high = (frame.y(results.value(end, item)) for end in ("low", "high"))
        assert not any(map(QRectF(x - 1, high, 2, low - high).intersects, boxes.values()))


def test_the_value_line_rises_only_at_the_price_that_buys_more(labels_of):
    results, plot = analysis_of(OFFERS).results, ValuePlot()
    labels_of(plot, results, 800)
    image, frame = image_of(plot), plot.frame()

    def is_drawn(price, offer):
        y = frame.y(results.value("score", list(results.names).index(offer)))
        spot = QPointF(frame.x(price), y) * image.devicePixelRatio()
        return image.pixelColor(spot.toPoint()).name() != plot.theme.card.lower()

    assert is_drawn(42, "Budget Barn")
    assert not is_drawn(31, "Brew & Co")


def test_each_ridge_is_painted_on_the_screen(user):
    user.paste(OFFERS)
    plot = user.space.tabs.plot
    image, frame = plot.viewport().grab().toImage(), plot.frame()
    assert len(plot.curves) == 4
    for floor, curve in enumerate(reversed(plot.curves)):
        flank = np.argmax(curve.y > curve.y.max() / 2)
        inside = QPointF(frame.x(curve.x[flank]), frame.y(floor + curve.y[flank] / 2))
        assert image.pixelColor(inside.toPoint()).name() != plot.theme.card.lower()


def test_zoomed_ridges_stay_clear_of_the_names_and_the_margin(user):
    user.paste(OFFERS)
    plot = user.space.tabs.plot

    def beside():
        image, box = plot.viewport().grab().toImage(), plot.frame().box.toRect()
        edges = (0, box.left() - 5), (box.right() + 6, 15)
        return [image.copy(left, 0, width, box.bottom()) for left, width in edges]

    before = beside()
    plot.view.setXRange(4.6, 4.66)
    assert plot.frame().right < 4.7
    assert beside() == before


def test_the_target_is_named_beside_the_timeline_and_apart_from_the_names(labels_of):
    plot = timeline.TimelinePlot()
    boxes = labels_of(plot, analysis_of(TICKETS, target=4).results, 800)
    target = boxes.pop("Target 4")
    assert set(boxes) == {"Ash", "Elm"}
    assert target.left() > plot.frame().box.right()
    assert not any(map(target.adjusted(0, 1, 0, -1).intersects, boxes.values()))


def inked(image, box, ground):
    """The columns and the rows of a box that hold anything but the ground, in the plot's pixels."""
    ratio = image.devicePixelRatio()
    across, down = (
        range(round(start * ratio), round(end * ratio))
        for start, end in ((box.left(), box.right()), (box.top(), box.bottom()))
    )
    spots = [(x, y) for x in across for y in down if image.pixelColor(x, y).name() != ground]
    return (np.unique(each) / ratio for each in zip(*spots, strict=True))


@pytest.fixture
def value_plot(labels_of):
    plot = ValuePlot()
    labels_of(plot, analysis_of(OFFERS).results, 800)
    plot.set_look(plot.theme, plot.font())
    plot.is_zoomed = True
    return plot


def test_ticks_stand_where_their_values_are_drawn(value_plot):
    value_plot.view.setRange(xRange=(27, 63), yRange=(3.95, 4.85), padding=0)
    image, frame, card = image_of(value_plot), value_plot.frame(), value_plot.theme.card.lower()
    box = frame.box
    columns, _ = inked(image, QRectF(box.left(), box.bottom() + 3, box.width(), 1), card)
    _, rows = inked(image, QRectF(box.left() - 4, box.top(), 1, box.height()), card)
    for found, due in (
        (columns, frame.x(np.arange(30, 61, 5.0))),
        (rows, frame.y(np.arange(4, 4.81, 0.2))),
    ):
        gaps = np.abs(found[:, None] - due)
        assert gaps.min(axis=0).max() <= 1
        assert gaps.min(axis=1).max() <= 1


def test_a_long_label_at_the_end_of_an_axis_is_whole(value_plot):
    value_plot.view.setXRange(6.9e9, 9.0001e9, padding=0)
    image, box, card = image_of(value_plot), value_plot.frame().box, value_plot.theme.card.lower()
    width = value_plot.text_width("9,000,000,000")
    corner = QRectF(value_plot.width() - width, box.bottom() + 8, width, 8)
    columns, _ = inked(image, corner, card)
    assert np.ptp(columns) > 0.8 * width
    assert columns.max() < value_plot.width() - 1


@pytest.mark.parametrize(("low", "high"), [(83, 97), (2.1, 2.9), (1010, 1030), (0.21, 0.48)])
def test_a_logarithmic_axis_keeps_its_labels_however_close_it_is(app, low, high):
    axis = LogAxis("bottom")
    axis.least_decade = -1
    axis.setRange(np.log10(low), np.log10(high))
    places, labels = zip(*axis.ticks(800), strict=True)
    numbers = [float(label.replace(",", "")) for label in labels]
    assert len(set(numbers)) >= 2
    assert low - 1e-9 <= min(numbers) < max(numbers) <= high + 1e-9
    assert np.log10(numbers) == pytest.approx(places)


def test_the_timeline_cannot_be_zoomed_in_between_two_names(labels_of):
    plot = timeline.TimelinePlot()
    labels_of(plot, analysis_of(TICKETS).results, 800)
    first, last = plot.view.viewRange()[0]
    for start in np.linspace(first, last - 1, 15):
        plot.view.setXRange(start, start + 1, padding=0)
        plot.view.sigRangeChangedManually.emit([True, False])
        left, right = plot.view.viewRange()[0]
        assert any(left <= day <= right for day, _ in plot.axes["bottom"].named)
