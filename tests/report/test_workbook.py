"""The workbook opens on the answer, repeats no column, and holds numbers as numbers."""

import csv
from datetime import datetime
from itertools import combinations

import openpyxl
import pytest

from bayesrank_gui.cli.main import run
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.report.exporting import write_workbook
from tests.report.test_outline import outline
from tests.support import DATA, example, read_with, sheet_text

EXAMPLES = DATA.parents[1] / "resources" / "examples"


def exported(tmp_path, path, *options):
    assert run(["rank", str(path), *options, "-o", str(tmp_path / "out.xlsx")]) == 0
    return openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True)


def test_it_opens_on_the_verdict_and_the_items_in_question(tmp_path, capsys):
    book = exported(tmp_path, EXAMPLES / "agents.csv", "--target", "4")
    headline = next(cell.value for cell in book.active["A"] if cell.font.size == 14)
    assert book.sheetnames[:2] == [book.active.title, "Ranking"]
    assert headline in capsys.readouterr().err
    assert "Agent Juniper Misses" in sheet_text(book.active)


def test_opened_again_it_is_the_whole_ranking_that_is_read(tmp_path):
    exported(tmp_path, EXAMPLES / "products.csv")
    opened = open_data((tmp_path / "out.xlsx").read_bytes(), "out.xlsx").project
    assert (opened.source.sheet, opened.sheet.height) == ("Ranking", 41)


def test_the_group_stands_beside_the_name_whether_or_not_it_is_ranked_within(tmp_path):
    book = exported(tmp_path, EXAMPLES / "products.csv", "--column", "group=Category")
    header, *_ = book["Ranking"].values
    assert header[:3] == ("Rank", "Product", "Category")
    project = read_with(example("products.csv"), "item group shown average count")
    write_workbook(outline(project), tmp_path / "whole.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "whole.xlsx")["Ranking"].values
    assert header[:3] == ("Rank", "Product", "Category")
    assert max(row[0] for row in rows) == len(rows)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("restaurants.csv", []),
        ("restaurants.csv", ["--method", "average"]),
        ("agents.csv", ["--half-life", "30"]),
        ("contest.csv", ["--top", "5"]),
        ("couriers.csv", []),
        ("suppliers.csv", []),
    ],
)
def test_no_column_repeats_another(name, options, tmp_path):
    columns = exported(tmp_path, EXAMPLES / name, *options)["Ranking"].columns
    values = {top.value: [cell.value for cell in cells] for top, *cells in columns}
    assert not [pair for pair in combinations(values, 2) if values[pair[0]] == values[pair[1]]]


@pytest.mark.parametrize(
    ("cells", "values", "code"),
    [
        (["1,234", "12,000", "5k"], [1234, 12000, "5k"], "#,##0"),
        (["1,000+", "50+", "10"], [1000, 50, 10], '#,##0"+"'),
        (["12.5%", "8%", "-3%"], [0.125, 0.08, -0.03], "0.0%"),
        (["12,50 €", "1.200,00 €", "3,00 €"], [12.5, 1200, 3], '#,##0.00 "€"'),
        (["$5", "£7", "$9"], [5, 7, 9], '"$"#,##0'),
        (["2019", "2021", "1998"], [2019, 2021, 1998], "0"),
        (
            ["25/03/2026", "03/04/2026", "soon"],
            [datetime(2026, 3, 25), datetime(2026, 4, 3), "soon"],
            "yyyy-mm-dd",
        ),
        (
            ["2026-03-05 14:30", "2026-03-06", "1850-01-01"],
            [datetime(2026, 3, 5, 14, 30), datetime(2026, 3, 6), "1850-01-01"],
            "yyyy-mm-dd hh:mm",
        ),
        (["007", "123", "045"], None, "@"),
        (["4006381333931", "4006381333932", "4006381333933"], None, "@"),
        (["03/04/2026", "05/06/2026", "07/08/2026"], None, "@"),
        (["1.2.10", "1.3.11", "2.1.12"], None, "@"),
        (["March 2026", "April 2026", "May 2026"], None, "@"),
    ],
)
def test_a_carried_cell_is_a_number_where_that_loses_nothing(cells, values, code, tmp_path):
    rows = [(f"S{n}", 90 - 10 * n, 100, cell) for n, cell in enumerate(cells)]
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("Shop", "Positive", "Total", "Extra"), *rows])
    roles = ("item=Shop", "positive=Positive", "count=Total", "shown=Extra")
    book = exported(tmp_path, tmp_path / "in.csv", *(f"--column={role}" for role in roles))
    found = next(rest for top, *rest in book["Ranking"].columns if top.value == "Extra")
    assert [cell.value for cell in found] == (values or cells)
    assert found[0].number_format == code
