from datetime import date, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QDate, QLocale

from bayesrank_gui.tables.cells.dates import (
    dates_of,
    has_written_dates,
    iso_day,
    needs_day_order,
    read_period,
    written_day,
)
from bayesrank_gui.tables.sheet import Column, texts

EPOCH = datetime(1970, 1, 1)


def column(*cells):
    return Column(texts(cells))


def day(iso):
    return (datetime.fromisoformat(iso) - EPOCH) / timedelta(1)


def read(*cells, day_first=None):
    return [None if np.isnan(d) else iso_day(d) for d in dates_of(column(*cells), day_first)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-03-05", "2026-03-05"),
        (" 2026/3/5 ", "2026-03-05"),
        ("2026. 3. 5.", "2026-03-05"),
        ("2026-03-05T14:30:15.250Z", "2026-03-05 14:30:15"),
        ("2026-03-31T23:30:00-05:00", "2026-03-31 23:30"),
        ("2026-03-05 14:30+0100", "2026-03-05 14:30"),
        ("2026-03-05 14:30:00 UTC", "2026-03-05 14:30"),
        ("20260305T143015Z", "2026-03-05 14:30:15"),
        ("2020/02/25 6:57:24 PM GMT+1", "2020-02-25 18:57:24"),
        ("3/25/26 12:05\u202fAM", "2026-03-25 00:05"),
        ("3/25/2026, 12:05 p.m.", "2026-03-25 12:05"),
        ("25-03-99", "1999-03-25"),
        ("5.3.2026 14.30", "2026-03-05 14:30"),
        ("05.03.26", "2026-03-05"),
        ("07-Jan-18", "2018-01-07"),
        ("07JAN2018", "2018-01-07"),
        ("January 7, 2018 at 3:04 PM", "2018-01-07 15:04"),
        ("Sunday the 7th of January 2018", "2018-01-07"),
        ("Mar 3, 2026", "2026-03-03"),
        ("mar. 3 mar. 2026", "2026-03-03"),
        ("Fri Aug 18 09:10:11 2017", "2017-08-18 09:10:11"),
        ("Wed Oct 10 20:19:24 +0000 2018", "2018-10-10 20:19:24"),
        ("Thu, 05 Mar 2026 14:30:00 +0100", "2026-03-05 14:30"),
        ("Thu Mar 05 2026 14:30:00 GMT+0100 (Central European Time)", "2026-03-05 14:30"),
        ("Sa., 7. März 2026 um 14:30 Uhr", "2026-03-07 14:30"),
        ("1er août 2026 à 14h30", "2026-08-01 14:30"),
        ("09 out. 2025", "2025-10-09"),
        ("2026年3月5日", "2026-03-05"),
        ("２０２６年３月５日(木) 14時30分", "2026-03-05 14:30"),
        ("2026. 3. 5 오후 2:30:00", "2026-03-05 14:30"),
        ("Jan 2026", "2026-01-01"),
        ("Jul, 2022", "2022-07-01"),
        ("Feb-26", "2026-02-01"),
        ("03/2026", "2026-03-01"),
        ("2026M03", "2026-03-01"),
        ("2026-Q3", "2026-07-01"),
        ("Q3 2026", "2026-07-01"),
        ("3Q26", "2026-07-01"),
        ("2026-W12", "2026-03-16"),
        ("KW 12/2026", "2026-03-16"),
        ("20260305", "2026-03-05"),
        ("20260305143015", "2026-03-05 14:30:15"),
        ("202603", "2026-03-01"),
        ("2026", "2026-01-01"),
        ("2008.0", "2008-01-01"),
        ("45292.75", "2024-01-01 18:00"),
        ("45292,5", "2024-01-01 12:00"),
        ("1000000000", "2001-09-09 01:46:40"),
        ("1000000000000", "2001-09-09 01:46:40"),
    ],
)
def test_dates_are_read_as_people_write_them(text, meant):
    assert dates_of(column("Date", text), None)[1] == pytest.approx(day(meant), abs=1e-7)


@pytest.mark.parametrize(
    "text",
    [
        *("", "n/a", "4.5", "12", "13:08", "Jan 18", "5 March", "9 months ago", "Marketing 2026"),
        *("2026-02-29", "31/31/2026", "2026-13", "2026-Q5", "2025-W53", "2026-03-05 25:00"),
        *("9999-12-31", "0000-00-00", "750-67-8428", "1/2-2026", "5 jui 2026", "2026\0", "2⁰26"),
    ],
)
def test_other_texts_are_no_dates(text):
    assert read(text, day_first=True) == [None]
    assert read_period(text, True) is None


@pytest.mark.parametrize(
    ("other", "meant"),
    [
        ("13/02/2026", "2026-04-03"),
        ("02/13/2026", "2026-03-04"),
        ("01.02.2026", "2026-04-03"),
        ("05/05/2026", None),
        ("2026-02-13", None),
    ],
)
def test_a_column_settles_its_own_order(other, meant):
    assert read("03/04/2026", other)[0] == meant
    assert needs_day_order(column("03/04/2026", other)) == (meant is None)


