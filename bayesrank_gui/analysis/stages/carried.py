"""Columns of the table that stand beside the ranking, with one value for each item."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, Texts, ratio, sum_by
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.cells.amounts import amounts_of, currencies_of, currency_in
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Column, blank_texts, texts
from bayesrank_gui.tables.vocabulary import meaning, tokens, words

_FEW_VARY = 0.1


@dataclass(frozen=True, eq=False)
class Carried:
    column: int
    title: str
    cells: Texts
    """As written. Where an item's rows differ: their average, or the commonest text."""
    amounts: Floats | None = None
    """Where the column holds numbers."""
    varying: float = 0.0
    """The share of the items whose rows differ."""
    currency: str = ""
    currencies: Texts | None = None
    """Each item's, where the table has several. Empty for one that is not known."""

    def __getitem__(self, items: slice) -> "Carried":
        amounts = None if self.amounts is None else self.amounts[items]
        currencies = None if self.currencies is None else self.currencies[items]
        return replace(self, cells=self.cells[items], amounts=amounts, currencies=currencies)

    @property
    def is_price(self) -> bool:
        is_named = "price" in meaning(self.title).concepts
        return self.amounts is not None and (is_named or bool(self.currency))


def carried_in(project: Project, reading: Reading) -> tuple[Carried, ...]:
    """A group column comes unasked, where it describes the items and not their single ratings."""
    layout, rows = project.layout, np.flatnonzero(reading.item_of_row >= 0)
    if not len(rows):
        return ()
    found = [
        _carried(project, reading, index, rows)
        for index, role in enumerate(layout.roles)
        if role is Role.SHOWN or (role is Role.GROUP and project.group_column is None)
    ]
    return tuple(
        each
        for each in found
        if layout.roles[each.column] is Role.SHOWN or each.varying < _FEW_VARY
    )


def source_rows(reading: Reading) -> Floats:
    """Each item's first row, as the spreadsheet numbers it."""
    rows = np.flatnonzero(reading.item_of_row >= 0)[::-1]
    first = np.full(len(reading.names), np.nan)
    first[reading.item_of_row[rows]] = rows + 1
    return first


def _carried(project: Project, reading: Reading, index: int, rows: Ints) -> Carried:
    column, size = project.sheet.columns[index], len(reading.names)
    rows = rows[column.filled[rows]]
    item = reading.item_of_row[rows]
    cells, variants = _commonest(column, rows, item, size)
    several, title = np.flatnonzero(variants > 1), reading.titles[index]
    varying = len(several) / max(size, 1)
    numbers = amounts_of(column, project.layout.decimal)
    if not numbers.is_numeric:
        cells[several] = [f"{cells[each]} and {variants[each] - 1:,} more" for each in several]
        return Carried(index, title, cells, varying=varying)
    known = ~np.isnan(values := numbers.values[rows])
    count = sum_by(item, known.astype(np.float64), size)
    amounts = ratio(sum_by(item[known], values[known], size), count, np.nan)
    currency = next(filter(None, map(currency_in, [*cells[:50], title])), "")
    averaged = several[count[several] > 0]
    cells[averaged] = texts(map(_on_average, amounts[averaged].tolist()))
    carried = Carried(index, title, cells, amounts, varying, currency)
    if carried.is_price and (by_row := _several_currencies(project, reading, column)) is not None:
        return replace(carried, currencies=_of_items(by_row[rows[known]], item[known], size))
    return carried


def _several_currencies(project: Project, reading: Reading, prices: Column) -> Texts | None:
    """For each row: from the prices themselves, or from a column that names their currency."""
    rows = reading.item_of_row >= 0
    if has_several((own := currencies_of(prices))[rows]):
        return own
    for title, column in zip(reading.titles, project.sheet.columns, strict=True):
        if not words("currency").isdisjoint(tokens(title)) and not _holds_amounts(project, column):
            key_of, keys = column.cached(name_keys)
            named = keys[key_of[column.distinct[0]]]
            return named if has_several(named[rows]) else None
    return None


def _holds_amounts(project: Project, column: Column) -> bool:
    return amounts_of(column, project.layout.decimal).is_numeric


def has_several(currencies: Texts) -> bool:
    return len(set(currencies.tolist()) - {""}) > 1


def _of_items(currencies: Texts, item: Ints, size: int) -> Texts:
    found, is_known = blank_texts(size), currencies != ""
    found[item[is_known]] = currencies[is_known]
    return found


def _on_average(amount: float) -> str:
    number = f"{amount:.3g}" if 0 < abs(amount) < 1 else f"{amount:,.2f}"
    return f"{number} on average"


def _commonest(column: Column, rows: Ints, item: Ints, size: int) -> tuple[Texts, Ints]:
    """For each item, its commonest text and how many different ones it has."""
    cells, variants = blank_texts(size), np.bincount(item, minlength=size)
    if variants.max(initial=0) > 1:
        key_of, keys = column.cached(name_keys)
        pairs = item * len(keys) + key_of[column.distinct[0][rows]]
        _, first, uses = np.unique(pairs, return_index=True, return_counts=True)
        first = first[np.argsort(uses, kind="stable")]  # The commonest is written last.
        rows, item = rows[first], item[first]
        variants = np.bincount(item, minlength=size)
    cells[item] = column.at(rows)
    return cells, variants
