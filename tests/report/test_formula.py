import io
import re
import sqlite3
from contextlib import closing
from functools import partial
from math import sqrt

import openpyxl
import pandas as pd
import pytest
from PySide6.QtCore import QLocale

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.cli.main import run
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.reading.interpret import decide, with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.report.formula import Formulas
from bayesrank_gui.report.formula.writing import DATABASES
from bayesrank_gui.tables.questions import Choice
from tests.report.formula_cases import CASES, NO_NUMBERS, case, check_scores, query, typed
from tests.support import DATA, SELLERS, cells_of, read_with

AGENTS, CONTEST = (
    DATA.parents[1] / "resources/examples" / f for f in ("agents.csv", "contest.csv")
)


def in_sqlite(name, database, kind, stored):
    project, formulas, expected = case(name)
    header, *rows = cells_of(project.sheet)
    columns = ", ".join('"{}" {}'.format(title.replace('"', '""'), kind) for title in header)
    with closing(sqlite3.connect(":memory:")) as base:
        base.create_function("SQRT", 1, sqrt)  # Not every build has its own.
        base.create_function("POWER", 2, pow)
        base.execute(f"CREATE TABLE t (line INTEGER, {columns})")
        lines = [[line, *map(stored, row)] for line, row in enumerate(rows)]
        base.executemany(f"INSERT INTO t VALUES (?{',?' * len(header)})", lines)
        statement = query(formulas.for_sql(DATABASES[database]))
        check_scores(base.execute(statement.replace(" AS BINARY", " AS BLOB")), expected)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("database", ["sql", "mysql"])  # SQLite also takes MySQL's quotes.
def test_the_sql_gives_the_rankings_own_scores(name, database):
    in_sqlite(name, database, "INTEGER", lambda cell: None if cell in NO_NUMBERS else typed(cell))


@pytest.mark.parametrize("name", ["reviews", "counted-reviews", "judges", "bad-averages", "dashes"])
def test_a_table_imported_as_text_does_not_count_its_empty_cells(name):
    in_sqlite(name, "sql", "TEXT", str)


@pytest.mark.parametrize(
    ("database", "written"),
    [
        ("sql", '1.0 * "N, of.\nreviews" * "a`b]c"'),
        ("mysql", "1e0 * `N, of.\nreviews` * `a``b]c`"),
        ("bigquery", r"1.0 * `N, of.\nreviews` * `a\`b]c`"),
        ("sqlserver", "1e0 * [N, of.\nreviews] * [a`b]]c]"),
    ],
)
def test_each_database_gets_its_own_quotes_and_exact_division(database, written, tmp_path, capsys):
    (path := tmp_path / "in.csv").write_bytes(b'Item,a`b]c,"N, of.\nreviews"\nA,5,3\nB,4,120\n')
    assert (
        run(["formula", str(path), "--column=average=B", "--column=count=C", "--for", database])
        == 0
    )
    assert written in capsys.readouterr().out.replace("\r", "")


def test_a_workbook_that_starts_in_column_c_gets_those_letters(tmp_path, capsys):
    book = openpyxl.Workbook()
    for row in ([], ["Shop", "Rating", "Reviews"], ["A", 4.5, 10], ["B", 4.1, 200]):
        book.active.append([None, None, *row])
    book.save(path := tmp_path / "in.xlsx")
    run(["formula", str(path), "--for=excel"])
    assert capsys.readouterr().out.startswith("=IF(E3>0,(E3*D3+")


def test_columns_that_are_added_or_deleted_here_move_no_letter():
    project = with_roles_guessed(
        open_data(b"Id,Shop,Rating,Reviews\nx,A,4.5,10\ny,B,4.1,200\n", "a.csv").project
    )
    analysis = analyse(edits.insert_columns(edits.delete_columns(project, [0]), 2, 3))
    assert Formulas(analysis, analysis.listing).for_sheet().text.startswith("=IF(D2>0,(D2*C2+")


def test_rows_that_are_added_up_by_name_have_a_formula():
    text = "Item,Stars,N\nA,4.3,3\nB,4,120\nA,4.1,9\n"
    analysis = analyse(decide(read_with(text, "item average count"), Choice(pooled=True)))
    assert (
        'SUM(1.0 * "N" * "Stars")'
        in Formulas(analysis, analysis.listing).for_sql(DATABASES["sql"]).text
    )


