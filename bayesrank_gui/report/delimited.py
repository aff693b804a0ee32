"""The ranking as CSV or tab-separated text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

from bayesrank_gui.analysis.columns import Field
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.parts.columns import script_fields
from bayesrank_gui.tables.display import guarded_as_text, without_formula

# Calc splits a file at commas, semicolons and tabs alike unless it is told otherwise.
_QUOTED_IN_FILES = ",;\t\r\n"

_PRICE = re.compile(r"[\w$€£¥₹₩₽₺₪฿][\w$€£¥₹₩₽₺₪฿.,' ]*")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]{1,10})?")


@dataclass(frozen=True)
class Dialect:
    separator: str
    decimal: str
    line_end: str
    guard: Callable[[str], str]
    quoted: str = _QUOTED_IN_FILES

    def lines(self, rows: Iterable[Sequence[str]]) -> str:
        # `csv` quotes a cell that holds any character of its line end, so that lists the others.
        end = self.quoted.replace(self.separator, "")  # From Python 3.13, it may not list that.
        lines: list[str] = []
        sink = SimpleNamespace(write=lines.append)
        csv.writer(sink, delimiter=self.separator, lineterminator=end).writerows(rows)
        return "".join([line.removesuffix(end) + self.line_end for line in lines])


PIPE = Dialect(",", ".", "\n", without_formula)


def spreadsheet_csv(decimal: str, separator: str) -> Dialect:
    return Dialect(separator, decimal, "\r\n", guarded_as_text)


def tab_separated(decimal: str) -> Dialect:
    return Dialect("\t", decimal, "\n", guarded_as_text, "\r\n")


def delimited_text(listing: Listing, items: Ints, dialect: Dialect) -> Iterator[str]:
    """For programs: fixed headers, and ten digits."""
    fields = script_fields(listing)
    yield dialect.lines([[dialect.guard(field.key) for field in fields]])
    for part in chunks(len(items), 2000, report=True):
        columns: list[list[str]] = []
        for field, before in zip(fields, [None, *fields], strict=False):
            is_repeat = before and _are_alike(before, field, items[part])
            own = (
                columns[-1]
                if is_repeat
                else exact_texts(field, items[part], dialect.decimal, dialect.guard)
            )
            columns.append(own)
        yield dialect.lines(zip(*columns, strict=True))


def _are_alike(one: Field, other: Field, items: Ints) -> bool:
    """The score is usually the estimate, and writing numbers is most of the work."""
    if not one.format.exact or one.format.exact != other.format.exact:
        return False
    return np.array_equal(one.values[items], other.values[items])


def exact_texts(field: Field, items: Ints, decimal: str, guard: Callable[[str], str]) -> list[str]:
    """Equal items are neighbours in a ranking, so a run of one number is formatted only once."""
    values, template = field.values[items], field.format.exact
    if field.format.holds_numbers:
        currency = field.format.currency
        return [
            _guarded(cell, currency, guard) if number is None else number.replace(".", decimal)
            for cell, number in zip(values.tolist(), _plain_numbers(field, items), strict=True)
        ]
    if template is None:
        return list(map(guard, values.tolist()))
    values = np.where(np.isinf(values), np.nan, values)
    starts = np.append(True, values[1:] != values[:-1])
    distinct = tuple(values[starts].tolist())
    joined = "\n".join([template] * len(distinct)) % distinct
    texts = np.array(joined.replace("nan", "").replace(".", decimal).split("\n"), object)
    repeated: list[str] = texts[starts.cumsum() - 1].tolist()
    return repeated


def _plain_numbers(field: Field, items: Ints) -> Iterator[str | None]:
    """Of carried cells: the number with a point, or None for "007", "5k" and all other text."""
    assert field.sorted_by is not None
    for cell, amount in zip(field.values[items].tolist(), field.sorted_by[items], strict=True):
        bare = cell.strip()
        # Either mark may part the thousands. The amount says which was meant.
        forms = bare.replace(",", ""), bare.replace(".", "").replace(",", ".")
        plain = (form for form in forms if _PLAIN_NUMBER.fullmatch(form))
        yield next((form for form in plain if float(form) == amount), None)


def _guarded(cell: str, currency: str, guard: Callable[[str], str]) -> str:
    """A spreadsheet is right to read "$5" as a number, so a price needs no apostrophe."""
    return cell if currency and currency in cell and _PRICE.fullmatch(cell) else guard(cell)
