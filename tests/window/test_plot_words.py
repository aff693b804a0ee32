"""In every plot of every example: words keep apart, axes keep to the scale, and keys are true."""

import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, QRectF

from bayesrank_gui.render import marks
from bayesrank_gui.render.plots import (
    adjustment,
    base,
    funnel,
    placing,
    points,
    posterior,
    ranges,
    rank_chances,
    rows,
    slopes,
    timeline,
    value,
)
from bayesrank_gui.render.plots.images import image_of
from bayesrank_gui.render.theme import LIGHT
from tests.support import DATA, analysis_of, example

EXAMPLES = sorted(path.name for path in DATA.parents[1].glob("resources/examples/*.csv"))
PLOTS = (
    posterior.PosteriorPlot,
    ranges.RangesPlot,
    adjustment.AdjustmentPlot,
    rank_chances.RankChancesPlot,
    slopes.SlopePlot,
    funnel.FunnelPlot,
    value.ValuePlot,
    timeline.TimelinePlot,
)
FREE_AND_PERFECT = "App,Rating,Reviews,Price\nA,5.0,3,$0\nB,4.9,40,$2\nC,1.0,2,$9\nD,4.2,900,$15\n"


@cache
def results_of(table):
    """With a target near the overall average, where its name has the least room."""
    text = example(table) if table in EXAMPLES else table
    return analysis_of(text, target=round(analysis_of(text).results.overall_average, 2)).results


class Easel:
    """Shows plots, and notes where each of their words is drawn."""

    def __init__(self, monkeypatch):
        self.plots, self._words = [], []
        for module in (base, funnel, points, posterior, rank_chances, rows, slopes, timeline):
            monkeypatch.setattr(module, "label", self._note)

    def show(self, kind, results, width=1000, height=260):
        self.plots.append(plot := kind())
        plot.set_look(LIGHT, plot.font())
        plot.resize(width, height)
        plot.show()
        plot.show_results(results)
        return plot

    def words(self, plot):
        self._words = []
        image_of(plot)
        return self._words

    def _note(self, painter, box, text, ink, align=marks.LEFT):
        marks.label(painter, box, text, ink, align)
        if shown := marks.elided(painter, text, box.width() + 1):
            inked = painter.boundingRect(box, align, shown)
            inked &= painter.clipBoundingRect() if painter.hasClipping() else inked
            self._words.append(
                (text, inked.adjusted(0, 2, 0, -2) if inked.height() > 4 else QRectF())
            )


@pytest.fixture
def easel(app, monkeypatch):
    yield (made := Easel(monkeypatch))
    for plot in made.plots:
        plot.hide()
        plot.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def views_of(plot):
    """As it opens, zoomed in and out, and dragged far to each side."""
    yield "whole"
    across, up = plot.view.state["mouseEnabled"]
    for name, factor, shift in (("in", 0.02, 0), ("out", 500, 0), ("on", 0.3, 9), ("back", 1, -9)):
        plot.view.scaleBy(x=factor if across else None, y=factor if up else None)
        width, height = np.ptp(plot.view.viewRange(), axis=1) * shift
        plot.view.translateBy(x=width if across else None, y=height if up else None)
        plot.view.sigRangeChangedManually.emit([across, up])
        yield name


def ticks_of(plot):
    shown = [axis for axis in plot.axes.values() if axis.isVisible()]
    return [(m.text, axis.mapRectToScene(m.box)) for axis in shown for m in axis.marks()]


@pytest.mark.parametrize("width", [520, 1000])
@pytest.mark.parametrize("table", EXAMPLES)
def test_no_words_overlap_or_leave_the_plot(easel, table, width):
    for kind in PLOTS:
        plot = easel.show(kind, results_of(table), width)
        for view in views_of(plot):
            words = easel.words(plot) + ticks_of(plot)
            overlaps = [(a, b) for (a, x), (b, y) in combinations(words, 2) if x.intersects(y)]
            assert not overlaps, (plot.name, view)
            for text, box in ticks_of(plot):
                assert QRectF(plot.rect()).contains(box), (plot.name, view, text)


@pytest.mark.parametrize("table", EXAMPLES)
def test_with_room_to_spare_no_name_covers_a_point(easel, table):
    results = results_of(table)
    for kind in (adjustment.AdjustmentPlot, funnel.FunnelPlot, value.ValuePlot):
        plot = easel.show(kind, results)
        words, places = easel.words(plot), plot.places(plot.frame()).tolist()
        covering = [text for text, box in words if any(box.contains(*at) for at in places)]
        assert not covering, plot.name
        if kind is funnel.FunnelPlot:
            assert any(text.startswith(("Overall", "As expected")) for text, _ in words)


