"""Scores, counts, dates and names that come inside other words."""

from datetime import date, datetime, timedelta

import pytest

from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.dates import dates_of, iso_day, iso_moment, read_period
from bayesrank_gui.tables.cells.rating_and_count import split_summary
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.notes import NoteKind
from bayesrank_gui.tables.sheet import Column, texts
from tests.support import analysis_of


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Scored 8.4\n8.4", 8.4),
        ("Scored 10\n10", 10),
        ("Scored 8,4 8,4 Very good", 8.4),
        ("8.4\nScored 8.4", 8.4),
        ("4.5 4.5 out of 5 stars", 4.5),
        ("4.5 out of 5 stars 4.5", 4.5),
        ("Guest rating: 8.4", 8.4),
        ("Average rating 4 out of 5", 4),
    ],
)
def test_a_score_is_found_inside_words(text, score):
    assert read_cell(text).value == score


@pytest.mark.parametrize(
    "text",
    [
        *("8 8", "8.4 8.4", "Scored 8.4 8.5", "5 stars 5 reviews", "5 5 reviews"),
        *("Overall rating 2026", "Judge score 1", "Bluetooth 5.0 5.0", "20 20 Vision"),
    ],
)
def test_other_words_with_numbers_are_no_score(text):
    assert read_cell(text).state is State.TEXT


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("91% 12 Patient Stories", ("91%", "12")),
        ("100% 1 Patient Story", ("100%", "1")),
        ("4.5/5 · 1,204 testimonials", ("4.5/5", "1,204")),
        ("40% 70 cl", None),
        ("20% 30 minutes", None),
        ("Cotton 100% 12 pairs", None),
    ],
)
def test_a_count_may_have_any_noun(text, parts):
    assert split_summary(text) == parts


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Montag, 5. Januar 2026 um 13:39:50 Mitteleuropäische Normalzeit", "2026-01-05 13:39:50"),
        ("January 5, 2026 at 1:39 PM Pacific Standard Time", "2026-01-05 13:39"),
        ("Mon Jan 5 13:39:50 Pacific Standard Time 2026", "2026-01-05 13:39:50"),
        ("2026-01-05 12:30 Europe/Amsterdam", "2026-01-05 12:30"),
        ("am 5. Januar 2026", "2026-01-05"),
        ("Reviewed in the United States on January 5, 2026", "2026-01-05"),
        ("Date of stay: March 2026", "2026-03-01"),
        ("5 Jan 2026 (edited)", "2026-01-05"),
        ("2026年1月5日に日本でレビュー済み", "2026-01-05"),
    ],
)
def test_a_date_is_found_inside_words(text, meant):
    assert iso_moment(read_period(text, None)[0]) == meant


@pytest.mark.parametrize("text", ["Gala March 2026", "before 5 March 2026", "Made in 2026"])
def test_a_name_with_a_date_in_it_is_no_date(text):
    assert read_period(text, True) is None


def as_opened_in_america(day):
    try:
        return datetime.strptime(f"{day:%d/%m/%Y}", "%m/%d/%Y").date().isoformat()
    except ValueError:
        return f"{day:%d/%m/%Y}"


def days_read(cells):
    return list(map(iso_day, dates_of(Column(texts(cells)), None)))


@pytest.mark.parametrize("length", [28, 90, 800])
def test_dates_that_a_spreadsheet_swapped_are_swapped_back(length):
    days = [date(2025, 3, 1) + timedelta(n) for n in range(0, length, 2)]
    assert days_read(map(as_opened_in_america, days)) == list(map(str, days))
    rows = "".join(f"{as_opened_in_america(d)},{'AB'[d.day % 2]},{d.day % 5 + 1}\n" for d in days)
    notes = analysis_of(f"Date,Product,Stars\n{rows}").reading.notes
    (note,) = (note for note in notes if note.kind is NoteKind.SWAPPED_DATES)
    assert note.values == (sum(d.month != d.day <= 12 for d in days), "Date", "1 March 2025")


@pytest.mark.parametrize(
    "others",
    [[f"28/{month}/2025" for month in range(1, 13)], ["15/01/2026", "20/02/2026", "25/03/2026"]],
)
def test_two_ways_of_writing_dates_are_no_swap(others):
    firsts = [f"2025-{month:02}-01" for month in range(1, 13)]
    assert days_read(firsts + others)[:12] == firsts


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (
            ["Please rate from 1 to 10 these: - Map", "Please rate from 1-10 these: - App"],
            ["Map", "App"],
        ),
        (
            [
                "Please rate the food - Taste",
                "Please rate the food - Look",
                "Please rate the bar - Wine",
            ],
            ["food - Taste", "food - Look", "bar - Wine"],
        ),
    ],
)
def test_a_name_does_not_start_in_the_middle_of_its_question(titles, names):
    assert short_names(titles) == names
