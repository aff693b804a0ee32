"""A column of amounts to rank by, with their unit: "$4.99", "(12.50)", "12 kg" or "0:04:31"."""

import re
from collections import Counter
from dataclasses import dataclass
from math import nan
from operator import mul

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.core.measures.amount import Amount, Duration
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.amounts import (
    currency_in,
    currency_sign,
    plain_values,
    without_currency,
)
from bayesrank_gui.tables.cells.cell import LONGEST_VALUE, State, Unit, any_of, multipliers
from bayesrank_gui.tables.cells.numbers import DecimalMark, numbers_of
from bayesrank_gui.tables.limits import HEADER_ALLOWANCE
from bayesrank_gui.tables.sheet import Column, blank_texts, texts
from bayesrank_gui.tables.vocabulary import fold

_CLOCK = re.compile(
    r"(?P<minus>-)?(?:(?P<days>\d{1,5})(?: ?d(?:ays?)?,? ?|\.(?=\d\d:\d\d:)))?"
    r"(?:(?P<hours>\d{1,6}):)?(?P<minutes>\d{1,6}):(?P<seconds>[0-5]\d(?:[.,]\d{1,9})?)"
)
_SECONDS_IN = {
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "std"), 3600),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "sek"), 1),
    "ms": 0.001,
}
_PART = re.compile(
    rf"(\d{{1,9}}(?:[.,]\d{{1,9}})?) ?({any_of(frozenset(_SECONDS_IN))})(?![a-z])\.?,? ?"
)
_IN_WORDS = re.compile(rf"(?:{_PART.pattern})+")
_UNIT = re.compile(r"(?<=\d) ?(%|[^\W\d_][^\s\d]{0,11})$")
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.(?:[0-9]{1,2}|[0-9]{4,}))?")
_IN_HOURS = re.compile(r"\bhh?:mm\b(?!:)|\((?:h|hrs?|hours|std)\)|^hours$", re.IGNORECASE)
_SAMPLE = 300
_BRACKETED = re.compile(r"\((.*)\)")


@dataclass(frozen=True, eq=False)
class Quantities:
    """An entry for each row of the sheet."""

    values: Floats
    """NaN where the cell is no number. Durations are in seconds."""
    is_in_other_units: Bools
    """Than most of the column."""
    measure: Amount
    """With their unit, and with no span yet."""


def quantities_of(column: Column, decimal: DecimalMark | None) -> Quantities:
    return column.cached(_read, decimal)


def holds_durations(column: Column) -> bool:
    """By its first cells, since a long column of names is slow to read as amounts."""
    return isinstance(_read(Column(column.at(slice(_SAMPLE))), None).measure, Duration)


def read_quantity(text: str, unit: Measure) -> float:
    """One typed amount, or NaN. A duration needs its unit, since 5 could be minutes or seconds."""
    if isinstance(unit, Duration):
        return seconds_in(text)
    return float(_read(Column(texts([text])), None).values[0])


def seconds_in(text: str) -> float:
    """NaN unless it is a duration. Of two parts, as in 4:31, the last is taken for seconds."""
    text = text.strip().lower()[:LONGEST_VALUE]
    if clock := _CLOCK.fullmatch(text):
        parts = (float((part or "0").replace(",", ".")) for part in clock.groups()[1:])
        return (-1 if clock["minus"] else 1) * sum(map(mul, parts, (86_400, 3600, 60, 1)))
    if _IN_WORDS.fullmatch(text):
        return sum(float(n.replace(",", ".")) * _SECONDS_IN[u] for n, u in _PART.findall(text))
    return nan


def _read(column: Column, decimal: DecimalMark | None) -> Quantities:
    codes, distinct = column.distinct
    plain = numbers_of(column)
    uses = np.bincount(codes, minlength=len(distinct))
    # Most columns are bare numbers, and then only the header takes a closer look.
    odd = np.flatnonzero(
        [not _PLAIN.fullmatch(t) for p in chunks(len(distinct)) for t in distinct[p]]
    )
    written = [text.strip() for text in distinct[odd].tolist()]
    seconds = np.full(len(distinct), nan)
    seconds[odd] = [seconds_in(t) for part in chunks(len(odd)) for t in written[part]]
    if any(_IN_HOURS.search(cell) for cell in column.at(slice(HEADER_ALLOWANCE))):
        seconds[odd] *= [60 if text.count(":") == 1 else 1 for text in written]
    units = blank_texts(len(distinct))
    units[odd] = [_unit_of(t) for part in chunks(len(odd)) for t in written[part]]
    if _are_durations(seconds, units, uses, plain.are(State.NUMBER).sum()):
        is_bare = plain.are(State.NUMBER) & np.isnan(seconds[codes])
        grain = 0.01 if (np.nan_to_num(seconds) % 1).any() else 1.0
        return Quantities(seconds[codes], is_bare, Duration(grain=grain))
    bare = distinct.copy()
    bare[odd] = [_without(text, unit) for text, unit in zip(written, units[odd], strict=True)]
    numbers = numbers_of(Column(bare))
    values = plain_values(numbers, decimal)
    is_bad = numbers.have(Unit.UNKNOWN) | numbers.have(Unit.STARS) | (numbers.field("out_of") > 0)
    values[is_bad] = nan
    unit_uses = Counter[str]()
    for index in odd[(units[odd] != "") & ~np.isnan(values[odd])].tolist():
        unit_uses[units[index]] += int(uses[index])
    unit = max(unit_uses, key=unit_uses.__getitem__, default="")
    has_money = bool(currency_in(unit))
    if not has_money and 2 * unit_uses.total() < uses[~np.isnan(values)].sum():
        unit = ""  # A few letters after numbers are slips, such as 1O.
    is_other = (units != "") & (units != unit) & ~np.isnan(values)
    suffix = "" if not unit or has_money else unit if unit == "%" else f" {unit}"
    prefix = "" if not has_money else f"{unit} " if unit[-1].isalpha() else unit
    grain = float(numbers.steps().min(initial=1))
    return Quantities(
        values[codes], is_other[codes], Amount(prefix=prefix, suffix=suffix, grain=grain)
    )


def _unit_of(text: str) -> str:
    """ "5k" has none, and is 5,000. "5 m" is in metres or minutes."""
    if currency := currency_in(text):
        return currency_sign(currency)
    if len(_PART.findall(text[:LONGEST_VALUE].lower())) > 1:
        return ""
    found = _UNIT.search(text[:LONGEST_VALUE])
    if not found or (found[0][0] != " " and fold(found[1]) in multipliers()):
        return ""
    return found[1].removesuffix(".").lower() if len(found[1]) > 2 else found[1]


def _without(text: str, unit: str) -> str:
    if found := _BRACKETED.fullmatch(text):  # As accountants write a loss.
        text = f"-{found[1]}"
    return _UNIT.sub("", text) if unit and not currency_in(text) else without_currency(text)


def _are_durations(seconds: Floats, units: Texts, uses: Ints, numbers: int) -> bool:
    """A column that is all in minutes stays in minutes."""
    is_time = ~np.isnan(seconds)
    factors = {_SECONDS_IN.get(unit) for unit in units[is_time].tolist()}
    return (None in factors or len(factors) > 1) and 2 * int(uses[is_time].sum()) > numbers
