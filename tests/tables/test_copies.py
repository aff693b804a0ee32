"""Equal rows among single ratings: which of them must be copies."""

from dataclasses import replace

import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.reading.interpret import decide
from tests.support import analysis_of, project_of, read_with

OWN_WORDS = [f"We stayed {n} nights, and the breakfast was as promised" for n in range(30)]


def reviews(texts):
    rows = (f'Hotel {n % 3},{3 + n % 5 // 2},"{text}"\n' for n, text in enumerate(texts))
    return "Hotel,Rating,Comment\n" + "".join(rows)


def test_a_review_that_comes_again_word_for_word_is_pointed_out():
    reading = analysis_of(reviews(OWN_WORDS + OWN_WORDS[:4])).reading
    (note,) = reading.notes
    assert (reading.likely_duplicates, note.row) == (4, 31)
    assert "So do 3 more" in note.text()


COPIED = "Review ID,Hotel,Rating\n" + "".join(
    f"R{n % 30},Hotel {n % 3},{3 + n % 5 // 2}{'.0' if n > 30 else ''}\n" for n in range(34)
)


def keyed(header, key, again):
    """Sixty reviews, and then some of them again. The last column differs in every row."""
    rows = [f"Hotel {n % 3},{1 + n * 7 % 5},{key(n)}" for n in (*range(60), *again)]
    return f"Hotel,Rating,{header},Helpful\n" + "".join(f"{r},{n}\n" for n, r in enumerate(rows))


@pytest.mark.parametrize(
    ("header", "roles", "key", "again"),
    [
        ("Review ID", "ignored", lambda n: 1000 + n, [7]),
        ("review_id", "ignored", lambda n: f"r-{n}", list(range(60)) * 2),
        ("Reviewer,Time", "rater date", lambda n: f"U{n % 7},2026-03-01 10:{n:02}", [7]),
    ],
)
def test_rows_with_one_id_or_one_rater_and_time_count_once(header, roles, key, again):
    project = read_with(keyed(header, key, again), f"item rating {roles} ignored")
    assert analyse(project).reading.ratings.count.sum() == 60
    counting = replace(project, layout=project.layout.changed(counts_copies=True))
    assert analyse(counting).reading.ratings.count.sum() == 60 + len(again)


@pytest.mark.parametrize(
    ("header", "roles", "key"),
    [
        ("Branch ID", "ignored", lambda n: n % 30),
        ("ID", "ignored", lambda n: n % 12),
        ("Assessor,Date", "rater date", lambda n: f"U{n % 2},2026-03-01"),
        ("Reviewer,Time", "rater date", lambda n: f"Anonymous,2026-03-01 10:{n % 15:02}"),
    ],
    ids=["of something else", "with other ratings", "many calls a day", "nobody"],
)
def test_rows_that_share_a_key_by_right_all_count(header, roles, key):
    project = read_with(keyed(header, key, ()), f"item rating {roles} ignored")
    assert analyse(project).reading.ratings.count.sum() == 60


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
    assert (reading.likely_duplicates, reading.notes) == (0, ())


BOOKS = [f"Book {n},{3.5 + n / 10},{20 + 7 * n}\n" for n in range(10)]


def test_copies_of_summary_rows_are_first_offered_to_count_once():
    project = project_of("Title,Rating,Reviews\n" + "".join(BOOKS * 3))
    once, apart, *_ = (
        analyse(decide(project, each)).reading for each in project.questions[0].choices
    )
    assert once.ratings.count.tolist() == [20 + 7 * n for n in range(10)]
    assert (once.likely_duplicates, apart.likely_duplicates) == (0, 20)


def test_namesakes_with_other_figures_are_no_copies():
    text = "Title,Rating,Reviews\n" + "".join([*BOOKS, BOOKS[0], "Book 1,4.4,12\n"])
    assert analysis_of(text).reading.likely_duplicates == 1


@pytest.mark.parametrize(
    ("header", "roles", "key", "again", "counted"),
    [
        ("ID", "ignored", "{n}", range(10), 60),
        ("Reviewer,Date", "rater date", "U{n},2026-03-01", range(10), 60),
        ("Reviewer,Date", "rater date", "U{n},2026-03-01", [7] * 10, 70),
        ("Reviewer,Date,Order", "rater date ignored", "U{n},2026-03-01,{row}", range(10), 70),
        ("Reviewer,Time,Call ID", "rater date ignored", "U{n},2026-03-01 10:{n:02},{row}", [7], 61),
    ],
)
def test_a_weak_key_takes_several_rows_that_agree_in_every_cell(header, roles, key, again, counted):
    rows = (
        f"Hotel {n % 3},{1 + n * 7 % 5},{key.format(n=n, row=row)}\n"
        for row, n in enumerate((*range(60), *again))
    )
    project = read_with(f"Hotel,Rating,{header}\n{''.join(rows)}", f"item rating {roles}")
    assert analyse(project).reading.ratings.count.sum() == counted
