"""What the plots and the tables' little bars draw, in the user's units."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import level_in
from bayesrank_gui.core.arrays import NO_ITEMS, Bools, Floats, Ints
from bayesrank_gui.core.dated.periods import Unit
from bayesrank_gui.tables.cells.date_forms import month_name

MOST_CURVES, LEADING_CURVES = 8, 5
_CONTEXT_CURVES, _CURVE_POINTS, _LOWEST_PEAK = 3, 80, 0.4
_TAIL, _FRAMED_TAIL = 0.002, 0.02
_KEYS = ("low", "high", "estimate", "average")
_USUAL_LINES, _MOST_MOVERS = 3, 5
_AT_THE_CUT = 4  # With the winners, as many as a laptop shows without scrolling.


@dataclass(frozen=True, eq=False)
class Curve:
    item: int
    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class PosteriorCurves:
    """The tallest peak is 1. Wider curves are lower, but never too low to see."""

    curves: list[Curve]
    prior: tuple[Floats, Floats] | None
    left: float
    right: float


def featured_items(results: Results, selected: Ints, otherwise: int, from_bottom: bool) -> Ints:
    """The selected items that have ratings, best first, or else so many of the first or last."""
    rated = selected[results.values("ratings", selected) > 0]
    if not len(rated):
        has_last = from_bottom and len(results.ranked)
        if results.asks_cut and not has_last:
            last = np.clip(results.top + otherwise // 2, otherwise, None)
            return results.ranked[:last][-otherwise:]
        return results.ranked[::-1][:otherwise] if has_last else results.rated[:otherwise]
    ranks = np.nan_to_num(results.values("rank", rated), nan=np.inf)
    return rated[np.argsort(ranks, kind="stable")[:MOST_CURVES]]


def ridge_items(results: Results, selected: Ints, from_bottom: bool) -> tuple[Ints, Bools]:
    """And which are featured. One curve alone says little, so the leaders join it."""
    usual = MOST_CURVES if len(results.rated) <= MOST_CURVES else LEADING_CURVES
    featured = items = featured_items(results, selected, usual, from_bottom)
    if len(featured) == 1:
        leaders = results.rated[:_CONTEXT_CURVES]
        items = leaders if featured[0] in leaders else np.append(leaders, featured)
    return items, np.isin(items, featured)


def posterior_curves(results: Results, items: Ints) -> PosteriorCurves:
    posteriors, measure = results.curves(items), results.measure
    shares = _TAIL, _FRAMED_TAIL, 1 - _FRAMED_TAIL, 1 - _TAIL
    starts, lows, highs, ends = posteriors.quantiles(*shares)
    scores = results.values("score", items)
    left, right = min(lows.min(), scores.min()), max(highs.max(), scores.max())
    if level := level_in(results):
        left, right = min(left, level.value), max(right, level.value)
    margin = max(right - left, 1e-11 * measure.width) * 0.06
    left, right = max(left - margin, measure.low), min(right + margin, measure.high)
    curves, tallest = [], 0.0
    for index, item in enumerate(items.tolist()):
        reach = max(ends[index] - starts[index], 1e-13 * measure.width) / 4
        x = np.linspace(
            max(starts[index] - reach, left), min(ends[index] + reach, right), _CURVE_POINTS
        )
        y = posteriors.heights(index, _inside(x))
        tallest = max(tallest, y.max())
        curves.append((item, x, y))

    def scaled(y: Floats) -> Floats:
        peak = float(y.max()) or 1.0
        share: float = min(peak / (tallest or 1.0), 1.0) ** 0.5
        return y / peak * (_LOWEST_PEAK + (1 - _LOWEST_PEAK) * share)

    prior = None
    if curve := results.prior_curve:
        x = np.linspace(left, right, 2 * _CURVE_POINTS)
        prior = x, scaled(curve.heights(0, _inside(x)))
    return PosteriorCurves(
        [Curve(item, x, scaled(y)) for item, x, y in curves],
        prior,
        float(left),
        float(right),
    )


def evenly(items: Ints, most: int) -> Ints:
    """From all along them, where there are too many to draw."""
    return items if len(items) <= most else items[np.linspace(0, len(items) - 1, most).astype(int)]


def range_axis(results: Results, items: Ints) -> tuple[float, float]:
    """The span that holds the likely ranges and the averages of these items, and any target."""
    ends = [results.values(key, items) for key in ("low", "high", "average")]
    values = np.concatenate([*ends, [level.value] if (level := level_in(results)) else []])
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    return low, max(high, low + 1e-13)


def _inside(x: Floats) -> Floats:
    """A Beta's density can be infinite at an end."""
    half_step = (x[1] - x[0]) / 2
    inner: Floats = x.clip(x[0] + half_step, x[-1] - half_step)
    return inner


