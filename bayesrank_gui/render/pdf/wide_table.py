"""Fits a ranking's columns to the page. Only what cannot be spared goes on in a further table."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bayesrank_gui.analysis.adjustments.criteria import share_text
from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.render.pdf.flow import Block, paragraph
from bayesrank_gui.render.pdf.table import SMALLEST, PaperTable
from bayesrank_gui.render.theme import PAPER
from bayesrank_gui.report.parts.adjusted_columns import criterion_columns
from bayesrank_gui.report.parts.columns import shown_columns, sorted_key, telling_columns

_LEGIBLE, _LONG_LIST = 9, 200  # A long list is looked things up in, and is better small than twice.
_OF_CHANGE = ("before", "after", "p_changed", "movement")
_RANGE_NUMBERS = "the numbers beside the bar"


def table_blocks(
    listing: Listing, shown: Excerpt, size: int, padding: float, most_lines: int
) -> Iterator[Block]:
    items = shown.items
    columns, least = shown_columns(listing), _LEGIBLE if len(items) <= _LONG_LIST else SMALLEST
    criteria = _criteria_labels(listing)
    total = next(each for each in columns if each.key == sorted_key(listing.first))
    spare = _spare(listing, columns)

    def table(chosen: list[ResultColumn], spared: int = 0, least: int = least) -> PaperTable:
        kept = [each for each in chosen if each.key not in spare[:spared]]
        parts = [replace(c, label=criteria[c.label]) for c in kept[2:] if c.label in criteria]
        if parts:  # They lead up to their total, as in a sum.
            kept = [*kept[:2], *(each for each in kept[2:] if each.label not in criteria)]
            place = kept.index(total) if total in kept else 2
            kept[place:place] = parts if total in kept else [*parts, total]
        is_bare = _RANGE_NUMBERS in spare[:spared]
        return PaperTable(
            listing, items, kept, size, padding, least, has_bare_bars=is_bare, criteria=parts
        )

    later: list[ResultColumn] = []
    for movable in _movable(listing, columns, keeps_change=shown.is_about_change):
        if table(columns, len(spare)).fits:
            break
        moved = [each for each in movable if each.key not in spare]
        columns, later = [each for each in columns if each not in moved], moved + later
    if [each.key for each in later] == ["row"]:
        columns, later = columns + later, []
    spared = next((n for n in range(len(spare)) if table(columns, n).fits), len(spare))
    yield from table(columns, spared, SMALLEST).blocks(most_lines, has_lines=shown.is_from_top)
    while later:
        count = 1
        while count < len(later) and table(columns[:2] + later[: count + 1]).fits:
            count += 1
        yield from (Block(10), _subheading(listing, later[:count], criteria))
        yield from table(columns[:2] + later[:count]).blocks(most_lines, has_lines=False)
        later = later[count:]


def _criteria_labels(listing: Listing) -> dict[str, str]:
    """A narrower one for each. One heading over them all says that they are adjusted."""
    labels = {}
    for column, each in zip(criterion_columns(listing, set()), listing.first.criteria, strict=True):
        notes = "" if each.share is None else share_text(each.share), "reversed" * each.is_reversed
        note = ", ".join(filter(None, notes))
        labels[column.label] = f"{each.label} ({note})" if note else each.label
    return labels


def _spare(listing: Listing, columns: list[ResultColumn]) -> list[str]:
    """What is given up, in this order, sooner than list the items twice. The workbook has it."""
    is_cut, shown = listing.first.settings.top is not None, {column.key for column in columns}
    keys = [*([] if is_cut else ["p_top"]), "rank_low", "effective_ratings", "fair_average"]
    last = ["p_top"] if "cut" in shown and listing.first.criteria else []
    return [*(key for key in keys if key in shown), _RANGE_NUMBERS, *last]


def _subheading(listing: Listing, columns: list[ResultColumn], criteria: Collection[str]) -> Block:
    text = "Further columns"
    if (periods := listing.first.periods) and any(each.key == "before" for each in columns):
        text = f"Before {periods.name}, and from then on"
    elif any(column.label in criteria for column in columns):
        text = "By criterion"
    return replace(paragraph(text, 10, ink=PAPER.muted), keep_with_next=True)


def _movable(
    listing: Listing, shown: list[ResultColumn], *, keeps_change: bool
) -> Iterator[list[ResultColumn]]:
    """The last declared go first, but for a price. Those that are read side by side go together."""
    declared, against = [column.key for column in telling_columns(listing)], listing.first.against
    weighed = against.carried.title if against and listing.first.weighs_value else None
    extras = {each.title for each in listing.carried} - {weighed}
    after_range = shown[[column.key for column in shown].index("low") + 1 :]

    def lateness(column: ResultColumn) -> tuple[bool, int]:
        return column.label in extras or column.key == "row", declared.index(column.key)

    sets: dict[str, list[ResultColumn]] = {}
    for column in sorted(after_range, key=lateness):
        is_change = listing.first.periods and column.key in _OF_CHANGE
        name = "best_value" if column.label == weighed else column.follows or column.key
        sets.setdefault("change" if is_change else name, []).append(column)
    kept = [sets.pop("change")] if keeps_change and "change" in sets else []
    return iter([*reversed(sets.values()), *kept])
