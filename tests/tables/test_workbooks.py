"""In data/workbooks, features.*, long_texts.xls and far_cells.xls and .ods were saved by Calc 7.4.

features.* has a cover, then a table that starts at B2, with a two-row header. Acme and its staff of
12 are merged down. Birch and Elm are hidden. Cobalt's 7 staff have the format 0"%". Dune has a
formula that fails and one that gives "".
"""

import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.sheet import Mark
from bayesrank_gui.tables.sources.files import read_file
from bayesrank_gui.tables.sources.workbook.extent import NO_RESULT
from bayesrank_gui.tables.sources.workbook.xls import extent_xls
from tests.support import DATA, cells_of
from tests.tables.test_files import repacked, workbook

KINDS = ("xlsx", "ods", "xls")
SHOPS = "Shops & <more>"
FEATURES = [
    ["", "", "", "", ""],
    ["Shop", "Votes", "", "Share", "Staff"],
    ["Shop", "Yes", "No", "Share", "Staff"],
    ["Acme", "9", "1", "90%", "12"],
    ["Acme", "1180", "54", "95.6239870340357%", ""],
    ["Birch", "5", "5", "50%", "50%"],
    ["Cobalt", "7", "93", "7%", "7"],
    ["Dune", "0", "0", "#DIV/0!", ""],
    ["Elm", "0", "4", "0%", "3"],
]


def saved(name):
    return (DATA / "workbooks" / name).read_bytes()


def written(fill):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        fill(book.add_worksheet(), book)
    return buffer.getvalue()


def by_openpyxl(rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


def by_xlsxwriter(rows):
    return workbook(Sheet={f"A{number}": row for number, row in enumerate(rows, 1)})


def hidden_names(sheet):
    return sheet.columns[0].cells[sheet.marks == Mark.HIDDEN].tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_percentages_merged_cells_and_errors_read_as_they_are_seen(kind):
    table = read_file(saved(f"features.{kind}"), SHOPS)
    assert cells_of(table.sheet) == FEATURES
    assert table.encoding == ""


@pytest.mark.parametrize("kind", KINDS)
def test_hidden_rows_stay_and_are_marked(kind):
    data = saved(f"features.{kind}")
    assert hidden_names(read_file(data, SHOPS).sheet) == ["Birch", "Elm"]
    assert hidden_names(read_file(data, "Cover").sheet) == []


def test_rows_hidden_by_hand_in_an_ods_are_marked_like_filtered_ones():
    data = repacked(
        saved("features.ods"), "content.xml", lambda xml: xml.replace(b'"filter"', b'"collapse"')
    )
    assert hidden_names(read_file(data, SHOPS).sheet) == ["Birch", "Elm"]


def test_a_long_sheet_keeps_its_marks_and_formats_on_their_rows():
    def fill(sheet, book):
        percent = book.add_format({"num_format": 10})
        for row in range(2, 4000):
            if row != 700:
                sheet.write(row, 1, f"Shop {row}")
                sheet.write(row, 2, row / 10_000, percent if row % 2 else None)
        for row in range(0, 5000, 700):
            sheet.set_row(row, options={"hidden": True})

    sheet = read_file(written(fill)).sheet
    assert hidden_names(sheet) == ["Shop 1400", "Shop 2100", "Shop 2800", "Shop 3500"]
    assert sheet.columns[1].cells[701:].tolist() == [
        f"{row / 100:g}%" if row % 2 else f"{row / 10_000:g}" for row in range(701, 4000)
    ]


def test_a_percent_format_leaves_text_alone():
    data = written(lambda s, book: s.write_row(0, 0, ["5", 5], book.add_format({"num_format": 9})))
    assert cells_of(read_file(data).sheet) == [["5", "500%"]]


def test_a_header_that_is_merged_down_in_every_column_is_not_repeated():
    def fill(sheet, _):
        for column, title in enumerate(["Shop", "Rating", "Reviews"]):
            sheet.merge_range(0, column, 1, column, title)
        sheet.write_row("A3", ["Alder", 4.5, 10])
        sheet.write_row("A4", ["Birch", 4.1, 80])

    assert read_file(written(fill)).sheet.columns[0].cells.tolist() == [
        "Shop",
        "",
        "Alder",
        "Birch",
    ]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb'<c (r="\w+") ([^>/]*)', rb"<c \2 \1", xml).replace(b'"', b"'"),
        lambda xml: re.sub(rb' r="(?:[C-F][4-9]|[4-9])"', b"", xml),
    ],
    ids=["prefixes", "address last", "addresses left out"],
)
def test_other_ways_of_writing_the_xml_read_the_same(rewrite):
    data = repacked(saved("features.xlsx"), "xl/worksheets/sheet2.xml", rewrite)
    sheet = read_file(data, SHOPS).sheet
    assert (cells_of(sheet), hidden_names(sheet)) == (FEATURES, ["Birch", "Elm"])


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_formula_with_no_result_is_an_error_even_past_the_last_value(write):
    data = write([[None, "Shop", "Yes"], ["=1", "Alder", 0, "=C2"], [None, "Birch", 4], ["=2"]])
    assert cells_of(read_file(data).sheet) == [
        ["", "Shop", "Yes", ""],
        [NO_RESULT, "Alder", "0", NO_RESULT],
        ["", "Birch", "4", ""],
        [NO_RESULT, "", "", ""],
    ]
    assert read_cell(NO_RESULT).state is State.ERROR