@pytest.mark.parametrize("table", [*EXAMPLES, FREE_AND_PERFECT], ids=[*EXAMPLES, "free"])
def test_no_axis_passes_the_scale(easel, table):
    results = results_of(table)
    low, high = results.measure.low, results.measure.high
    for kind in set(PLOTS) - {rank_chances.RankChancesPlot, slopes.SlopePlot}:
        plot = easel.show(kind, results)
        axis = plot.axes.get("left") or plot.axes["bottom"]
        for view in views_of(plot) if axis.isVisible() else ():
            frame, where = plot.frame(), (plot.name, view)
            assert not any(text.startswith("-") for text, _ in ticks_of(plot)) or low < 0, where
            assert all(low - 1e-9 <= mark.value <= high + 1e-9 for mark in axis.marks()), where
            if "left" in plot.axes:
                gaps = frame.y(high) - frame.box.top(), frame.box.bottom() - frame.y(low)
            else:
                gaps = frame.x(low) - frame.box.left(), frame.box.right() - frame.x(high)
            assert max(gaps) <= 8, where  # Pixels, which a dot at the very end takes.


def test_dragging_against_the_end_of_the_scale_does_not_zoom(easel):
    plot = easel.show(value.ValuePlot, results_of("offers.csv"))
    plot.view.setYRange(4.8, 5.4, padding=0)
    plot.view.sigRangeChangedManually.emit([False, True])
    bottom, top = plot.view.viewRange()[1]
    assert top - bottom == pytest.approx(0.6)
    assert 5 <= top < 5.03


def key_of(easel, plot):
    return next(text for text, _ in easel.words(plot) if " · " in text)


def test_no_caption_names_a_mark_that_a_table_may_not_have():
    for kind in set(PLOTS) - {funnel.FunnelPlot, ranges.RangesPlot}:
        assert not re.search(r"\b(lines?|rings?|dashed|dots?)\b", kind.caption, re.I), kind.name


def test_a_key_has_the_rings_and_the_dashes_only_where_they_are_drawn(easel):
    pulled = key_of(easel, easel.show(adjustment.AdjustmentPlot, results_of("restaurants.csv")))
    assert "Ring" in pulled
    assert "Dashed" in pulled
    flat = analysis_of(example("restaurants.csv"), method_id="normal").results
    assert not re.search("Ring|Dashed", key_of(easel, easel.show(adjustment.AdjustmentPlot, flat)))


def test_a_target_that_is_out_of_view_is_not_named(easel):
    results = analysis_of(example("offers.csv"), target=2).results
    assert not any(
        "Target" in text for text, _ in easel.words(easel.show(value.ValuePlot, results))
    )


def test_names_are_cut_at_the_end_and_the_readout_tells_them_apart(easel):
    start = "Acme Cordless Stick Vacuum Cleaner with Motorised Pet Brush and Wall Mount"
    table = f"Item,Rating,Reviews\n{start} in red,4.8,90\n{start} in blue,4.2,70\n"
    results = analysis_of(table).results
    assert results.label(0) == "Acme Cordless Stick Vacuum Cleaner with…red"
    plot = easel.show(funnel.FunnelPlot, results)
    for (x, y), end in zip(plot.places(plot.frame()), ("in red", "in blue"), strict=True):
        assert f"{start} {end}" in " ".join(plot.readout_at(QPointF(x, y)))


@pytest.mark.parametrize(("top", "is_drawn"), [(20, True), (None, False)])
def test_the_ranges_open_on_the_cut(easel, top, is_drawn):
    plot = easel.show(ranges.RangesPlot, analysis_of(example("contest.csv"), top=top).results)
    assert ({19, 20} <= set(plot.visible_rows(40))) == is_drawn
    assert ("the cut" in key_of(easel, plot)) == is_drawn


def test_no_name_hides_the_pointer_to_another():
    point, far, across = QPointF(50, 90), QRectF(30, 10, 40, 14), QRectF(20, 50, 60, 14)
    for first, second in (((across,), (far, point)), ((far, point), (across,))):
        room = placing.Room(QRectF(0, 0, 100, 100), np.empty((0, 2)), [])
        assert room.claim(first[:1], *first[1:])
        assert not room.claim(second[:1], *second[1:])
