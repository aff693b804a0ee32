"""How one kind of value is written: for a reader, in a text file and in a workbook."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bayesrank_gui.analysis.text.words import capitalised, percent_chance
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.tables.display import one_line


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

    @property
    def is_text(self) -> bool:
        """Text is aligned left, and guarded wherever a spreadsheet could take it for more."""
        return self.exact is None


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
    return Format(measure.writer(decimals), "%.10g", measure.sheet_format(decimals))
