"""The ranking as CSV or tab-separated text. Each kind of item is formatted only once."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.columns import FIELDS
from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.text_cells import as_typed, in_quotes, without_formula
from bayesrank_gui.tables.sheet import texts

_FORMATS = {"whole": "%.0f", "rating": "%.10g", "chance": "%.6g"}
_AFTER_NAME = list(FIELDS)[2:]
# Calc splits at commas, semicolons and tabs alike unless it is told otherwise.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_NEEDS_QUOTES_BETWEEN_TABS = re.compile(r'^"|[\t\r\n]')


@dataclass(frozen=True)
class Dialect:
    separator: str
    decimal: str
    line_end: str
    guard: Callable[[str], str]

    def quote(self, text: str) -> str:
        needs = _NEEDS_QUOTES_BETWEEN_TABS if self.separator == "\t" else _NEEDS_QUOTES
        return in_quotes(text) if needs.search(text) else text


PIPE = Dialect(",", ".", "\n", without_formula)


def spreadsheet_csv(decimal: str) -> Dialect:
    return Dialect(";" if decimal == "," else ",", decimal, "\r\n", as_typed)


def tab_separated(decimal: str) -> Dialect:
    return Dialect("\t", decimal, "\n", as_typed)


def delimited_text(results: Results, items: Ints, dialect: Dialect) -> Iterator[str]:
    yield dialect.separator.join(FIELDS) + dialect.line_end
    guard, quote = dialect.guard, dialect.quote
    for part in chunks(len(items), report=True):
        kinds, row_kind = np.unique(results.ranking.kind[items[part]], return_inverse=True)
        ranks, numbers = (texts(side)[row_kind] for side in _around_name(results, kinds, dialect))
        names = [quote(guard(name)) for name in results.names[items[part]].tolist()]
        yield "".join(map("".join, zip(ranks.tolist(), names, numbers.tolist(), strict=True)))


def _around_name(results: Results, kinds: Ints, dialect: Dialect) -> tuple[list[str], list[str]]:
    quoted = dialect.decimal == "," and dialect.separator != "\t"
    formats = [_FORMATS[FIELDS[key]] for key in _AFTER_NAME]
    formats = [f'"{each}"' if quoted and each.endswith("g") else each for each in formats]
    template = dialect.separator.join(["", *formats]) + dialect.line_end
    columns = [results.by_kind[key][kinds].tolist() for key in _AFTER_NAME]
    after = "\0".join(map(template.__mod__, zip(*columns, strict=True)))
    before = "\0".join(
        map(f"%.0f{dialect.separator}".__mod__, results.by_kind["rank"][kinds].tolist())
    )
    after = after.replace("nan", "").replace(".", dialect.decimal)
    return before.replace("nan", "").split("\0"), after.split("\0")