def colour_numbers(results: Results, items: Ints) -> list[int]:
    """A leader keeps its colour in every plot and selection. The others take those left over."""
    leaders = results.order[:MOST_CURVES].tolist()
    own = {item: leaders.index(item) for item in items.tolist() if item in leaders}
    spare = cycle([n for n in range(MOST_CURVES) if n not in own.values()] or [0])
    return [own[item] if item in own else next(spare) for item in items.tolist()]


def compared_items(results: Results, selected: Ints) -> Ints:
    """The leaders or those at the cut, each method's winner and the selected items, best first."""
    ranked = results.ranked
    count = _AT_THE_CUT if results.asks_cut else LEADING_CURVES
    chosen = np.isin(ranked, featured_items(results, NO_ITEMS, count, from_bottom=False))
    chosen[np.flatnonzero(np.isin(ranked, selected[:2]))] = True
    for ranks in results.ranks_by_method(ranked).T:
        if chosen.sum() < MOST_CURVES:
            chosen[ranks.argmin()] = True
    return ranked[chosen]


class RangeBars:
    """The axis holds the likely ranges and the averages of the items, and any target."""

    def __init__(self, listing: Listing, items: Ints) -> None:
        self._numbers, level = [listing.numbers[key] for key in _KEYS], level_in(listing.first)
        values = np.concatenate([numbers[items] for numbers in self._numbers])
        values = np.append(values, level.value if level else np.nan)
        self._low = float(np.fmin.reduce(values))
        self._span = max(float(np.fmax.reduce(values)) - self._low, 1e-13)
        self.level = self._share(level.value) if level else None

    def shares(self, item: int) -> list[float]:
        """Where the item's low, high, estimate and average fall, from 0 to 1."""
        return [self._share(numbers.item(item)) for numbers in self._numbers]

    def _share(self, value: float) -> float:
        share = (value - self._low) / self._span
        return 0.0 if share < 0 else 1.0 if share > 1 else share


def timeline_items(results: Results, selected: Ints, from_bottom: bool) -> Ints:
    """The selected ones, or else those that have changed, or else the leaders."""
    periods = results.periods
    if not len(selected) and periods and len(moved := np.flatnonzero(periods.change.movement)):
        sureness = np.maximum(periods.change.p_improved, periods.change.p_worsened)[moved]
        moved = moved[np.argsort(-sureness, kind="stable")]
        is_up = periods.change.movement[moved] > 0
        turn = np.where(is_up, np.cumsum(is_up), np.cumsum(~is_up))  # So that both ways are shown.
        selected = moved[np.argsort(turn, kind="stable")[:_MOST_MOVERS]]
    return featured_items(results, selected, _USUAL_LINES, from_bottom)


def period_label(start: float, unit: Unit, *, is_numbered: bool) -> str:
    if is_numbered:
        return f"Period {start:.0f}"
    day = date(1970, 1, 1) + timedelta(start)
    month = month_name(day.month)[:3]
    return {
        "month": f"{month} {day.year}",
        "quarter": f"Q{(day.month + 2) // 3} {day.year}",
        "year": str(day.year),
        "decade": f"{day.year}s",
    }.get(unit, f"{day.day} {month} {day.year}")
