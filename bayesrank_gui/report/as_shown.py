"""The ranking for people: the screen's headings and rounding, in cells that a sheet can read."""

from collections.abc import Callable, Iterator

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.delimited import Dialect, exact_texts
from bayesrank_gui.report.parts.adjusted_columns import explaining_column
from bayesrank_gui.report.parts.columns import all_columns, shown_columns
from bayesrank_gui.tables.display import without_formula

Guard = Callable[[str], str]
"""Keeps a cell of text from being taken for anything else."""


def table_columns(listing: Listing, *, says_filter: bool = False) -> list[ResultColumn]:
    """A table has no headings between its rows, so the group is a column."""
    unseen = {column.key: [column] for column in all_columns(listing) if column.is_idle}
    groups = unseen.get("group", []) if listing.is_overview else []
    last = unseen.get("row", []) + (unseen.get("filter", []) if says_filter else [])
    return [*groups, *shown_columns(listing), *explaining_column(listing), *last]


def shown_rows(
    columns: list[ResultColumn], items: Ints, decimal: str, guard: Guard
) -> Iterator[list[tuple[str, ...]]]:
    """A few hundred at a time."""
    for part in chunks(len(items), 300, report=True):
        yield list(
            zip(*(_cells(each, items[part], decimal, guard) for each in columns), strict=True)
        )


def shown_text(columns: list[ResultColumn], items: Ints, dialect: Dialect) -> Iterator[str]:
    yield dialect.lines([[dialect.guard(column.label) for column in columns]])
    yield from map(dialect.lines, shown_rows(columns, items, dialect.decimal, dialect.guard))


def _cells(column: ResultColumn, items: Ints, decimal: str, guard: Guard) -> list[str]:
    if column.is_text and not column.fields[0].format.is_word:
        return exact_texts(column.fields[0], items, decimal, guard)
    texts = map(column.writer(), items.tolist())
    if column.is_text:
        return list(texts)
    # No mark parts the thousands, since a sheet in another region would take it for decimals.
    return [without_formula(text.replace(",", "").replace(".", decimal)) for text in texts]
