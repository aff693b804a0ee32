import io
import re
import sqlite3
from contextlib import closing
from math import nan, sqrt

import openpyxl
import pandas as pd
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.cli.main import run
from bayesrank_gui.report.formula import formulas_for
from bayesrank_gui.tables.roles import Shape
from tests.report.formula_cases import CASES, case, typed
from tests.support import DATA, SELLERS, cells_of, project_of

AGENTS, CONTEST = (
    DATA.parents[1] / "resources/examples" / f for f in ("agents.csv", "contest.csv")
)


@pytest.mark.parametrize("name", CASES)
def test_the_sql_gives_the_rankings_own_scores(name):
    project, formulas, expected = case(name)
    header, *rows = cells_of(project.sheet)
    columns = ", ".join("[" + title + "] INTEGER" for title in header)
    grouping = "GROUP BY Item" if project.layout.shape is Shape.REVIEWS else ""
    with closing(sqlite3.connect(":memory:")) as database:
        database.create_function("SQRT", 1, sqrt)  # Not every build has its own.
        database.execute(f"CREATE TABLE t ({columns})")
        marks = ",".join("?" * len(header))
        database.executemany(f"INSERT INTO t VALUES ({marks})", [list(map(typed, r)) for r in rows])
        found = database.execute(f"SELECT Item, {formulas.sql} FROM t {grouping}").fetchall()
    scores = {item: nan if score is None else score for item, score in found}
    assert scores == pytest.approx(expected, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize("name", ["reviews", "counted-reviews", "judges"])
def test_a_table_imported_as_text_does_not_count_its_empty_cells(name):
    project, formulas, expected = case(name)
    header, *rows = cells_of(project.sheet)
    grouping = "GROUP BY Item" if project.layout.shape is Shape.REVIEWS else ""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({', '.join(f'{title} TEXT' for title in header)})")
        database.executemany(f"INSERT INTO t VALUES ({','.join('?' * len(header))})", rows)
        found = database.execute(f"SELECT Item, {formulas.sql} FROM t {grouping}").fetchall()
    scores = {item: nan if score is None else score for item, score in found}
    assert scores == pytest.approx(expected, abs=1e-9, nan_ok=True)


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


def test_a_region_with_decimal_commas_gets_semicolons():
    analysis = analyse(project_of(SELLERS))
    formulas = formulas_for(analysis, analysis.listing, ",")
    assert formulas.sheet == '=IF(C2>0;(C2*B2+2*0,5)/(C2+2);"")'
    assert "0.5" in formulas.sql


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("Item,Rating\nA,4.5 (120)\nB,3.9 (8)\nC,4.1 (30)\n", [], "no column of plain numbers"),
        ("Item,Rating,Reviews\nA,4.5,73k\nB,3.9,8\nC,4.1,30\n", [], "such as “73k”"),
        (AGENTS.read_text("utf-8"), ["--where", "Date>=2026-07"], "filtered or left out"),
        (AGENTS.read_text("utf-8"), ["--half-life", "30"], "dates are allowed for"),
        (CONTEST.read_text("utf-8"), [], "Harsh judges"),
    ],
    ids=["packed", "thousands", "filter", "age", "judges"],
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
    alive = openpyxl.load_workbook(tmp_path / "out.xlsx")["Ranking"]["E2"].value
    assert re.search(r"\([A-Z]+2\*[A-Z]+2\+", alive)[0] in sheet