def test_the_command_prints_each_formula(tmp_path, capsys):
    (path := tmp_path / "sellers.tsv").write_text(SELLERS)
    assert run(["formula", str(path)]) == 0
    excel, sheets, sql = capsys.readouterr().out.splitlines()
    assert excel == 'Excel: =IF(C2>0,(C2*B2+2*0.5)/(C2+2),"")'
    assert sheets == excel.replace("Excel", "Google Sheets")
    run(["formula", str(path), "--for", "sql"])
    assert f"SQL: {capsys.readouterr().out}" == f"{sql}\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--method", "normal"], "no short formula"),
        (["--set", "percentile=10"], "no short formula"),
        (["--column", "group=Shop"], "Each group has a formula of its own"),
    ],
)
def test_a_score_with_no_one_formula_is_refused_with_the_cause(options, cause, tmp_path, capsys):
    (path := tmp_path / "in.csv").write_text("Item,Up,Down,Shop\nA,9,1,X\nB,5,5,Y\nC,7,1,Y\n")
    assert run(["formula", str(path), *options]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("region", "formula", "line"),
    [
        ("en_US", '=IF(C2>0,(C2*B2+2*0.5)/(C2+2),"")', "1,Bravo,50,0.96,"),
        ("de_DE", '=IF(C2>0;(C2*B2+2*0,5)/(C2+2);"")', '1;Bravo;50;"0,96";'),
        ("de_CH", '=IF(C2>0;(C2*B2+2*0.5)/(C2+2);"")', "1;Bravo;50;0.96;"),
    ],
)
def test_the_command_writes_the_marks_of_the_region(
    region, formula, line, tmp_path, capsys, request
):
    request.addfinalizer(partial(QLocale.setDefault, QLocale()))
    QLocale.setDefault(QLocale(region))
    (path := tmp_path / "sellers.tsv").write_text(SELLERS)
    run(["formula", str(path), "--for=excel"])
    printed = capsys.readouterr()
    assert printed.out.strip() == formula
    assert ("English names" in printed.err) == (region != "en_US")
    run(["rank", str(path), "-o", str(tmp_path / "out.csv")])
    assert line in (tmp_path / "out.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("Item,Rating\nA,4.5 (120)\nB,3.9 (8)\nC,4.1 (30)\n", [], "no column of plain numbers"),
        ("Item,Rating,Reviews\nA,4.5,73k\nB,3.9,8\nC,4.1,30\n", [], "such as “73k”"),
        (AGENTS.read_text("utf-8"), ["--where", "Date>=2026-07"], "filtered or left out"),
        (AGENTS.read_text("utf-8"), ["--half-life", "30"], "dates are allowed for"),
        (CONTEST.read_text("utf-8"), [], "Harsh judges"),
        (
            "Shop,North,South,East\nAverage rating,4.5,3.9,4.1\nReviews,10,200,35\n",
            [],
            "turned round",
        ),
        ("Item,Rating\n" + "Tea,5\nＴｅａ,2\nJam,4\nJam,3\n" * 3, [], "give “Tea” another score"),
    ],
    ids=[
        "packed",
        "thousands",
        "filter",
        "age",
        "judges",
        "turned",
        "wide-letters",
    ],
)
def test_where_the_own_rows_would_mislead_the_formula_fits_the_exports(
    table, options, cause, tmp_path, capsys
):
    (path := tmp_path / "in.csv").write_text(table, "utf-8")
    run(["formula", str(path), *options])
    printed = capsys.readouterr()
    sheet, _, sql = (line.split(": ", 1)[1] for line in printed.out.splitlines())
    assert cause in printed.err
    run(["rank", str(path), *options])
    ranking = pd.read_csv(io.StringIO(capsys.readouterr().out))
    with closing(sqlite3.connect(":memory:")) as database:
        ranking.to_sql("t", database)
        found = [score for (score,) in database.execute(f"SELECT {sql} FROM t")]
    assert found == pytest.approx(list(ranking.score))
    run(["rank", str(path), *options, "-o", str(tmp_path / "out.xlsx")])
    first_row = openpyxl.load_workbook(tmp_path / "out.xlsx")["Ranking"][2]
    alive = next(cell.value for cell in first_row if cell.data_type == "f")
    assert re.search(r"\([A-Z]+2\*[A-Z]+2\+", alive)[0] in sheet


def test_names_that_a_sheet_opens_as_one_number_get_no_formula_there():
    analysis = analyse(read_with("Item,Rating\n" + "1.10,5\n1.1,2\nJam,4\n" * 4, "item rating"))
    formulas = Formulas(analysis, analysis.listing)
    assert "another score" in formulas.for_sheet().notes[0]
    assert 'GROUP BY "Item"' in formulas.for_sql(DATABASES["sql"]).notes[0]


@pytest.mark.parametrize("name", ["trend-and-apart", "trend-and-apart-in-stars"])
def test_the_cases_cover_the_longest_formula(name):
    shrinkage = analyse(case(name)[0]).results.prior.shrinkage
    assert None not in (shrinkage.trend, shrinkage.apart)
