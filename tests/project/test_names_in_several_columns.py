"""A name that stands in several columns, as a route's does."""

import numpy as np
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.models.following import followed
from bayesrank_gui.project.adding.merge import merge_rows, namesakes
from bayesrank_gui.project.adding.more_files import add_files, update_from_files
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.reading.interpret import decide, set_role
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.project.saving.anonymous import for_export
from bayesrank_gui.report.formula import Formulas
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role
from tests.support import cells_of, project_of, read_with, table_of

HEAD = "From,To,Good,Total\n"
ROUTES = HEAD + "A,B,9,10\nA,C,5,10\nB,A,2,10\n a,b ,21,30\n"
COUNTS = "item item positive count"
BOTH = ("--column", "item=From", "--column", "item=To")


def items(project):
    return sorted(table_of(read(project.sheet, project.layout)))


def pooled(text=ROUTES):
    roles = tuple(map(Role, COUNTS.split()))
    return decide(project_of(text), Choice(roles=roles, pooled=True))


@pytest.mark.parametrize(
    ("header", "one", "other", "roles", "expected"),
    [
        ("Average,Count", "4,10", "2,5", "average count", [(10, 4), (5, 2)]),
        ("Share,Count", "80%,10", "40%,5", "percent count", [(10, 0.8), (5, 0.4)]),
        ("Up,Down", "8,2", "2,3", "positive negative", [(10, 0.8), (5, 0.4)]),
        ("1★,2★,3★,4★,5★", "2,8,0,0,0", "3,2,0,0,0", "level " * 5, [(10, 1.8), (5, 1.4)]),
        ("Rating", "4.5 (10)", "2.5 (5)", "summary", [(10, 4.5), (5, 2.5)]),
        ("Rating", "5", "2", "rating", [(1, 5), (1, 2)]),
        ("Ann,Bob", "5,4", "2,3", "judge judge", [(2, 4.5), (2, 2.5)]),
        ("Speed,Comfort", "5,4", "2,3", "criterion criterion", [(1, 4.5), (1, 2.5)]),
    ],
)
def test_every_shape_takes_both_cells(header, one, other, roles, expected):
    project = read_with(f"From,To,{header}\nA,B,{one}\nA,C,{other}\n", f"item item {roles}")
    assert items(project) == [("A – B", *expected[0]), ("A – C", *expected[1])]


def test_rows_are_added_up_by_the_whole_name_and_saved():
    expected = [("A – B", 40, 0.75), ("A – C", 10, 0.5), ("B – A", 10, 0.2)]
    assert items(pooled()) == expected
    assert items(saved_file.decode(b"".join(saved_file.encode(pooled())))) == expected


def test_different_cells_never_give_one_name():
    project = pooled(HEAD + "A,,1,9\n,A,2,9\nA – B,C,3,9\nA,B – C,4,9\n,,5,9\n")
    names = {name for name, _, _ in items(project)}
    assert names == {"A", "? – A", "(A – B) – C", "A – (B – C)", "Row 6"}


def test_names_carry_down_until_one_to_the_left_starts():
    text = "Product,Colour,Stars\nMug,Red,5\n,,3\n,Blue,2\nJug,,1\n,,2\n,,3\n"
    project = read_with(text, "item item rating")
    expected = [("Jug", 3, 2), ("Mug – Blue", 1, 2), ("Mug – Red", 2, 4)]
    assert items(project) == expected
    assert items(edits.sort_rows(project, 2, descending=True)) == expected
    assert items(edits.delete_rows(project, np.array([1])))[2] == ("Mug – Red", 1, 3)


def test_a_total_is_found_in_either_column():
    text = HEAD + "A,B,9,10\nA,C,5,20\nA,Total,14,30\nB,A,2,10\nB,C,3,15\nB,Total,5,25\n"
    assert [name for name, _, _ in items(pooled(text))] == ["A – B", "A – C", "B – A", "B – C"]


