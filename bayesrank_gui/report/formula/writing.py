"""How a spreadsheet and each kind of database write the parts of a formula."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from operator import add
from typing import ClassVar

from bayesrank_gui.core.estimate.shrinkage import number
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.formula.sums import Language
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.layout import Ends

_TERMS_IN_A_RUN = 50  # A database gives up on a sum of a thousand terms with no brackets.


@dataclass(frozen=True)
class Text:
    text: str
    is_sum: bool = False

    def __str__(self) -> str:
        """Safe to multiply."""
        return f"({self.text})" if self.is_sum else self.text

    def __add__(self, other: "Text") -> "Text":
        return Text(f"{self.text} + {other.text}", is_sum=True)

    def __sub__(self, other: "Text") -> "Text":
        return Text(f"{self.text} - {other}", is_sum=True)

    def __mul__(self, other: "Text") -> "Text":
        return Text(f"{self} * {other}")

    def __truediv__(self, other: "Text") -> "Text":
        return Text(f"{self} / {other}")

    def __abs__(self) -> "Text":
        return Text(f"ABS({self.text})")


class _Writer:
    def number(self, value: float) -> Text:
        return Text(number(value))

    def sum(self, terms: Sequence[Text]) -> Text:
        runs = [reduce(add, terms[run]) for run in chunks(len(terms), _TERMS_IN_A_RUN)]
        return runs[0] if len(runs) == 1 else reduce(add, (Text(str(run)) for run in runs))


@dataclass(frozen=True)
class SheetWriter(_Writer):
    """For a cell in the first row of data, to be filled down. It uses no function that passes
    over a number stored as text, as COUNT and SUM do."""

    letters: Mapping[int, int]
    """Where each column is in the user's sheet."""
    row: int = 2
    last_row: int = 2
    is_whole_column: bool = False
    last_column: int | None = None
    """Makes each cell a range that runs to this column."""
    holds_percent_as: ClassVar[int] = 1

    def real(self, term: Text) -> Text:
        return term

    def value(self, column: int) -> Text:
        letter = column_letter(self.letters[column])
        if self.is_whole_column:
            return Text(f"${letter}${self.row}:${letter}${self.last_row}")
        if self.last_column is None or self.last_column == column:
            return Text(f"{letter}{self.row}")
        return Text(f"{letter}{self.row}:{column_letter(self.letters[self.last_column])}{self.row}")

    compared = value

    def or_zero(self, column: int) -> Text:
        return Text(f"IFERROR({self.value(column)} * 1,0)")

    def filled(self, column: int) -> Text:
        return Text(f'({self.value(column)}<>"")')

    def within(self, column: int, ends: Ends) -> Text:
        cell, (low, high) = self.value(column), map(number, ends)
        return Text(
            f"IFERROR({self.filled(column)} * ({cell} * 1>={low}) * ({cell} * 1<={high}),0)"
        )

    def across(self, columns: Sequence[int], term: Callable[[Language[Text], int], Text]) -> Text:
        """Neighbours are one range, since a function takes at most 255 arguments."""
        runs = groupby(enumerate(columns), lambda each: self.letters[each[1]] - each[0])
        ends = [[column for _, column in run] for _, run in runs]
        parts = (term(replace(self, last_column=run[-1]), run[0]) for run in ends)
        return self.sum([Text(f"SUMPRODUCT(1 * {part})") for part in parts])

    def by_name(self, names: int, term: Callable[[Language[Text]], Text], *, tidies: bool) -> Text:
        """COUNTIF would take a * or a < in a name for a pattern."""
        every, form = replace(self, is_whole_column=True), "LOWER(TRIM({}))" if tidies else "{}"
        theirs, own = (form.format(each.value(names)) for each in (every, self))
        return Text(f"SUMPRODUCT(({theirs}={own}) * {term(every)})")

    def where_rated(self, rated: Text, score: str) -> str:
        return f'IF({rated.text}>0,{score},"")'.replace(" ", "")


@dataclass(frozen=True)
class Database:
    name: str
    quote: Callable[[str], str]
    one: str = "1.0"
    """MySQL and SQL Server take 1.0 for a decimal, and would round the score to a few places."""


def _between(opening: str, closing: str) -> Callable[[str], str]:
    return lambda name: opening + name.replace(closing, closing * 2) + closing


def _escaped(name: str) -> str:
    return "`{}`".format(name.replace("\\", r"\\").replace("`", r"\`").replace("\n", r"\n"))


DATABASES = {
    "sql": Database("Standard SQL", _between('"', '"')),
    "mysql": Database("MySQL", _between("`", "`"), "1e0"),
    "bigquery": Database("BigQuery", _escaped),
    "sqlserver": Database("SQL Server", _between("[", "]"), "1e0"),
}


@dataclass(frozen=True)
class SqlWriter(_Writer):
    database: Database
    names: Mapping[int, str]
    holds_percent_as: ClassVar[int] = 100

    def real(self, term: Text) -> Text:
        return Text(self.database.one) * term

    def value(self, column: int) -> Text:
        return Text(self.database.quote(self.names[column]))

    compared = value

    def or_zero(self, column: int) -> Text:
        return Text(f"COALESCE({self.value(column)}, 0)")

    def filled(self, column: int) -> Text:
        return Text(f"CASE WHEN {self.value(column)} IS NULL THEN 0 ELSE 1 END")

    def within(self, column: int, ends: Ends) -> Text:
        cell, (low, high) = self.real(self.value(column)), map(number, ends)
        return Text(f"CASE WHEN {cell} BETWEEN {low} AND {high} THEN 1 ELSE 0 END")

    def across(self, columns: Sequence[int], term: Callable[[Language[Text], int], Text]) -> Text:
        return self.sum([term(self, column) for column in columns])

    def by_name(self, names: int, term: Callable[[Language[Text]], Text], *, tidies: bool) -> Text:
        return Text(f"SUM({term(self).text})")

    def where_rated(self, rated: Text, score: str) -> str:
        return f"CASE WHEN {rated.text} > 0 THEN {score} END"
