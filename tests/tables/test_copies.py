"""Equal rows among single ratings: which of them must be copies."""

import pytest

from tests.support import analysis_of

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
