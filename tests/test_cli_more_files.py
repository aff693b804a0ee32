import csv
import io

import pytest

from bayesrank_gui.cli.main import run
from bayesrank_gui.project.saving import saved_file

JUNE = "Shop,Rating,Reviews\nDeli,3.5,20\nMart,4.0,40\n"
JULY = "reviews;shop;rating\n20;Deli;4,5\n10;Mart;3,0\n30;Total;4,0\n"


@pytest.fixture
def files(tmp_path):
    def write(*texts):
        paths = [tmp_path / f"{number}.csv" for number in range(1, len(texts) + 1)]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return list(map(str, paths))

    return write


def ranked(capsys, *arguments):
    assert run(["rank", *arguments]) == 0
    out, err = capsys.readouterr()
    rows = csv.DictReader(io.StringIO(out))
    return sorted((r["item"], int(r["ratings"]), float(r["average"])) for r in rows), err


def test_summaries_of_the_same_items_are_added_up(files, capsys):
    rows, said = ranked(capsys, *files(JUNE, JULY))
    assert rows == [("Deli", 40, 4.0), ("Mart", 50, 3.8)]
    assert "Added 2 rows from “2.csv”" in said
    assert "Rows with the same name are added up" in said


def test_repeated_rows_are_reported_and_left_out_on_request(files, capsys):
    paths = files(JUNE, "Shop;Rating;Reviews\nMart;4,0;40\nYard;2,0;5\n")
    rows, said = ranked(capsys, *paths)
    assert rows[1] == ("Mart", 80, 4.0)
    assert "already has 1 of them. They are counted again, unless you give --drop-dup" in said
    rows, _ = ranked(capsys, *paths, "--drop-duplicates")
    assert rows == [("Deli", 20, 3.5), ("Mart", 40, 4.0), ("Yard", 5, 2.0)]


def test_columns_that_are_named_hold_for_every_file(files, capsys):
    paths = files("a,b,c\nX,1,5\nX,2,4\n", "c,b,a\n3,3,X\n1,4,Y\n")
    rows, _ = ranked(capsys, *paths, "--column", "item=a", "--column", "rating=c")
    assert rows == [("X", 3, 4.0), ("Y", 1, 1.0)]


@pytest.mark.parametrize("command", ["rank", "check"])
def test_a_file_that_does_not_fit_is_refused(files, capsys, command):
    assert run([command, *files(JUNE, "Shop,Rating\nA,4\n")]) == 2
    assert "Could not add “2.csv”. It has no column headed “Reviews”" in capsys.readouterr().err


def test_files_on_different_scales_are_refused_until_one_is_given(files, capsys):
    paths = files(JUNE, "Shop,Rating,Reviews\nA,8.5,10\nB,9.1,12\n")
    assert run(["rank", *paths]) == 2
    assert "out of 10, but the others are out of 5" in capsys.readouterr().err
    assert len(ranked(capsys, *paths, "--scale", "0..10")[0]) == 4


def test_each_file_can_be_a_period(files, tmp_path):
    saved = tmp_path / "all.bayesrank"
    assert run(["rank", *files(JUNE, JULY, JUNE), "--as-periods", "-o", str(saved)]) == 0
    project = saved_file.decode(saved.read_bytes())
    assert project.sheet.columns[3].cells.tolist() == ["Period", *"1122233"]
    assert (project.layout.roles[3], project.layout.pooled) == ("date", True)


def test_periods_need_several_files_and_no_dates(files, capsys):
    dated = "Date,Agent,Rating\n2026-06-01,Ann,5\n2026-06-02,Ann,4\n2026-06-03,Bob,2\n"
    assert run(["rank", *files(JUNE), "--as-periods"]) == 2
    assert "two or more" in capsys.readouterr().err
    assert run(["rank", *files(dated, dated), "--as-periods"]) == 2
    assert "these have “Date”" in capsys.readouterr().err
    assert run(["rank", *files(dated, dated), "--as-periods", "--column", "ignored=Date"]) == 0


def test_no_input_is_overwritten(files, tmp_path):
    june, july = files(JUNE, JULY)
    saved = tmp_path / "all.bayesrank"
    assert run(["rank", june, "-o", str(saved)]) == 0
    before = saved.read_bytes()
    for inputs in ([june, july], [july, june], [str(saved), july], [july, str(saved)]):
        for output in inputs:
            assert run(["rank", *inputs, "-o", output]) == 2
    assert (saved.read_bytes(), (tmp_path / "2.csv").read_text()) == (before, JULY)
