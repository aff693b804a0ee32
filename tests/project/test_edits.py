import numpy as np
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.adding.merge import merge_rows, namesakes
from bayesrank_gui.project.adding.paste import combine, is_whole_table
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.reading.interpret import set_header, set_role
from bayesrank_gui.report.parts.accounting import omissions
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Sheet
from tests.support import SELLERS, analysis_of, cells_of, project_of, table_of


def reading(project):
    return read(project.sheet, project.layout)


def names(project):
    return project.sheet.columns[0].cells[project.layout.body_start :].tolist()


def test_an_edit_shares_the_columns_that_it_leaves_alone():
    before = project_of(SELLERS)
    after = edits.set_cell(before, 1, 2, "11")
    assert [a is b for a, b in zip(before.sheet.columns, after.sheet.columns, strict=True)] == [
        True,
        True,
        False,
    ]
    assert before.sheet.cell(1, 2) == "10"
    assert edits.set_cell(before, 1, 2, "10") is before


def test_a_pasted_block_overwrites_and_grows_the_table():
    project = edits.paste_block(
        project_of(SELLERS), 3, 2, Sheet.from_rows([["7", "x"], ["8", "y"]])
    )
    assert cells_of(project.sheet)[3:] == [["Charlie", "93%", "7", "x"], ["", "", "8", "y"]]
    assert project.layout.roles[3] is Role.IGNORED


def test_sorting_goes_by_value_and_keeps_blanks_and_totals_last():
    project = project_of('Shop,Up,Down\nb,9,1\nC,,2\na,"1,000",3\nD,20,4\nTotal,1029,10\n')
    assert names(edits.sort_rows(project, 1, descending=True)) == ["a", "D", "b", "C", "Total"]
    assert names(edits.sort_rows(project, 0, descending=False)) == ["a", "b", "C", "D", "Total"]


def test_a_total_stays_a_total_when_a_cell_is_corrected():
    project = edits.set_cell(project_of("Shop,Up,Down\nA,5,1\nB,2,2\nTotal,7,3\n"), 1, 1, "6")
    assert reading(project).names.tolist() == ["A", "B"]


def test_a_mistyped_cell_does_not_stretch_the_scale():
    project = project_of("Shop,Rating,Reviews\nA,4.5,10\nB,3.9,20\n")
    project = edits.set_cell(project, 1, 1, "7.5")
    assert table_of(reading(project)) == [("B", 20, 3.9)]


def test_a_row_left_out_is_listed_and_can_come_back():
    project = edits.leave_out(project_of(SELLERS), np.array([2]), True)
    assert reading(project).names.tolist() == ["Alpha", "Charlie"]
    assert reading(project).notes[0].text() == "Left out by choice: “Bravo”."
    assert len(reading(edits.leave_out(project, np.array([2]), False)).names) == 3


def test_naming_a_column_gives_a_headerless_table_a_header():
    project = edits.rename_column(project_of("A\t100%\t10\nB\t96%\t50\n"), 0, "Seller")
    assert (reading(project).titles[:2], names(project)) == (["Seller", "Column B"], ["A", "B"])


def test_a_new_role_displaces_those_that_cannot_go_with_it():
    project = project_of("Shop,Up,Down,Stars,N\nA,5,1,4.5,30\nB,2,2,3.5,9\n")
    project = set_role(set_role(project, [4], Role.COUNT), [3], Role.AVERAGE)
    assert table_of(reading(project)) == [("A", 30, 4.5), ("B", 9, 3.5)]


def test_moving_the_header_row_skips_what_is_above_it():
    project = set_header(project_of("X,1,2\nY,3,9\nShop,Up,Down\nA,5,1\n"), 3)
    assert table_of(reading(project)) == [("A", 6, 0.833333)]


