import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.cells.rating_and_count import split_summary
from bayesrank_gui.tables.guess.details.scales import guess_scale
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.sheet import Column, texts


def numbers(*cells):
    return numbers_of(Column(texts(cells)))


RATINGS = {
    "4,5": 4.5,
    "4,125": 4.125,
    "4.1/5": 4.1,
    "3.9 out of 5 stars": 3.9,
    "★★★★☆": 4,
    "⭐️⭐️⭐️": 3,
    "4½": 4.5,
    "Rated 4.5": 4.5,
    "95,6 %": 95.6,
    "%96": 96,
    ".5": 0.5,
    "−2": -2,
    "４．５": 4.5,
    "٤٫٥": 4.5,
    "5 - Excellent": 5,
}
COUNTS = {
    "4,570 ratings": 4570,
    "(1,234)": 1234,
    "64.8k": 64_800,
    "1,2 Mio": 1_200_000,
    "1.1L": 110_000,
    "1.234": 1234,
    "1\u202f234": 1234,
    "1’234": 1234,
    "1,23,456": 123_456,
    "1.234,00": 1234,
    "1.2E+06": 1_200_000,
    "10,000+": 10_000,
    "n=50": 50,
    "12.0": 12,
}


@pytest.mark.parametrize(("text", "value"), RATINGS.items())
def test_a_rating_as_people_write_it(text, value):
    assert numbers(text).ratings() == [value]


@pytest.mark.parametrize(("text", "value"), COUNTS.items())
def test_a_count_as_people_write_it(text, value):
    assert numbers(text).counts() == [value]


@pytest.mark.parametrize(
    "text",
    [
        "1O",
        "4..5",
        "3-4",
        "12/04/26",
        "2026-12-04",
        "1,23,4",
        "1 2",
        "inf",
        "1e999",
        "1e308",
        "Seller 1",
        "5x",
    ],
)
def test_what_only_looks_like_a_number_is_not_one(text):
    assert read_cell(text).state is State.TEXT


@pytest.mark.parametrize("text", ["#DIV/0!", "#N/A", "#WERT!", "#NAME?", "####", "Err:502"])
def test_spreadsheet_errors_are_known(text):
    assert read_cell(text).state is State.ERROR


def test_the_whole_column_decides_what_a_mark_means():
    assert numbers("12.000", "1234.000").counts().tolist() == [12, 1234]
    assert numbers("12.000", "1.234").counts().tolist() == [12_000, 1234]
    assert numbers("4,125", "4.5").ratings(".").tolist() == [4125, 4.5]
    assert np.isnan(numbers("12 or so", "3", "4").counts()[0])


@given(st.lists(st.text("0123456789.,% -e", max_size=8), min_size=1, max_size=30, unique=True))
def test_reading_in_bulk_agrees_with_reading_cell_by_cell(cells):
    padding = [f"9999999{n:03}" for n in range(60)]
    in_bulk = numbers(*cells, *padding).table[:, : len(cells)]
    assert np.array_equal(in_bulk, np.array(list(map(read_cell, cells)), float).T, equal_nan=True)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("4.5 (1,234)", ("4.5", "1,234")),
        ("88% positive in the last 12 months (118 ratings)", ("88%", "118")),
        ("4.6 out of 5 stars, 2.1k reviews", ("4.6 out of 5", "2.1k")),
        ("96% of 50", ("96%", "50")),
        ("12 Angry Men (1957)", None),
        ("5 (1957)", ("5", "1957")),
        ("1-16 of over 2,000 results", None),
        ("88% positive in the last 12 months", None),
    ],
)
def test_both_numbers_in_one_cell(text, parts):
    assert split_summary(text) == parts


@pytest.mark.parametrize(
    ("values", "single", "scale"),
    [
        ([4.5, 3.9, 45], False, (1, 5)),
        ([4.5, 3.9, 7.5], False, (1, 10)),
        ([0.5, 3, 4.5], True, (0.5, 5)),
        ([0, 7, 10], True, (0, 10)),
        ([62, 87, 4], False, (0, 100)),
        ([1, 2, 4, 6, 7] * 8, True, (1, 7)),
        ([-2, 0, 1, 2], True, (-2, 2)),
    ],
)
def test_the_scale_follows_from_the_values(values, single, scale):
    assert guess_scale(np.array(values, float), np.empty(0), "Rating", single=single) == scale


@pytest.mark.parametrize(
    ("answers", "complete", "levels", "size"),
    [
        (["Agree", "Strongly disagree"], False, [3, 0], 5),
        (["Agree", "Strongly agree", "Disagree"], True, [2, 3, 1], 4),
        (["Somewhat agree", "Strongly agree", "Neutral"], False, [3, 4, 2], 5),
        (["Somewhat agree", "Agree", "Strongly agree", "Neutral"], False, [4, 5, 6, 3], 7),
        (
            [
                "Very favorably",
                "Neither favorably nor unfavorably (neutral)",
                "Somewhat unfavorably",
            ],
            True,
            [4, 2, 1],
            5,
        ),
        (["Poor", "Fair", "Good", "Very good", "Excellent"], True, [0, 1, 2, 3, 4], 5),
        (["Good", "Excellent"], False, [2, 4], 5),
        (["👎", "👍🏽"], False, [0, 1], 2),
    ],
)
def test_answers_in_words_take_their_usual_places(answers, complete, levels, size):
    scale = known_scale(dict.fromkeys(map(answer_key, answers), 5), complete=complete)
    assert ([scale.level_of[answer_key(answer)] for answer in answers], scale.size) == (
        levels,
        size,
    )


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (["Rate the talks [Opening]", "Rate the talks [Panel]"], ["Opening", "Panel"]),
        (["How do you like Iran?", "How do you like Italy?"], ["Iran", "Italy"]),
        (["Food: how good was it?", "Room: how good was it?"], ["Food", "Room"]),
        (["Product A", "Product B"], ["Product A", "Product B"]),
    ],
)
def test_survey_items_lose_the_question_that_they_share(titles, names):
    assert short_names(titles) == names