def test_a_formula_with_no_result_is_an_error_in_an_ods():
    def without_result(xml):
        return re.sub(rb'(/\(\[\.C5[^"]*").*?</table:table-cell>', rb"\1/>", xml)

    sheet = read_file(repacked(saved("features.ods"), "content.xml", without_result), SHOPS).sheet
    assert sheet.row(4) == ["Acme", "1180", "54", NO_RESULT, ""]


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_sheet_of_formulas_with_no_results_is_refused(write):
    with pytest.raises(TableError, match="Open the workbook in a spreadsheet"):
        read_file(write([["Shop", "Yes", "No"]] + [["A", "=1+1", "=2+2"]] * 9))


def test_a_result_of_zero_is_believed_among_other_results():
    def fill(sheet, _):
        sheet.write_formula("A1", "=1-1", None, 0)
        sheet.write_formula("A2", "=1+1", None, 2)

    assert cells_of(read_file(written(fill)).sheet) == [["0"], ["2"]]


@pytest.mark.parametrize("kind", KINDS)
def test_the_limit_on_cells_holds_for_the_sheets_together(kind):
    with pytest.raises(TableError, match="together are past the limit of 20,000,000 cells"):
        read_file(saved(f"far_cells.{kind}"))


def test_the_limit_on_text_holds_for_the_sheets_together():
    sheet = {f"A{n}": ["x" * 32_000] * 20 for n in range(1, 400)}
    with pytest.raises(TableError, match="500 MB"):
        read_file(workbook(One=sheet, Two=sheet))


def test_a_run_of_spaces_in_an_ods_counts_at_its_full_length():
    def with_spaces(xml):
        return xml.replace(b">Acme", b'>A<text:s text:c="600000000"/>cme')

    with pytest.raises(TableError, match="500 MB"):
        read_file(repacked(saved("features.ods"), "content.xml", with_spaces))


def test_each_use_of_a_shared_text_in_an_xls_is_measured():
    """9,010 letters in two styles, 5,000 wide ones twice, Alder and Birch."""
    assert extent_xls(saved("long_texts.xls"))[0].text_size == 9010 + 2 * 5000 + 5 + 5


def test_a_workbook_with_many_ordinary_sheets_opens():
    data = workbook(**{f"Week {n}": {"A1": ["Shop", n], "T500": ["End"]} for n in range(200)})
    table = read_file(data, "Week 199")
    assert (len(table.sheet_names), table.sheet.cell(0, 1)) == (200, "199")


@given(st.data())
def test_an_xls_that_is_cut_short_reads_whole_or_is_called_damaged(draw):
    data = saved("features.xls")
    try:
        sheet = read_file(data[: draw.draw(st.integers(4, len(data)))], SHOPS).sheet
    except TableError as error:
        assert "damaged" in str(error)  # noqa: PT017 - either outcome is right
    else:
        assert cells_of(sheet) == FEATURES


def test_a_numbers_file_is_told_how_to_be_saved():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("Index/Document.iwa", b"\0")
    with pytest.raises(TableError, match="Export To > Excel"):
        read_file(buffer.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_excel_2003_xml_file_is_told_how_to_be_saved(encoding):
    text = (
        '<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>\n'
        '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet/></Workbook>'
    )
    with pytest.raises(TableError, match=r"Excel 2003 XML.*save it as \.xlsx"):
        read_file(text.encode(encoding))
