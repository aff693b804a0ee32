import numpy as np
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.tables.guess.details.scales import guess_scale
from tests.support import analysis_of, by_first_choices, project_of


@pytest.mark.parametrize(
    ("header", "scale"),
    [
        ("Rating (1-3)", (1, 3)),
        ("Taste [0 to 25]", (0, 25)),
        ("Score out of 50", (0, 50)),
        ("Look (/15)", (0, 15)),
        ("Rating 0-10", (0, 10)),
        ("Note /20", (0, 20)),
        ("Rating in weeks 1-12", (1, 5)),
        ("Rating 2024/25", (1, 5)),
        ("Rating (1-3 March)", (1, 5)),
    ],
)
def test_a_header_states_any_scale_that_cannot_be_something_else(header, scale):
    assert guess_scale(np.array([1.0, 2, 3]), np.empty(0), header, single=True) == scale


def test_criteria_that_say_what_they_are_out_of_are_not_taken_for_totals():
    rows = "".join(f"E{n // 3},J{n % 5},{30 + n % 17},{10 + n % 13}\n" for n in range(30))
    project = project_of(f"Entry,Judge,Taste (out of 50),Look (out of 25)\n{rows}")
    criteria = analyse(by_first_choices(project)).results.criteria
    assert [each.scale.high for each in criteria] == [50, 25]


def reviews(header, ratings):
    return f"Item,{header}\n" + "".join(f"{'ABC'[n % 3]},{r}\n" for n, r in enumerate(ratings))


@pytest.mark.parametrize("stray", ["1/4", "2/3", "8/10", "90/100"])
@pytest.mark.parametrize("times", [1, 40])
def test_a_stray_cell_does_not_set_the_scale_of_the_bare_numbers(stray, times):
    bare = [5, 5, 4.5, 2, 4, 4, 3.5, 3, 5] * times
    reading = analysis_of(reviews("Rating", [*bare, stray])).reading
    assert (reading.ratings.measure.high, reading.ratings.count.sum()) == (5, len(bare))
    assert reading.problems.rows.tolist() == [len(bare) + 1]


def test_a_few_cells_state_a_scale_that_the_bare_numbers_fit():
    ratings = ["41/50", 33, 47, 38, 29, 44, "36/50", 31, 40]
    assert project_of(reviews("Rating", ratings)).layout.scale == (0, 50)


@pytest.mark.parametrize(("header", "first"), [("Rating (1-5)", 4), ("Rating out of 5", "4/5")])
def test_a_stated_scale_that_many_ratings_pass_is_asked_about(header, first):
    (question,) = project_of(reviews(header, [first, 9, 7, 3, 8, 10, 5, 6, 2])).questions
    assert [choice.scale for choice in question.choices] == [(1, 10), (1, 5)]


def test_a_slip_past_a_stated_scale_is_only_marked():
    analysis = analysis_of(reviews("Rating (1-5)", [4, 5, 7, 3, 4, 1, 5, 2, 2]))
    assert analysis.reading.problems.rows.tolist() == [3]
