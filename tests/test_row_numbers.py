"""A row's number is the one that the user's spreadsheet shows."""

import xlsxwriter

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.report.formula import Formulas
from bayesrank_gui.report.parts.accounting import omissions

NAMELESS = "Report\n\nMay 2026\nUp,Down\n5,1\nx,2\n7,3\n4,4\n"


def test_messages_options_and_source_rows_agree_without_names(rank):
    found = rank(NAMELESS, "--skip-row", 8)
    assert dict(zip(found["row"], found["ratings"], strict=True)) == {5: 6, 7: 10}
    assert "Row 6 of the sheet, “Up”: “x” is not a number" in rank.said
    assert "Row 8 of the sheet: Skipped as a total: “4”" in rank.said
    assert "“Row 1” is row 5 of the sheet" in rank.said


def test_empty_rows_and_columns_before_a_workbooks_table_count(tmp_path):
    rows = [["Shop", "Up", "Down"], ["Ash", 5, 1], ["Elm", "x", 2], ["", 7, 3], ["Oak", 4, 4]]
    with xlsxwriter.Workbook(path := tmp_path / "shops.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows, 4):
            sheet.write_row(f"C{number}", row)
    opened = open_data(path.read_bytes(), path.name)
    analysis = analyse(with_roles_guessed(opened.project))
    assert analysis.reading.names.tolist() == ["Ash", "Row 7", "Oak"]
    assert next(omissions(analysis, 9)).startswith("Row 6, “Up”")
    notes = Formulas(analysis, analysis.listing).for_sheet().notes
    assert "put it in row 5" in notes[0]
    assert "“Up” in D" in notes[0]
