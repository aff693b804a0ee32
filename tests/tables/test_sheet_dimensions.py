"""What a sheet says of its own size does not keep it from being read."""

import io
from zipfile import ZipFile

import pytest
import xlsxwriter

from bayesrank_gui.tables.sources.workbook.book import Workbook
from tests.support import cells_of

ROWS = [["Tea", "Stars"], ["Assam", "4"]]


@pytest.mark.parametrize("size", ["A1:B2", "1:2", "A:B", "$A$1:$B$2", ""])
def test_a_sheet_is_read_however_its_size_is_written(size):
    with xlsxwriter.Workbook(written := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Teas")
        for index, row in enumerate(ROWS):
            sheet.write_row(index, 0, row)
    with ZipFile(written) as source, ZipFile(changed := io.BytesIO(), "w") as copy:
        assert b'<dimension ref="A1:B2"/>' in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"A1:B2", size.encode()))
    assert cells_of(Workbook(changed.getvalue()).sheet("Teas")) == ROWS
