"""Equal rows among single ratings: which of them must be copies."""

import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.interpret import decide
from tests.support import analysis_of, project_of

OWN_WORDS = [f"We stayed {n} nights, and the breakfast was as promised" for n in range(30)]


def reviews(texts):
    rows = (f'Hotel {n % 3},{3 + n % 5 // 2},"{text}"\n' for n, text in enumerate(texts))
    return "Hotel,Rating,Comment\n" + "".join(rows)


def test_a_review_that_comes_again_word_for_word_is_pointed_out():
    reading = analysis_of(reviews(OWN_WORDS + OWN_WORDS[:4])).reading
    (remark,) = reading.remarks
    assert (reading.copies, remark.row) == (4, 31)
    assert "So do 3 more" in remark.text


@pytest.mark.parametrize(
    "texts",
    [
        OWN_WORDS + ["Lovely!"] * 30,
        OWN_WORDS + OWN_WORDS[1:5],
        OWN_WORDS[:3] * 20,
        OWN_WORDS[:7] * 30,
    ],
    ids=["short", "of other hotels", "descriptions of the hotels", "a survey's questions"],
)
def test_rows_that_two_people_could_have_given_are_no_copies(texts):
    reading = analysis_of(reviews(texts)).reading
    assert reading.ratings.count.sum() == len(texts)
    assert (reading.copies, reading.remarks) == (0, ())


BOOKS = [f"Book {n},{3.5 + n / 10},{20 + 7 * n}\n" for n in range(10)]


def test_copies_of_summary_rows_are_first_offered_to_count_once():
    project = project_of("Title,Rating,Reviews\n" + "".join(BOOKS * 3))
    once, apart, _ = (
        analyse(decide(project, each)).reading for each in project.questions[0].choices
    )
    assert once.ratings.count.tolist() == [20 + 7 * n for n in range(10)]
    assert (once.copies, apart.copies) == (0, 20)


def test_namesakes_with_other_figures_are_no_copies():
    text = "Title,Rating,Reviews\n" + "".join([*BOOKS, BOOKS[0], "Book 1,4.4,12\n"])
    assert analysis_of(text).reading.copies == 1
