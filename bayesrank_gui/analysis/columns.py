"""A column of results, which owns its values, how they are written and where it is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import isnan
from typing import Any, Literal

from bayesrank_gui.analysis.words import capitalised, percent_chance, shortened
from bayesrank_gui.core.arrays import Floats, PerItem, Texts
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.tables.display import one_line
from bayesrank_gui.tables.sheet import blank_texts

Tone = Literal["good", "bad", "warning", "faint"]
_LATER_KEYS = ("row", "filter", "why_moved", "fair_average", "effective_ratings")
_LONGEST_HEADING = 24  # Letters in a line.


@dataclass(frozen=True)
class Format:
    show: Callable[[Any], str]
    exact: str | None
    """A %-template for files, or None for text."""
    workbook: str
    """Excel's code for the number format."""
    holds_numbers: bool = False
    """For text that is mostly numbers as the user wrote them."""
    currency: str = ""
    is_word: bool = False
    """Whether a workbook gets the word as it is shown, and not as programs do."""
    sheet_unit: float = 1.0
    """What 1 stands for in a workbook."""

    @property
    def is_text(self) -> bool:
        """Text is aligned left, and guarded wherever a spreadsheet could take it for more."""
        return self.exact is None


@dataclass(frozen=True, eq=False)
class Field:
    """One column of a file: its header there, and a value for each item. NaN is left empty."""

    key: str
    values: PerItem | Floats | Texts
    format: Format
    sorted_by: PerItem | Floats | None = None
    """For texts that stand for numbers, or have an order."""


@dataclass(frozen=True, eq=False)
class ResultColumn:
    """One column for a reader: one field, or two that are the ends of a range."""

    label: str
    tip: str
    fields: tuple[Field, ...]
    is_idle: bool = False
    """It says nothing for this ranking, and only files hold it."""
    is_for_scripts: bool = True
    """Whether the command line's CSV, whose columns programs rely on, has it."""
    follows: str = ""
    """The key of the column after which a reader finds it. Files keep the declared order."""
    detail: str = ""
    """Follows the label where no sentence stands beside the table: "(3.4)"."""
    dash: str = "–"
    widest: str = ""
    """Keeps the column's width steady while its values come and go."""
    tones: Mapping[str, Tone] = field(default_factory=dict)
    """For a column of a few words, what kind of news each is."""

    @cached_property
    def key(self) -> str:
        return self.fields[0].key

    @cached_property
    def is_text(self) -> bool:
        return self.fields[0].format.is_text

    @cached_property
    def starts_left(self) -> bool:
        return self.is_text and not self.fields[0].format.holds_numbers

    @cached_property
    def heading(self) -> str:
        """The label on two lines, for a narrow column."""
        label = one_line(self.label)
        if " (" in label:
            lines = label.replace(" (", "\n(", 1).split("\n")
        else:
            gaps = [place for place, letter in enumerate(label) if letter == " "]
            gap = min(gaps, key=lambda place: abs(2 * place - len(label)), default=len(label))
            lines = [label[:gap], label[gap + 1 :]]
        return "\n".join(shortened(line, _LONGEST_HEADING) for line in lines if line)

    def writer(self) -> Callable[[int], str]:
        """A function from an item to its text in this column."""
        first, last = self.fields[0].values.item, self.fields[-1].values.item
        show, dash = self.fields[0].format.show, self.dash
        if self.is_text:
            return lambda item: show(first(item))
        if len(self.fields) == 1:
            return lambda item: "" if isnan(value := first(item)) else show(value)

        def text(item: int) -> str:
            start, end = first(item), last(item)
            if isnan(start):
                return ""
            return show(start) if start == end else f"{show(start).rstrip('%')}{dash}{show(end)}"

        return text


TEXT = Format(one_line, None, "@")
WORD = Format(capitalised, None, "@", is_word=True)
ROW_NUMBER = Format("{:.0f}".format, "%.0f", "0")
WHOLE = Format("{:,.0f}".format, "%.0f", "#,##0")
CHANCE = Format(percent_chance, "%.6g", '[<0.005]"<1%";[>=0.995]">99%";0%')


def amount_format(currency: str) -> Format:
    money = f'#,##0.00## "{currency}"' if currency[-1:].isalpha() else f'"{currency}"#,##0.00##'
    code = money if currency else "General"
    return Format(one_line, None, code, holds_numbers=True, currency=currency)


def rating_format(measure: Measure, decimals: int) -> Format:
    return Format(
        measure.writer(decimals),
        "%.10g",
        measure.sheet_format(decimals),
        sheet_unit=measure.sheet_unit,
    )


def unused_key(title: str, taken: set[str], kind: str) -> str:
    """It is added to those that are taken."""
    while title in taken or title in _LATER_KEYS:
        title += f" ({kind})"
    taken.add(title)
    return title


def worded(codes: Floats, words: Mapping[int, str]) -> Texts:
    cells = blank_texts(len(codes))
    for code, word in words.items():
        cells[codes == code] = word
    return cells
