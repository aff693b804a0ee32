from dataclasses import replace

import numpy as np
import pytest

from bayesrank_gui.project.adding.merge import merge_rows, namesakes
from bayesrank_gui.project.narrowing.side_choices import within
from bayesrank_gui.project.reading.details import with_detail, with_no_answers
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role
from tests.support import cells_of, read_with

HOTELS = "Hotel,Clean,Location,Reviews,Price\nAlpha,4.5,{},100,\nAlpha Inn,4.1,{},300,$80\n"
SHOPS = "Product,Shop,Rating,Reviews\nA,North,3,10\nA,South,5,30\na,north,4,30\nB,South,4,5\n"


def merged(project, groups=None):
    reading = read(project.sheet, project.layout)
    groups = namesakes(project, reading) if groups is None else list(map(np.array, groups))
    return cells_of(merge_rows(project, reading, groups).sheet)[1:]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("4.6", "", "4.6"),
        ("", "4.6", "4.6"),
        ("n/a", "4.6", "4.6"),
        ("", "", ""),
        ("4", "5", "4.75"),
    ],
)
def test_a_criterion_is_averaged_over_the_rows_that_have_it(first, second, expected):
    project = read_with(HOTELS.format(first, second), "item criterion criterion count shown")
    assert merged(project, [[1, 2]]) == [["Alpha", "4.2", expected, "400", "$80"]]


def test_a_code_for_no_answer_is_not_averaged_in():
    project = read_with(HOTELS.format("4.6", "0"), "item criterion criterion count shown")
    assert merged(with_no_answers(project, ("0",)), [[1, 2]])[0][2] == "4.6"


def test_counts_with_and_without_a_minus_sign_add_up():
    project = read_with("Post,Up,Down\nA,9,-2\nA,5,3\nB,4,-1\n", "item positive negative")
    assert merged(with_detail(project, unsigned=[Role.NEGATIVE]))[0] == ["A", "14", "5"]


@pytest.mark.parametrize("role", ["group", "date", "filter"])
def test_merging_by_name_keeps_groups_dates_and_the_filter_apart(role):
    project = read_with(SHOPS, f"item {role.replace('filter', 'ignored')} average count")
    if role == "filter":
        north = Condition(column=1, test="=", values=("North",))
        project = replace(project, scope=project.scope.filtered(1, [north]))
    assert merged(project)[:2] == [["A", "North", "3.75", "40"], ["A", "South", "5", "30"]]


def test_selected_rows_of_two_groups_are_not_merged():
    project = within(read_with(SHOPS, "item group average count"), 1)
    with pytest.raises(TableError, match="different groups"):
        merged(project, [[1, 2]])


def test_rows_that_name_their_criterion_are_merged_by_renaming():
    rows = "".join(f"{n},{c},{r},10\n" for n in ("A", "A2") for c, r in (("Food", 4), ("Decor", 2)))
    project = read_with("Place,Aspect,Rating,Reviews\n" + rows, "item criterion_name average count")
    assert [row[:3] for row in merged(project, [[1, 3]])] == [
        ["A", "Food", "4"],
        ["A", "Decor", "2"],
    ] * 2
