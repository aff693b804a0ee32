"""Shares the ranking table's width out, so that as many columns as can be are whole in view."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.core.arrays import Floats, Ints, PerItem
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.views.ranking.header import PADDING, RankingHeader
from bayesrank_gui.views.ranking.painting import RowPainter

_LEAST_NAME, _USUAL_NAME = 175, 230
_LEAST_BAR, _USUAL_BAR, _WIDEST_BAR = 70, 110, 260
_WIDEST_TEXT, _SAMPLED_ROWS = 120, 40
_VERDICTS = ("cut", "standing", "verdict")
_FOR_VERDICT = (
    "rank_low",
    "effective_ratings",
    "fair_average",
    "p_top",
    "p_target",
    "bad_outcomes",
)


def needed_widths(model: RankingModel, header: RankingHeader, rows: RowPainter) -> list[int]:
    assert model.listing
    listing = model.listing
    counts = np.nan_to_num(listing.values("ratings", listing.order))
    first = listing.best(_SAMPLED_ROWS // len(listing.groups) + 1)[:_SAMPLED_ROWS]
    telling = np.concatenate([first, listing.order[[int(counts.argmax()), -1]]])
    return [
        max(_needed(model, rows, column, telling), header.needed_width(column))
        for column in model.columns
    ]


def least_width(model: RankingModel, needed: list[int]) -> int:
    """With readable names, and the bar at its narrowest."""
    return _tight_width(model, needed, [])


def _columns_to_drop(model: RankingModel, needed: list[int], room: int) -> list[int]:
    return _drop_for_price(model, needed, room) or _drop_for_verdict(model, needed, room)


def _drop_for_verdict(model: RankingModel, needed: list[int], room: int) -> list[int]:
    """As few as will bring the answer's own column into view, and none if all would not."""
    keys = [column.key for column in model.columns]
    if not (verdicts := [keys.index(key) for key in _VERDICTS if key in keys]):
        return []
    spare = _droppable(model, _FOR_VERDICT)
    return next(_ways_to_fit(model, needed[: min(verdicts) + 1], spare, room), [])


def _drop_for_price(model: RankingModel, needed: list[int], room: int) -> list[int]:
    """As few of the lesser columns as will bring a price into view."""
    assert model.listing
    against, lesser = model.listing.first.against, _lesser_columns(model)
    if not (against and against.is_price and against.carried.title in model.labels):
        return []
    to_price = needed[: model.labels.index(against.carried.title) + 1]
    return next(_ways_to_fit(model, to_price, lesser, room), lesser)


def _ways_to_fit(
    model: RankingModel, needed: list[int], spare: list[int], room: int
) -> Iterator[list[int]]:
    """The fewest first."""
    options = (spare[:count] for count in range(len(spare) + 1))
    return (gone for gone in options if _tight_width(model, needed, gone) <= room)


def _lesser_columns(model: RankingModel) -> list[int]:
    """Those that the range and the chance of being best say again in another way."""
    assert model.listing
    return _droppable(
        model, ("rank_low",) if model.listing.first.has_cut else ("p_top", "rank_low")
    )


def _droppable(model: RankingModel, lesser: tuple[str, ...]) -> list[int]:
    keys = [column.key for column in model.columns]
    return [keys.index(key) for key in lesser if key in keys and key != model.sort_key]


def _tight_width(model: RankingModel, needed: list[int], gone: list[int]) -> int:
    kept = (
        min(width, _USUAL_NAME) if column.key == "item" else width
        for index, (column, width) in enumerate(zip(model.columns, needed, strict=False))
        if index not in gone
    )
    return sum(kept) + _LEAST_BAR


def shared_widths(model: RankingModel, needed: list[int], room: int) -> tuple[list[int], int]:
    """And the width of the bar, which is part of the range's column. A dropped column has none."""
    keys, gone = [column.key for column in model.columns], _columns_to_drop(model, needed, room)
    widths = [0 if index in gone else width for index, width in enumerate(needed)]
    at_name, at_range = keys.index("item"), keys.index("low")
    longest, widths[at_name] = widths[at_name], 0
    least, usual = min(longest, _LEAST_NAME), min(longest, _USUAL_NAME)
    # The last columns are scrolled to, if need be, and none is left cut at the edge.
    fitting = [end for end in np.cumsum(widths).tolist() if end + least + _LEAST_BAR <= room]
    spare = room - max(fitting, default=room)
    bar = max(min(spare - usual, _USUAL_BAR), min(spare - longest, _WIDEST_BAR), _LEAST_BAR)
    widths[at_name] = max(spare - bar, least)
    widths[at_range] += bar
    return widths, bar


def _needed(model: RankingModel, rows: RowPainter, column: ResultColumn, telling: Ints) -> int:
    field = column.fields[0]
    numbers = field.sorted_by if column.is_text else cast("PerItem | Floats", field.values)
    if numbers is not None and model.listing and column.key not in ("low", "rank_low"):
        ends = _extremes(numbers, model.listing.order)
        telling = np.append(telling, ends) if column.is_text else ends
    texts = {column.widest, *(model.text(column, item)[:80] for item in set(telling.tolist()))}
    widest = round(max(map(rows.ruler(column), texts))) + 1
    if column.starts_left:
        widest = widest + PADDING if column.key == "item" else min(widest + PADDING, _WIDEST_TEXT)
    return widest + 2 * PADDING


def _extremes(numbers: PerItem | Floats, items: Ints) -> Ints:
    """The items that have the least and the greatest, between which no number is longer."""
    values = numbers[items]
    return items[[np.fmin(values, np.inf).argmin(), np.fmax(values, -np.inf).argmax()]]
