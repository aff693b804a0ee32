"""From years, months and days to days since 1970, for all the texts of one form at once."""

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.tables.cells.date_forms import Form

Fields = dict[str, Ints]
SECONDS_A_DAY = 86_400
# Outside these, a date is a placeholder such as 9999-12-31, or some other number.
FIRST_YEAR, LAST_YEAR = 1500, 2200
_FIRST_SHORT_YEAR_OF_1900S = 69  # As in POSIX.
_SERIAL_OF_1970 = 25_569
_SERIALS = (18_264, 73_051)  # 1950 to 2100.
_UNIX_SECONDS = (1e8, 5e9)  # 1973 to 2128.
_LONGEST_FIELD = 18  # The digits that an integer holds.


def fields_of(written: Texts, form: Form) -> Fields:
    """The texts all have this form, and so one length."""
    letters = np.frombuffer("".join(written.tolist()).encode("utf-32-le"), np.uint32)
    places = [place for place, letter in enumerate(written[0]) if letter.isdecimal()]
    digits = (letters.reshape(len(written), -1).T[places] % 16).astype(np.intp)
    fields = {}
    for name, span in form.digits.items():
        used = digits[span][:_LONGEST_FIELD]
        fields[name] = 10 ** np.arange(len(used))[::-1] @ used
    if has_short_year(form):
        fields["year"] = full_year(fields["year"])
    return fields


def has_short_year(form: Form) -> bool:
    return "year" in form.digits and _length(form, "year") == 2


def full_year(short: Ints) -> Ints:
    return short + np.where(short < _FIRST_SHORT_YEAR_OF_1900S, 2000, 1900)


def number_in(fields: Fields, form: Form) -> Floats:
    number = fields["number"].astype(np.float64)
    number *= 10 ** max(_length(form, "number") - _LONGEST_FIELD, 0)
    if "decimals" in fields:
        number += fields["decimals"] / 10 ** min(_length(form, "decimals"), _LONGEST_FIELD)
    return number


def day_of(year: Ints, month: Ints | int, day: Ints | int = 1) -> Floats:
    """NaN where the calendar has no such day."""
    start, end = _month_start(year, month), _month_start(year, month + 1)
    exists = (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    return np.where(exists & (year >= FIRST_YEAR) & (year <= LAST_YEAR), start + day - 1, np.nan)


def period_in(fields: Fields, form: Form) -> tuple[Floats, Floats]:
    """The first day, and how many days there are."""
    year = fields["year"]
    if "next_year" in fields:  # Only its column can make a season of it.
        return np.full(len(year), np.nan), np.ones(len(year))
    if "week" in fields:
        return _week(year, fields["week"], fields.get("weekday"))
    if "quarter" in fields:
        return _months_from(year, 3 * fields["quarter"] - 2, 3)
    if "month" not in fields and not form.named_month:
        return _months_from(year, 1, 12)
    month = fields.get("month", form.named_month)
    if "day" in fields:
        return day_of(year, month, fields["day"]), np.ones(len(year))
    return _months_from(year, month, 1)


def seasons_in(fields: Fields, form: Form) -> tuple[Floats, Floats] | None:
    """2012/13 stands for the year 2012. NaN for 2012/10, and None for texts of another form."""
    second = next((name for name in ("month", "next_year") if name in fields), "")
    if fields.keys() != {"year", second} or form.digits[second].start != 4:
        return None
    year = fields["year"]
    first, length = _months_from(year, 1, 12)
    follows = fields[second] == (year + 1) % 10 ** max(_length(form, second), 2)
    return np.where(follows, first, np.nan), length


def in_whole_seconds(days: Floats) -> Floats:
    """So that one moment is one number, however it was written."""
    return np.floor(days * SECONDS_A_DAY + 5e-4) / SECONDS_A_DAY


def time_in(fields: Fields, form: Form) -> Floats | float:
    """As a share of the day, by the clock that it was written by: a zone moves no date."""
    if "hour" not in fields:
        return 0.0
    hour = fields["hour"]
    if form.clock_starts is not None:
        hour = np.where(hour <= 12, hour % 12 + form.clock_starts, hour)
    return _time(hour, fields["minute"], fields.get("second", 0))


def periods_of_numbers(number: Floats) -> list[tuple[Floats, Floats]]:
    """The first days and the lengths by each thing that bare numbers can be. None overlap."""
    whole = np.where((number % 1 == 0) & (number < 1e14), number, 0).astype(np.intp)
    one_day = np.ones(len(number))
    found = [(np.where(_within(number, _SERIALS), number - _SERIAL_OF_1970, np.nan), one_day)]
    for per_second in (1, 1e3, 1e6, 1e9):
        seconds = number / per_second
        days = np.where(_within(seconds, _UNIX_SECONDS), seconds / SECONDS_A_DAY, np.nan)
        found.append((days, one_day))

    def start_with_a_year(digits_after: int) -> bool:
        return bool(_within(whole / 10**digits_after, (FIRST_YEAR, LAST_YEAR + 1)).any())

    if start_with_a_year(0):
        found.append(_months_from(whole, 1, 12))
    if start_with_a_year(2):
        found.append(_months_from(whole // 100, whole % 100, 1))
    if start_with_a_year(4):
        found.append((day_of(*_in_pairs(whole)), one_day))
    if start_with_a_year(10):
        days = day_of(*_in_pairs(whole // 10**6)) + _time(*_in_pairs(whole % 10**6))
        found.append((days, one_day))
    return found


def _length(form: Form, field: str) -> int:
    return int(form.digits[field].stop - form.digits[field].start)


def _in_pairs(number: Ints) -> tuple[Ints, Ints, Ints]:
    return number // 10_000, number // 100 % 100, number % 100


def _within(number: Floats, ends: tuple[float, float]) -> Bools:
    return (number >= ends[0]) & (number < ends[1])


def _time(hour: Ints, minute: Ints, second: Ints | int) -> Floats:
    seconds = (hour * 60 + minute) * 60 + second
    exists = (seconds <= SECONDS_A_DAY) & (minute < 60) & (second <= 60)
    return np.where(exists, seconds / SECONDS_A_DAY, np.nan)


def _month_start(year: Ints, month: Ints | int) -> Ints:
    months = (year - 1970) * 12 + month - 1
    return months.astype("datetime64[M]").astype("datetime64[D]").astype(np.intp)


def _months_from(year: Ints, month: Ints | int, months: int) -> tuple[Floats, Floats]:
    first = day_of(year, month)
    return first, _month_start(year, month + months) - first


def _week(year: Ints, week: Ints, weekday: Ints | None) -> tuple[Floats, Floats]:
    """By ISO 8601, where week 1 holds 4 January."""

    def first_monday(of: Ints) -> Floats:
        fourth = day_of(of, 1, 4)
        return fourth - (fourth + 3) % 7  # 1970 began on a Thursday.

    monday = first_monday(year) + 7 * (week - 1)
    monday = np.where((week >= 1) & (monday < first_monday(year + 1)), monday, np.nan)
    if weekday is None:
        return monday, np.full(len(year), 7.0)
    day = np.where((weekday >= 1) & (weekday <= 7), monday + weekday - 1, np.nan)
    return day, np.ones(len(year))