def test_a_column_that_contradicts_itself_needs_to_be_told():
    cells = ("03/04/2026", "13/02/2026", "02/14/2026")
    assert needs_day_order(column(*cells))
    assert read(*cells) == [None, "2026-02-13", "2026-02-14"]
    assert read(*cells, day_first=True) == ["2026-04-03", "2026-02-13", "2026-02-14"]
    assert read(*cells, day_first=False) == ["2026-03-04", "2026-02-13", "2026-02-14"]


def test_short_years_come_first_where_the_days_run_on_at_the_end():
    days = range(1, 21)
    assert read(*(f"26.03.{n:02}" for n in days)) == [f"2026-03-{n:02}" for n in days]
    assert read(*(f"{n:02}.03.26" for n in days)) == [f"2026-03-{n:02}" for n in days]


def test_bare_numbers_are_of_one_kind_in_a_column():
    assert read("45292", "45293", "2026") == ["2024-01-01", "2024-01-02", None]
    assert read("2025", "2026", "45292") == ["2025-01-01", "2026-01-01", None]
    assert read("2026-03-05", "2026-03-06", "45292")[2] == "2024-01-01"
    assert read("12", "340", "2026", "7") == [None] * 4


def test_written_dates_are_told_from_numbers_and_names():
    assert has_written_dates(column("Date", "03/04/2026", "", "", "", "Jan 2026"))
    assert not has_written_dates(column("Year", "2024", "2025", "2026"))
    assert not has_written_dates(column("Wine", "Pomerol 2011", "Lirac 2017", "May 2017"))
    assert not has_written_dates(column("", ""))


@pytest.mark.parametrize(
    ("text", "first", "after"),
    [
        ("2026", "2026-01-01", "2027-01-01"),
        ("2024-02", "2024-02-01", "2024-03-01"),
        ("December 2026", "2026-12-01", "2027-01-01"),
        ("2026-Q3", "2026-07-01", "2026-10-01"),
        ("2026-W01", "2025-12-29", "2026-01-05"),
        ("2026-03-05 14:30", "2026-03-05 14:30", "2026-03-05 14:30:01"),
        ("03/04/2026", "2026-04-03", "2026-04-04"),
    ],
)
def test_a_typed_date_is_a_period(text, first, after):
    assert read_period(text, True) == pytest.approx((day(first), day(after)), abs=1e-9, rel=0)


def test_a_typed_date_with_two_meanings_needs_an_order():
    assert read_period("03/04/2026", None) is None


def test_days_are_written_without_their_time():
    assert (iso_day(-0.25), written_day(day("2026-03-05 23:59"))) == ("1969-12-31", "5 March 2026")


LANGUAGES = "en_US en_GB de fr es it pt nl pl sv da nb fi cs hu id tr ru uk el zh ja ko"


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_long_dates_are_read_in_each_language(language):
    dates = [date(2026, 1, 3) + timedelta(23 * step) for step in range(16)]
    cells = [QLocale(language).toString(QDate(each)) for each in dates]
    assert read(*cells) == [each.isoformat() for each in dates], cells


MOMENTS = st.datetimes(datetime(1974, 1, 1), datetime(2068, 1, 1))
SPELLINGS = [
    ("%Y-%m-%dT%H:%M:%S", None),
    ("%d/%m/%Y %H:%M:%S", True),
    ("%m/%d/%Y %I:%M:%S %p", False),
    ("%d.%m.%Y %H:%M:%S", None),
    ("%a %d-%b-%y %H:%M:%S", None),
    ("%A, %B %d, %Y %H:%M:%S", None),
    ("%G-W%V-%u %H:%M:%S", None),
    ("%Y%m%d%H%M%S", None),
]


@given(st.lists(MOMENTS, min_size=1, max_size=20), st.sampled_from(SPELLINGS))
def test_written_moments_are_read_back(moments, spelling):
    pattern, day_first = spelling
    found = dates_of(column(*(each.strftime(pattern) for each in moments)), day_first)
    expected = [day(each.isoformat(timespec="seconds")) for each in moments]
    assert found == pytest.approx(expected, abs=1e-7)


@given(st.lists(st.text("0123456789٣-/.:, TWQmar年\0", max_size=24), max_size=8))
def test_any_text_is_a_day_that_can_be_written_or_none(cells):
    assert all(each is None or "1500" <= each < "2202" for each in read(*cells))


def test_a_long_column_is_read_in_parts():
    seconds = np.random.default_rng(0).integers(10**9, 2 * 10**9, 45_000)
    for cells in (seconds.astype("datetime64[s]").astype(str), seconds.astype(str)):
        found = dates_of(column(*cells.tolist()), None)
        assert np.abs(found * 86_400 - seconds).max() < 0.001
