import csv
import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesrank_gui.analysis.pipeline import analyse, complete
from bayesrank_gui.core.progress import Cancelled, watched_by
from bayesrank_gui.project.reading.interpret import interpret
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.report.parts.accounting import omissions, what_was_read
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.guess.sheets import sheet_chances
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.sources.clipboard import read_clipboard
from bayesrank_gui.tables.sources.files import read_file
from tests.support import DATA, cells_of, table_of

XLSX, XLS, ODS = (
    (DATA / "workbooks" / f"sellers.{kind}").read_bytes() for kind in ("xlsx", "xls", "ods")
)
NAMES = ["Café Müller", "Smith, Jones; Co", '24" monitor', "007", "Größe|XL", "NA", "L'Été"]


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for place, values in cells.items():
                sheet.write_row(place, values)
    return buffer.getvalue()


def repacked(data, name, change):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return buffer.getvalue()


@given(
    st.lists(st.tuples(st.integers(101, 499), st.integers(1, 2_000_000)), min_size=7, max_size=7),
    st.sampled_from(",;\t|"),
    st.sampled_from([".", ","]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.permutations(range(4)),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
)
def test_any_way_of_saving_a_table_reads_the_same(
    values, separator, decimal, encoding, order, ending, has_title
):
    marks = str.maketrans(".,", decimal + ("," if decimal == "." else "."))
    rows = [["Shop", "Average", "Reviews", "City"]] + [
        [name, f"{cents / 100}".translate(marks), f"{count:,}".translate(marks), "Köln"]
        for name, (cents, count) in zip(NAMES, values, strict=True)
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=ending)
    writer.writerows([["Shop report"], []] * has_title + [[row[i] for i in order] for row in rows])
    project = interpret(read_file(text.getvalue().encode(encoding)).sheet)
    expected = [
        (name, count, cents / 100) for name, (cents, count) in zip(NAMES, values, strict=True)
    ]
    assert table_of(read(project.sheet, project.layout)) == expected


def ranks_or_explains(load):
    try:
        analysis = complete(analyse(interpret(load())))
    except TableError as error:
        return str(error)
    return " ".join([what_was_read(analysis), *(obstacle(analysis) or ()), *omissions(analysis, 5)])


@given(
    st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe", b"<table>", b"sep="]),
    st.binary(max_size=200),
)
def test_arbitrary_bytes_never_raise_past_the_reader(start, rest):
    assert ranks_or_explains(lambda: read_file(start + rest).sheet)


PIECES = [
    "",
    "0",
    "1",
    "5",
    "4,5",
    "96%",
    "-1",
    "1e15",
    "Total",
    "Rating",
    "Reviews",
    "Yes",
    "No",
    "Agree",
    "A",
    "B",
    "n/a",
    "3/4",
    "4.5 (9)",
    "★★",
    "5 stars",
    "SD",
    "Up",
    "Down",
    "2",
    "3",
    '"',
]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5), max_size=7))
def test_any_jumble_of_cells_is_ranked_or_explained(rows):
    assert ranks_or_explains(lambda: read_file("\n".join(map("\t".join, rows)).encode()).sheet)


@given(st.sampled_from([XLSX, ODS]), st.data())
def test_a_damaged_workbook_never_raises_past_the_reader(data, draw):
    place = draw.draw(st.integers(4, len(data) - 4))
    damaged = data[:place] + draw.draw(st.binary(min_size=3, max_size=3)) + data[place + 3 :]
    assert ranks_or_explains(lambda: read_file(damaged).sheet)


@given(
    st.lists(
        st.sampled_from(
            [
                "<table>",
                "</table>",
                "<tr>",
                "<td>",
                "</td>",
                "<td rowspan=3 colspan=2>",
                "<td sdval='x'>",
                "<sup>",
                "<![",
                "4",
                "A",
                "&#0;",
            ]
        )
    )
)
def test_any_jumble_of_html_is_pasted_or_explained(tags):
    assert ranks_or_explains(lambda: read_clipboard("", "".join(tags))[0].trimmed())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n,,\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x7fELF\0\0\0", "not a text table"),
        (XLSX[:3000], "damaged or incomplete"),
        (XLS[:3000], "damaged or incomplete"),
        ((DATA / "workbooks/locked.xlsx").read_bytes(), "password-protected"),
        ((DATA / "workbooks/locked.ods").read_bytes(), "password-protected"),
        ((DATA / "workbooks/locked.xls").read_bytes(), "password-protected"),
        (b"a\n" * 2_000_100, "2,000,000 rows"),
        (b"a," * 2001, "2,000 columns"),
        (workbook(Long={f"A{n}": ["x" * 32_000] * 20 for n in range(1, 1000)}), "500 MB"),
        (workbook(Far={"A1": [1], "BAA900000": [1]}), "20,000,000 cells"),
        (
            repacked(
                ODS,
                "content.xml",
                lambda xml: xml.replace(
                    b"<table:table-row ",
                    b'<table:table-row table:number-rows-repeated="900000" ',
                    3,
                ),
            ),
            "2,000,000 rows",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(data, cause):
    with pytest.raises(TableError, match=cause):
        read_file(data)


def test_a_small_workbook_that_unpacks_to_gigabytes_is_refused_unopened():
    buffer = io.BytesIO(XLSX)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("xl/huge.xml", "")
        archive.getinfo("xl/huge.xml").file_size = 3_000_000_000
    with pytest.raises(TableError, match="500 MB"):
        read_file(buffer.getvalue())


def test_a_workbook_opens_on_the_sheet_that_holds_ratings():
    data = workbook(
        Cover={"A1": ["Survey", 2026]},
        Blank={},
        Shops={"B3": ["Shop", "Rating", "Reviews"], "B4": ["A", 4.4531, 10]},
    )
    table = read_file(data, chances=sheet_chances)
    assert (table.sheet_name, table.sheet_names) == ("Shops", ("Cover", "Blank", "Shops"))
    assert table.sheet.row(table.sheet.height - 1)[-3:] == ["A", "4.4531", "10"]
    assert cells_of(read_file(data, "cover").sheet) == [["Survey", "2026"]]


def test_a_long_read_reports_progress_and_can_be_cancelled():
    def cancel_halfway(done):
        if done and done > 0.5:
            raise Cancelled

    with watched_by(cancel_halfway), pytest.raises(Cancelled):
        read_file(b"A,1,2\n" * 20_000)


def test_there_is_a_clean_example_of_each_shape():
    analyses = [analyse(example.load()) for example in examples()]
    assert [a.project.layout.shape for a in analyses] == [
        "percent",
        "average",
        "levels",
        "yes_no",
        "reviews",
        "survey",
        *("average", "average", "reviews", "reviews", "yes_no"),
        *("reviews", "reviews", "reviews"),
        *("rate", "rate", "reviews", "games"),
    ]
    assert not any(len(a.reading.problems) or a.project.questions for a in analyses)
    remarks = [note.text() for a in analyses for note in a.reading.notes]
    assert remarks == [
        "69 of the 200 cells for ratings are blank or no answer, and are not counted."
    ]
