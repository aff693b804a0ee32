"""Whole columns as dates: days since 1970-01-01, with the time of day as a fraction.

A cell that stands for a period gives its first day. What bare numbers are, whether 2010/11 is a
season, and whether the day or the month comes first, is decided for the whole column.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from math import floor, isnan

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.date_fields import (
    SECONDS_A_DAY,
    Fields,
    day_of,
    fields_of,
    full_year,
    has_short_year,
    in_whole_seconds,
    number_in,
    period_in,
    periods_of_numbers,
    seasons_in,
    time_in,
)
from bayesrank_gui.tables.cells.date_forms import AS_ZEROS, Form, month_name, read_form
from bayesrank_gui.tables.cells.date_swaps import are_in_order, swapped_back
from bayesrank_gui.tables.sheet import Column, factorize, texts

_EPOCH = date(1970, 1, 1)
_SAMPLE = 200
_TEXTS_PER_STEP = 20_000
_MOSTLY_SEASONS = 0.75  # Among months, one in twelve looks like a season, and only until 2011.
_DAYS_TO_TELL_A_YEAR_FIRST = 8  # Of one month. Few tables have a row for one day of so many years.


class _Dates:
    """What each distinct text of a column can mean."""

    def __init__(self, column: Column, has_seasons: bool | None = None) -> None:
        codes, distinct = column.distinct
        self.day_first, self.month_first = _unknown(distinct), _unknown(distinct)
        self.year_first, self.number = _unknown(distinct), _unknown(distinct)
        self.length = np.ones(len(distinct))
        self.is_dotted, self.is_short, self.has_time = np.zeros((3, len(distinct)), np.bool_)
        self.has_two_orders, self.is_swapped = np.zeros((2, len(distinct)), np.bool_)
        seasons = []
        for form, members in _by_form(distinct):
            self._read(members, fields := fields_of(distinct[members], form), form)
            seasons += [(members, *found)] if (found := seasons_in(fields, form)) else []
        self.has_seasons = self._are_seasons(seasons) if has_seasons is None else has_seasons
        for members, start, length in seasons if self.has_seasons else ():
            self.day_first[members] = self.month_first[members] = start
            self.length[members] = length
        if self._start_with_years():
            self.day_first[self.is_short] = self.year_first[self.is_short]
            self.month_first[self.is_short] = self.year_first[self.is_short]
            self.is_dotted[self.is_short] = False
        self._read_numbers(np.bincount(codes, minlength=len(distinct)))
        self._swap_back(codes)

    @property
    def ambiguous(self) -> Bools:
        differ: Bools = np.abs(self.day_first - self.month_first) > 0
        return differ

    @property
    def own_order(self) -> bool | None:
        """Whether the day is first. None if nothing says so, or if the cells disagree."""
        can_day, can_month = ~np.isnan(self.day_first), ~np.isnan(self.month_first)
        says_day = bool((can_day & (~can_month | self.is_dotted)).any())
        says_month = bool((can_month & ~can_day).any())
        return None if says_day == says_month else says_day

    def days(self, day_first: bool | None) -> Floats:
        """A text that can be read in only one way is read so, whatever the order."""
        day_first = self.own_order if day_first is None else day_first
        only_way = np.fmax(self.day_first, self.month_first)
        chosen = np.nan if day_first is None else self.day_first if day_first else self.month_first
        return in_whole_seconds(np.where(self.ambiguous, chosen, only_way))

    def _are_seasons(self, found: list[tuple[Ints, Floats, Floats]]) -> bool:
        """One text that may as well be a month is no sign of them."""
        fitting = [place for members, start, _ in found for place in members[~np.isnan(start)]]
        is_telling = len(fitting) > 1 or bool(np.isnan(self.day_first[fitting]).any())
        return is_telling and len(fitting) >= _MOSTLY_SEASONS * sum(len(m) for m, _, _ in found)

    def _read(self, members: Ints, fields: Fields, form: Form) -> None:
        if "number" in fields:
            self.number[members] = number_in(fields, form)
            return
        time = time_in(fields, form)
        self.has_time[members] = "hour" in fields
        if "first" not in fields:
            start, self.length[members] = period_in(fields, form)
            self.day_first[members] = self.month_first[members] = start + time
            return
        first, middle, year = fields["first"], fields["middle"], fields["year"]
        self.day_first[members] = day_of(year, middle, first) + time
        self.month_first[members] = day_of(year, first, middle) + time
        self.is_dotted[members], self.has_two_orders[members] = form.is_dotted, True
        if has_short_year(form):
            self.is_short[members] = True
            self.year_first[members] = day_of(full_year(first), middle, year % 100) + time

    def _start_with_years(self) -> bool:
        """Whether 26.03.05, 26.03.06 and so on are days of one month, and not of many years."""
        days = self.year_first[self.is_short]
        if not len(days) or np.isnan(days).any() or (self.month_first[self.is_short] > 0).any():
            return False
        months = np.unique(np.floor(days)).astype("datetime64[D]").astype("datetime64[M]")
        crowd = np.unique(months, return_counts=True)[1].max()
        other = self.day_first[self.is_short]
        is_tighter = np.isnan(other).any() or np.ptp(days) < np.ptp(other) / 2
        return bool(crowd >= _DAYS_TO_TELL_A_YEAR_FIRST and is_tighter)

    def _read_numbers(self, rows: Ints) -> None:
        """They are all of the kind that most of them can be, or else none is a date."""
        bare = np.flatnonzero(~np.isnan(self.number))
        for start, length in periods_of_numbers(self.number[bare]):
            if 2 * rows[bare][~np.isnan(start)].sum() > rows[bare].sum():
                self.day_first[bare] = self.month_first[bare] = start
                self.length[bare] = length

    def _swap_back(self, codes: Ints) -> None:
        days = np.fmax(self.day_first, self.month_first)
        is_day = ~np.isnan(days) & (self.length == 1)
        converted, left = is_day & ~self.has_two_orders, is_day & self.has_two_orders
        if not (converted.any() and left.any()):
            return
        by_first_use = codes[np.sort(np.unique(codes, return_index=True)[1])]
        if are_in_order(days[by_first_use[is_day[by_first_use]]]):
            return
        if (meant := swapped_back(days[converted], days[left])) is not None:
            self.day_first[converted] = self.month_first[converted] = meant
            self.is_swapped[converted] = meant != days[converted]


def dates_of(column: Column, day_first: bool | None) -> Floats:
    """NaN for a cell that is no date, or that could be two while nothing settles the order."""
    return column.cached(_days_by_row, day_first)


def written_days(column: Column, day_first: bool | None) -> Floats | None:
    """As `dates_of`, for cells that plainly name one day. None unless that is beyond doubt."""
    if not has_written_dates(column):
        return None
    dates = column.cached(_Dates)
    order = day_first if dates.own_order is None else dates.own_order
    if (order is None and dates.ambiguous.any()) or dates.is_swapped.any():
        return None
    may_be_version = dates.is_dotted & dates.is_short  # As 1.2.10 is.
    is_day = (dates.length == 1) & np.isnan(dates.number) & ~may_be_version
    days: Floats = np.where(is_day, dates.days(order), np.nan)[column.distinct[0]]
    return days


def needs_day_order(column: Column) -> bool:
    """Whether it has dates such as 03/04/2026, and its other cells do not settle their order."""
    dates = column.cached(_Dates)
    return dates.own_order is None and bool(dates.ambiguous.any())


def own_day_order(column: Column) -> bool | None:
    """Whether its cells show that the day comes first. None where they do not settle it."""
    return column.cached(_Dates).own_order


def swapped_rows(column: Column) -> Ints:
    """Those whose day and month a spreadsheet swapped. They are read as they were meant."""
    return np.flatnonzero(column.cached(_Dates).is_swapped[column.distinct[0]])


def has_written_dates(column: Column) -> bool:
    """Whether most filled cells are dates, and not as bare numbers. Judged from a sample."""
    return column.cached(_has_written_dates)


@lru_cache(maxsize=16)  # Every sentence that names a filter asks again.
def read_period(
    text: str, day_first: bool | None, among_seasons: bool = False
) -> tuple[float, float] | None:
    """When a typed date starts, and when what follows it does. One with a time lasts a second."""
    dates = _Dates(Column(texts([text])), among_seasons)
    if isnan(start := dates.days(day_first).item()):
        return None
    length = 1 / SECONDS_A_DAY if dates.has_time.item() or start % 1 else dates.length.item()
    return start, in_whole_seconds(np.array(start + length)).item()


def looks_like_date(text: str) -> bool:
    return bool(read_period(text, True) or read_period(text, True, among_seasons=True))


def has_seasons(column: Column) -> bool:
    """Whether it holds sporting or school years, such as 2010/11."""
    return column.cached(_Dates).has_seasons


def iso_moment(day: float) -> str:
    return f"{iso_day(day)} {time_of(day)}".strip()


def time_of(day: float) -> str:
    """Empty at midnight."""
    clock = str(np.datetime64(round(day * SECONDS_A_DAY), "s")).partition("T")[2]
    return clock.removesuffix(":00") if day % 1 else ""


def season_name(day: float) -> str:
    year = _as_date(day).year
    return f"{year}/{(year + 1) % 100:02}"


def iso_day(day: float) -> str:
    return _as_date(day).isoformat()


def written_day(day: float) -> str:
    """As in "5 March 2026"."""
    when = _as_date(day)
    return f"{when.day} {month_name(when.month)} {when.year}"


def _unknown(distinct: Texts) -> Floats:
    return np.full(len(distinct), np.nan)


def _as_date(day: float) -> date:
    return _EPOCH + timedelta(floor(day))


def _days_by_row(column: Column, day_first: bool | None) -> Floats:
    return column.cached(_Dates).days(day_first)[column.distinct[0]]


def _has_written_dates(column: Column) -> bool:
    filled = np.flatnonzero(column.filled)
    sample = Column(column.cells[filled[:: max(len(filled) // _SAMPLE, 1)]])
    dates = _Dates(sample)
    is_written = ~np.isnan(dates.days(True)) & np.isnan(dates.number)
    return bool(2 * is_written[sample.distinct[0]].sum() > len(sample.cells))


def _by_form(distinct: Texts) -> Iterator[tuple[Form, Ints]]:
    """The texts that may be dates, in runs of one form."""
    known: dict[str, Form | None] = {}
    for part in chunks(len(distinct), _TEXTS_PER_STEP):
        codes, written = factorize(_with_zeros(distinct[part]))
        order = np.argsort(codes, kind="stable") + part.start
        ends = [0, *np.cumsum(np.bincount(codes)).tolist()]
        for some in chunks(len(written), 200):
            for index, text in enumerate(written[some], some.start):
                if form := known.get(text) or read_form(text):
                    known[text] = form
                    yield form, order[ends[index] : ends[index + 1]]


def _with_zeros(cells: Texts) -> Texts:
    """One long text is translated many times as fast as its parts."""
    forms = "\0".join(cells.tolist()).translate(AS_ZEROS).split("\0")
    return texts(forms if len(forms) == len(cells) else (c.translate(AS_ZEROS) for c in cells))
