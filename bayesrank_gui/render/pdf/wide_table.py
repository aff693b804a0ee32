"""A ranking with more columns than a page has room for goes on in further tables."""

from collections.abc import Iterator
from dataclasses import replace

from bayesrank_gui.analysis.adjustments.criteria import ADDING_UP, weights_text
from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.render.pdf.flow import Block, paragraph
from bayesrank_gui.render.pdf.table import SMALLEST, PaperTable
from bayesrank_gui.render.theme import PAPER
from bayesrank_gui.report.parts.columns import shown_columns, telling_columns

_LEGIBLE, _LONG_LIST = 9, 200  # A long list is looked things up in, and is better small than twice.
_OF_CHANGE = ("before", "after", "p_changed", "movement")


def table_blocks(
    listing: Listing,
    shown: Excerpt,
    size: int,
    padding: float,
    most_lines: int,
    *,
    goes_on: bool = True,
) -> Iterator[Block]:
    items = shown.items
    columns, least = shown_columns(listing), _LEGIBLE if len(items) <= _LONG_LIST else SMALLEST

    def table(chosen: list[ResultColumn]) -> PaperTable:
        return PaperTable(listing, items, chosen, size, padding, least)

    if listing.first.settings.top is None and not table(columns).fits:
        columns = [each for each in columns if each.key != "p_top"]  # Nobody asked for it.
    later: list[ResultColumn] = []
    for movable in _movable(listing, columns, keeps_change=shown.is_about_change):
        if table(columns).fits:
            break
        columns, later = [each for each in columns if each not in movable], movable + later
    if [each.key for each in later] == ["row"]:
        columns, later = columns + later, []
    yield from PaperTable(listing, items, columns, size, padding, SMALLEST).blocks(
        most_lines, has_lines=shown.is_from_top
    )
    while later and goes_on:
        count = 1
        while count < len(later) and table(columns[:2] + later[: count + 1]).fits:
            count += 1
        yield from (Block(10), _subheading(listing, later[:count]))
        yield from table(columns[:2] + later[:count]).blocks(most_lines, has_lines=False)
        later = later[count:]


def _subheading(listing: Listing, columns: list[ResultColumn]) -> Block:
    text, keys = "The same, with further columns", {column.key for column in columns}
    if (periods := listing.first.periods) and "before" in keys:
        text = f"The same, before {periods.name} and from then on"
    elif weights_text(listing.first) and any(column.follows == "low" for column in columns):
        text = f"The same, by criterion. {ADDING_UP}"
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