@pytest.mark.parametrize(
    ("text", "merged"),
    [
        ("Shop,Up,Down\nA,5,1\nB,1,1\na ,3,1\n", ("A", 10, 0.8)),
        ("Shop,% positive,Reviews\nA,100%,10\nB,50%,2\nA,60%,30\n", ("A", 40, 0.7)),
        ("Shop;Rating;Reviews\nA;4,5;1.000\nB;3,1;2\nA;2,5;3.000\n", ("A", 4000, 3)),
        ("Shop,Rating\nA,4.5 (10)\nB,3.1 (2)\nA,2.5 (30)\n", ("A", 40, 3)),
        ("Shop,Record\nA,9/10\nB,1/2\nA,19/30\n", ("A", 40, 0.7)),
        ("Shop,1★,2★,3★,4★,5★\nA,0,0,0,0,20\nB,1,1,1,1,1\nA,20,0,0,0,0\n", ("A", 40, 3)),
        ("Shop,1,2,3,Ratings\nA,0%,0%,100%,30\nB,50%,50%,0%,2\nA,100%,0%,0%,10\n", ("A", 40, 2.5)),
    ],
)
def test_merged_rows_pool_their_ratings(text, merged):
    project = project_of(text)
    before = reading(project)
    after = table_of(reading(merge_rows(project, before, namesakes(project, before))))
    assert after == [merged, table_of(before)[1]]


def test_merged_rows_pool_their_deviations():
    one, other = np.array([5, 5, 4, 3]), np.array([1, 2, 3])
    rows = [f"A,{part.mean()},{part.std(ddof=1)},{len(part)}" for part in (one, other)]
    project = project_of("\n".join(["Shop,Mean,SD,N", *rows, "B,3.1,0.5,9"]))
    merged = merge_rows(project, reading(project), [np.array([1, 2])])
    assert float(merged.sheet.cell(1, 2)) == pytest.approx(np.append(one, other).std(ddof=1))


def test_merging_reviews_renames_them():
    project = project_of("Item,Rating\nKettle,5\nKetle,1\nPan,3\nKettle,3\nPan,4\n")
    merged = merge_rows(project, reading(project), [np.array([1, 2])])
    assert sorted(table_of(reading(merged))) == [("Kettle", 3, 3), ("Pan", 2, 3.5)]


def test_a_whole_table_is_matched_by_header_and_its_repeats_are_counted():
    old = project_of(SELLERS, method_id="wilson")
    new = project_of(
        "REVIEWS\tSeller\t% positive\tCity\n50\tBravo\t96%\tRome\n4\tDelta\t75%\tOslo\n"
    )
    assert is_whole_table(old, new)
    both = combine(old, new)
    assert (both.new_rows, both.addition.repeated_rows) == (2, 1)
    assert names(both.addition.every_row.project) == ["Alpha", "Bravo", "Charlie", "Bravo", "Delta"]
    assert cells_of(both.addition.only_new.project.sheet)[-1] == ["Delta", "75%", "4", "Oslo"]
    assert both.replaced.settings.method_id == "wilson"
    assert table_of(reading(both.replaced)) == [("Bravo", 50, 0.96), ("Delta", 4, 0.75)]


def test_rows_without_a_header_are_not_a_whole_table():
    assert not is_whole_table(project_of(SELLERS), project_of("Delta\t75%\t4\nEcho\t50%\t2\n"))


def test_a_table_of_another_shape_cannot_be_added():
    both = combine(
        project_of(SELLERS, lower_is_better=True), project_of("Shop,Rating,Reviews\nA,4.5,9\n")
    )
    assert both.addition is None
    assert not both.replaced.settings.lower_is_better


def test_everything_left_out_or_doubtful_is_listed():
    text = "Report\nShop,Positive,Total\nA,60,50\nB,1,2\nB,2,3\nC,0,0\nD,x,4\n"
    assert list(omissions(analysis_of(text), 10)) == [
        "Row 3, “Positive”: “60” is more than the total in “Total”.",
        "Row 7, “Positive”: “x” is not a number.",
        "Row 1: Skipped as a title: “Report”.",
        "Row 4: 2 rows are named “B”. They are ranked separately.",
        "Not ranked, with no ratings: 1 shop.",
    ]


def test_typing_a_half_for_one_item_leaves_the_step_of_the_scale():
    rows = "A,5\nA,5\n" + "B,5\nB,4\n" * 6 + "C,2\nC,3\n"
    before = project_of(f"Shop,Rating\n{rows}")
    after = edits.set_cell(before, before.sheet.height - 1, 1, "3.5")
    assert [analyse(each).reading.ratings.measure.levels for each in (before, after)] == [5, 5]
