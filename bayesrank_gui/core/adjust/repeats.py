"""One rater's several ratings of one item, which are not as good as several raters'."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, pairs, ratio, renumbered, sum_by
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.settings import Counting

# Judges score several entries, once each. A few scored twice, by part of a panel, are slips.
_LEAST_JUDGED, _MOST_CORRECTED, _MOST_OF_A_PANEL, _MOST_ATTEMPTS = 3, 0.15, 0.5, 3
_MOSTLY, _SAMPLE = 0.75, 2000
_WORTH_SAYING = 0.9  # Repeats that keep more of their worth are counted in full.


@dataclass(frozen=True, eq=False)
class RepeatCells:
    """The ratings of known raters, in one cell for each item and rater."""

    places: Ints
    """Among the observations."""
    cell: Ints
    """Of each of those."""
    item: Ints
    rater: Ints
    count: Floats

    @classmethod
    def of(cls, seen: Observations) -> "RepeatCells | None":
        """None unless some cell has more than one rating."""
        if seen.rater is None:
            return None
        places = np.flatnonzero((seen.rater >= 0) & (seen.count > 0))
        item, rater, cell = pairs(seen.item[places], seen.rater[places])
        count = sum_by(cell, seen.count[places])
        return cls(places, cell, item, rater, count) if (count > 1).any() else None


@dataclass(frozen=True)
class Repeats:
    """How a table's repeats are counted."""

    counting: Counting
    likeness: float = 1.0
    """The correlation of two ratings of one item by one rater. At 1, any number count as one."""

    def applied(self, seen: Observations, cells: RepeatCells, days: Floats | None) -> Observations:
        """With lower counts. `days` are by row; without them, a lower row is a later one."""
        if self.counting == "all":
            return seen
        is_repeat = cells.count[cells.cell] > 1
        places, cell, count = cells.places[is_repeat], cells.cell[is_repeat], seen.count.copy()
        if self.counting == "together":
            count[places] /= 1 + (cells.count[cell] - 1) * self.likeness
            return replace(seen, count=count)
        row = seen.row[places]
        day = row if days is None else np.nan_to_num(days[row], nan=-np.inf)
        order = np.lexsort((row, day, cell))
        count[places] = 0
        count[places[order[np.diff(cell[order], append=-1) != 0]]] = 1
        return replace(seen, count=count)


def judge_repeats(
    seen: Observations, cells: RepeatCells, chosen: Counting | None
) -> Repeats | None:
    """None where they are as good as other raters' ratings."""
    if chosen == "latest" or (chosen != "together" and _are_corrections(seen, cells)):
        return Repeats(chosen or "latest")
    likeness = _likeness(seen, cells)
    repeated = cells.count[cells.count > 1]
    worth = (repeated / (1 + (repeated - 1) * likeness)).sum() / repeated.sum()
    return Repeats(chosen or "together", likeness) if worth < _WORTH_SAYING else None


def latest_of_each_criterion(given: Observations, days: Floats | None) -> Observations:
    """One review for each item and known rater."""
    assert given.rater is not None
    assert given.criterion is not None
    apart = replace(given, item=pairs(given.item, given.criterion)[2])
    count = (
        Repeats("latest").applied(apart, cells, days).count
        if (cells := RepeatCells.of(apart))
        else given.count
    )
    return replace(given, review=given.rater)[(count > 0) & (given.rater >= 0)]


def with_means_of(seen: Observations, merged: Observations) -> Observations:
    """Wherever `merged` has an observation of the same item by the same rater."""
    assert seen.rater is not None
    assert merged.rater is not None
    both = (np.append(merged.item, seen.item), np.append(merged.rater, seen.rater) + 1)
    item, _, cell = pairs(*both)
    means = np.full(len(item), np.nan)
    means[cell[: len(merged.item)]] = np.where(merged.count > 0, merged.mean, np.nan)
    own = means[cell[len(merged.item) :]]
    return replace(seen, mean=np.where(np.isnan(own), seen.mean, own))


def _are_corrections(seen: Observations, cells: RepeatCells) -> bool:
    is_repeated = cells.count > 1
    return bool(
        seen.squares is None
        and seen.measure.is_bounded  # A second sale is no correction of the first.
        and np.median(np.bincount(renumbered(cells.rater)[1])) >= _LEAST_JUDGED
        and cells.count.max() <= _MOST_ATTEMPTS
        and is_repeated.mean() <= _MOST_CORRECTED
        and is_repeated.sum()
        <= _MOST_OF_A_PANEL * np.isin(cells.item, cells.item[is_repeated]).sum()
    )


def _likeness(seen: Observations, cells: RepeatCells) -> float:
    """By an analysis of variance, of raters within items. A few cases leave it near 1."""
    count, mean = seen.count[cells.places], seen.mean[cells.places]
    of_cell = sum_by(cells.cell, count * mean) / cells.count
    squares = count @ (mean - of_cell[cells.cell]) ** 2
    squares += 0 if seen.squares is None else np.nansum(seen.squares[cells.places])
    if (within := squares / np.maximum(cells.count - 1, 0).sum()) < 1e-12:
        return 1.0
    if (copied := _share_copied(seen, cells, of_cell)) > _MOSTLY:
        return copied
    totals = sum_by(cells.item, cells.count)
    of_item = ratio(sum_by(cells.item, cells.count * of_cell), totals)
    if not (freedom := len(of_cell) - np.count_nonzero(totals)):
        return 0.0  # With one rater for each item, all that shows is that the repeats differ.
    spread = cells.count @ (of_cell - of_item[cells.item]) ** 2
    size = (totals - ratio(sum_by(cells.item, cells.count**2), totals)).sum()
    between = max(spread - freedom * within, 0) / size
    found = between / (between + within)
    return float(found + (1 - found) / (1 + np.count_nonzero(cells.count > 1) ** 2))


def _share_copied(seen: Observations, cells: RepeatCells, of_cell: Floats) -> float:
    """Of the repeats that could have differed, those that do not. One large change hides them."""
    mean = seen.mean[cells.places]
    is_same = sum_by(cells.cell, np.abs(mean - of_cell[cells.cell]))[cells.count > 1] < 1e-9
    shares = np.unique(mean[:: len(mean) // _SAMPLE + 1], return_counts=True)[1]
    could_differ = len(is_same) * (1 - ((shares / shares.sum()) ** 2).sum())
    return float(1 - (np.count_nonzero(~is_same) + 1) / (could_differ + 1))
