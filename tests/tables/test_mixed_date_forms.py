"""A column with two forms of date is put right only if a spreadsheet swapped it."""

from datetime import date

import pytest

from tests.tables.test_cells_in_words import as_opened_in_america, days_read


def in_two_forms(day):
    return str(day) if day.day <= 12 else f"{day:%d/%m/%Y}"


def days_in(months, days):
    return [date(2026, month, day) for month in months for day in days]


HONEST = {
    "a change of habit": days_in([2], [3, 6, 9, 11]) + days_in([3], [16, 21, 27]),
    "days that mirror the months": days_in([2, 3, 4], [2, 3, 4, 16, 21]),
    "days that mirror later months": days_in([1, 2, 3], [5, 6]) + days_in([5, 6], [16, 21]),
    "monthly, and then more often": days_in([1, 2, 3, 4], [5]) + days_in([5], [16, 21, 27]),
}
ARRANGEMENTS = {
    "oldest first": list,
    "newest first": lambda days: days[::-1],
    "item after item": lambda days: days * 3,
}


@pytest.mark.parametrize("arranged", ARRANGEMENTS.values(), ids=ARRANGEMENTS)
@pytest.mark.parametrize("days", HONEST.values(), ids=HONEST)
def test_dates_in_order_are_read_as_written(days, arranged):
    days = arranged(days)
    assert days_read(map(in_two_forms, days)) == list(map(str, days))


@pytest.mark.parametrize("arranged", ARRANGEMENTS.values(), ids=ARRANGEMENTS)
@pytest.mark.parametrize("months", [[3], [3, 4], [2, 3, 4]])
def test_dates_that_a_swap_put_out_of_order_are_put_right(months, arranged):
    days = arranged(days_in(months, [2, 3, 4, 6, 11, 16, 21, 27]))
    assert days_read(map(as_opened_in_america, days)) == list(map(str, days))