def test_merging_goes_by_the_whole_name_and_writes_every_part():
    apart = read_with(ROUTES, COUNTS)
    assert [rows.tolist() for rows in namesakes(apart, analyse(apart).reading)] == [[1, 4]]
    merged = merge_rows(pooled(), analyse(pooled()).reading, [np.array([2, 3])])
    assert cells_of(merged.sheet)[3] == ["A", "C", "2", "10"]
    assert items(merged) == [("A – B", 40, 0.75), ("A – C", 20, 0.35)]


def test_a_selected_item_is_found_again_after_a_sort():
    project = read_with(ROUTES, COUNTS)
    before, after = analyse(project), analyse(edits.sort_rows(project, 2, descending=False))
    assert after.reading.names[followed(np.array([0]), before, after)].tolist() == ["A – B"]


def test_files_are_added_and_updated_by_the_whole_name():
    old = read_with(HEAD + "A,B,9,10\nA,C,5,10\nB,A,2,10\n", COUNTS)
    files = [("new.csv", (HEAD + "B,A,4,20\nA,C,10,20\nC,A,1,10\n").encode())]
    joined = add_files(old, files).every_row
    assert joined.shared_names == 2
    assert ("A – C", 30, 0.5) in items(joined.added_up)
    update = update_from_files(old, files)
    assert update.shared == 2
    merged = merge_rows(update.project, analyse(update.project).reading, [np.array([1, 2])])
    assert cells_of(merged.earlier.rows) == [["A", "B", "9", "10"], ["B", "A", "7", "20"]]


def test_one_label_replaces_the_names_and_several_share_them():
    project = read_with(ROUTES, COUNTS)
    assert set_role(project, [1], Role.ITEM).layout.columns(Role.ITEM) == [1]
    assert set_role(project, [0, 1], Role.ITEM).layout.columns(Role.ITEM) == [0, 1]


def test_an_anonymous_report_hides_a_remark_in_either_column():
    text = "From,To,Ann,Bob\nA,B,5,4\nA,C,2,3\n,Chair Ann,,\n"
    project = read_with(text, "item item judge judge")
    assert [name for name, _, _ in items(for_export(project))] == ["A – B", "A – C"]


def test_a_formula_is_for_own_rows_only_where_each_is_an_item():
    notes = [
        " ".join(Formulas(analysis, analysis.listing).for_sheet().notes)
        for analysis in map(analyse, (read_with(ROUTES, COUNTS), pooled()))
    ]
    assert "put it in row 2" in notes[0]
    assert "by one column, not by several" in notes[1]


def test_a_filter_on_either_part_changes_no_score(rank):
    rows = [f"{a},{b},{3 * i + j},20\n" for i, a in enumerate("ABCD") for j, b in enumerate("XYZ")]
    text = HEAD + "".join(rows)
    options = (*BOTH, "--column", "positive=Good", "--column", "count=Total")
    every = rank(text, *options).set_index("item")["score"]
    assert "item=From – To;" in rank.said
    for condition, size in (("From=B", 3), ("To=Y", 4)):
        some = rank(text, *options, "--where", condition).set_index("item")["score"]
        assert len(some) == size
        assert some.tolist() == pytest.approx(every[some.index].tolist())


def test_groups_and_repeated_options(rank):
    text = "Line,From,To,Stars\nN,A,B,5\nN,A,B,4\nN,A,C,2\nS,A,B,1\nS,B,A,3\n"
    options = (*BOTH, "--column", "rating=Stars", "--column", "group=Line")
    found = rank(text, *options, *options)
    assert found["item"].tolist() == ["A – B", "A – C", "B – A", "A – B"]
    assert found["average"].tolist() == [4.5, 2, 3, 1]


def test_the_ratings_are_still_guessed(rank):
    found = rank("From,To,Stars\nA,B,5\nA,B,4\nA,C,2\nA,C,1\nB,A,3\nB,A,4\n", *BOTH)
    assert found["item"].tolist() == ["A – B", "B – A", "A – C"]
