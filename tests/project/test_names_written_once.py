"""A name that is written once above its reviews keeps them through every edit."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.project.adding.paste import combine
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.reading.interpret import decide, guessed_again
from bayesrank_gui.tables.reading import read
from tests.support import project_of, table_of

ONCE = "Product,Rating,Review\nA,5,r1\n,4,r2\n,3,r3\nB,1,r4\n,2,r5\nC,4,r6\n,5,r7\n"
IN_QUESTION = (
    "Wine,Rating,Stars\nRioja,5,3\n,4,2\n,5,4\nSoave,1,5\n,2,4\n,2,5\nMalbec,3,1\n,4,2\n,3,3\n"
)
OWNER = {"r1": "A", "r2": "A", "r3": "A", "r4": "B", "r5": "B", "r6": "C", "r7": "C"}


def items(project):
    return sorted(table_of(read(project.sheet, project.layout)))


def owners(project):
    reading = read(project.sheet, project.layout)
    rows = np.flatnonzero(reading.item_of_row >= 0)
    found = {project.sheet.cell(row, 2): reading.names[reading.item_of_row[row]] for row in rows}
    return {review: name for review, name in found.items() if review}


EDITS = {
    "sort": lambda p, row: edits.sort_rows(p, row % 3, descending=bool(row % 2)),
    "delete": lambda p, row: edits.delete_rows(p, np.array([row])),
    "leave out": lambda p, row: edits.leave_out(p, np.array([row]), True),
    "clear": lambda p, row: edits.fill(p, [(range(row, row + 1), range(3))]),
    "insert a name": lambda p, row: edits.set_cell(edits.insert_rows(p, row, 1), row, 0, "New"),
}


@given(st.lists(st.tuples(st.sampled_from(sorted(EDITS)), st.integers(0, 20)), max_size=5))
def test_no_series_of_edits_hands_a_review_to_another_item(steps):
    project = project_of(ONCE)
    assert owners(project) == OWNER
    for name, row in steps:
        project = guessed_again(EDITS[name](project, 1 + row % (project.sheet.height - 1)))
        assert owners(project).items() <= OWNER.items()


@pytest.mark.parametrize("edit", ["delete", "leave out", "clear"])
def test_the_reviews_under_a_row_that_goes_keep_its_name(edit):
    assert items(EDITS[edit](project_of(ONCE), 4)) == [("A", 3, 4), ("B", 1, 2), ("C", 2, 4.5)]


def test_respelling_the_name_renames_all_its_reviews():
    assert items(edits.set_cell(project_of(ONCE), 4, 0, "Z"))[-1] == ("Z", 2, 1.5)


def test_an_added_table_keeps_its_own_names():
    old = project_of("Product,Rating,Review\nD,1,a\nD,2,b\nE,3,c\nE,5,d\n")
    assert (
        owners(combine(old, project_of(ONCE)).addition.every_row.project).items() >= OWNER.items()
    )


def test_a_missing_name_in_a_listing_is_not_the_name_above():
    project = project_of("Shop,Up,Down\nA,5,1\n,3,3\n,1,1\nB,2,0\n")
    assert [name for name, _, _ in items(project)] == ["A", "B", "Row 3", "Row 4"]


@pytest.mark.parametrize("edit", ["sort", "delete"])
def test_reviews_keep_their_item_while_the_columns_are_in_question(edit):
    project = project_of(IN_QUESTION)
    choice = project.questions[0].choices[0]
    project = decide(guessed_again(EDITS[edit](project, 4 if edit == "delete" else 0)), choice)
    counts = {name: count for name, count, _ in items(project)}
    assert counts == {"Rioja": 3, "Soave": 2 if edit == "delete" else 3, "Malbec": 3}


def test_a_name_typed_while_the_columns_are_in_question_takes_only_its_own_row():
    project = project_of(IN_QUESTION)
    choice = project.questions[0].choices[0]
    project = decide(guessed_again(edits.set_cell(project, 5, 0, "Gavi")), choice)
    counts = {name: count for name, count, _ in items(project)}
    assert counts == {"Rioja": 3, "Soave": 2, "Gavi": 1, "Malbec": 3}
