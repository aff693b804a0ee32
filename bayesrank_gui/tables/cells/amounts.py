"""Columns of prices and other numbers that are no ratings: "$4.99", "12,50 €" or "10,000+"."""

import re
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Floats, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.numbers import DecimalMark, Numbers, numbers_of
from bayesrank_gui.tables.sheet import Column, texts
from bayesrank_gui.tables.vocabulary import fold, words

_CODES = "USD|EUR|GBP|CHF|CAD|AUD|JPY|CNY|INR|BRL|PLN|SEK|NOK|DKK|TL|Rs|Rp|kr|zł"
_CURRENCY = re.compile(rf"[A-Z]{{0,2}}\$|[€£¥₹₩₽₺₪฿元円]|(?<![^\W\d])(?:{_CODES})(?![^\W\d])\.?")
_SIGN_OF = {"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "円": "¥", "CNY": "元"}
_SIGN_OF |= {"INR": "₹", "Rs": "₹", "BRL": "R$", "PLN": "zł", "TL": "₺"}
_MOSTLY = 0.7


@dataclass(frozen=True, eq=False)
class Amounts:
    values: Floats
    """For each row of the sheet. NaN where the cell is no number."""
    is_numeric: bool
    """Whether most cells that say anything are numbers."""


def amounts_of(column: Column, decimal: DecimalMark | None) -> Amounts:
    return column.cached(_read_amounts, decimal)


def read_amount(text: str, decimal: DecimalMark | None) -> float:
    """One typed number, or NaN."""
    return float(_read_amounts(Column(texts([text])), decimal).values[0])


def read_typed_rating(text: str) -> float:
    """With either decimal mark, and without any % sign. NaN if it is no number."""
    return read_amount(text.strip().removesuffix("%").replace(",", "."), ".")


def currency_in(text: str) -> str:
    found = _CURRENCY.search(text)
    return found[0] if found else ""


def currency_sign(currency: str) -> str:
    """In one spelling."""
    return _SIGN_OF.get(currency.rstrip("."), currency.rstrip("."))


def currencies_of(column: Column) -> Texts:
    """For each row, in one spelling. Empty where the cell names none."""
    return column.cached(_read_currencies)


def _read_currencies(column: Column) -> Texts:
    codes, distinct = column.distinct
    found = (currency_in(t) for part in chunks(len(distinct)) for t in distinct[part])
    by_row: Texts = texts(map(currency_sign, found))[codes]
    return by_row


def _read_amounts(column: Column, decimal: DecimalMark | None) -> Amounts:
    codes, distinct = column.distinct
    bare = texts(
        without_currency(text) for part in chunks(len(distinct)) for text in distinct[part]
    )
    numbers = numbers_of(Column(bare))
    values = plain_values(numbers, decimal)[codes]
    says_something = ~numbers.are(State.BLANK, State.NO_ANSWER, State.ERROR)[codes]
    count = int((~np.isnan(values)).sum())
    # One of the cells may be the header.
    return Amounts(values, count > 0 and count >= _MOSTLY * (int(says_something.sum()) - 1))


def without_currency(text: str) -> str:
    if text.isdecimal():
        return text
    bare = _CURRENCY.sub("", text).strip().removesuffix(".-").removesuffix(",-")
    return "0" if bare[:1].isalpha() and fold(bare) in words("free") else bare


def plain_values(numbers: Numbers, decimal: DecimalMark | None) -> Floats:
    """Whether "1,250" has decimals is for the other cells to say. If they do not, it has none."""
    thousands, mark = numbers.field("thousands"), numbers.field("mark")
    two_ways = ~np.isnan(thousands)
    marks = [ord(decimal)] if decimal else np.unique(mark[(mark > 0) & ~two_ways]).tolist()
    is_decimal = np.isin(mark, marks or [ord(".")])
    return np.where(two_ways & ~is_decimal, thousands, numbers.field("value"))
