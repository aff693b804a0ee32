"""Which items the plot over time shows, and what it calls its periods."""

from datetime import date, timedelta

import numpy as np

from bayesrank_gui.analysis.plot_data import featured_items
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.dated.periods import Unit
from bayesrank_gui.tables.cells.date_forms import month_name

_USUAL_LINES, _MOST_MOVERS = 3, 5


def timeline_items(results: Results, selected: Ints, from_bottom: bool) -> Ints:
    """The selected ones, or else those that have changed, or else the leaders."""
    periods = results.fairness.periods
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
