import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from bayesrank_gui.cli.main import run
from tests.support import DATA, SELLERS

COMMAND = str(Path(sys.executable).with_name("bayesrank"))
HEADER = "rank,item,ratings,average,estimate,score,low,high,rank_low,rank_high,p_best,p_top"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "sellers.csv").write_text(SELLERS + "Delta\t\t0\n")
    return str(path)


def test_a_pipe_gets_the_documented_columns_with_dots_in_any_locale():
    german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
    done = subprocess.run(
        [COMMAND, "rank", "-"], input=SELLERS.encode(), capture_output=True, env=german, check=True
    )
    header, first, *_ = done.stdout.decode().splitlines()
    assert header == HEADER
    assert first.startswith("1,Bravo,50,0.96,0.9423076923,0.9423076923,0.86541")
    assert b"Read 3 sellers and 260 ratings" in done.stderr


def test_an_unrated_item_comes_last_with_no_rank(table, capsys):
    run(["rank", table])
    assert capsys.readouterr().out.splitlines()[-1] == ",Delta,0,,,,,,,,,"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_an_aligned_table_without_control_characters():
    ours, theirs = os.openpty()
    text = SELLERS.replace("Alpha", "\x1b[31mAlpha").encode()
    subprocess.run(
        [COMMAND, "rank", "-"], input=text, stdout=theirs, stderr=subprocess.DEVNULL, check=True
    )
    lines = os.read(ours, 10_000).decode().splitlines()
    os.close(ours)
    os.close(theirs)
    assert len(set(map(len, lines))) == 1
    assert lines[1].split()[:5] == ["1", "Bravo", "50", "96.0%", "94.2%"]
    assert "\x1b" not in lines[3]


def test_a_pdf_needs_no_display(table, tmp_path):
    bare = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")
    }
    subprocess.run(
        [COMMAND, "rank", table, "-o", tmp_path / "out.pdf", "--title", "Who wins"],
        env=bare,
        check=True,
    )
    assert PdfReader(tmp_path / "out.pdf").pages[0].extract_text().split()[:2] == ["Who", "wins"]


def test_a_saved_project_gives_the_same_numbers(table, tmp_path, capsys):
    options = [
        "--method",
        "weighted",
        "--set",
        "m=25",
        "--set",
        "c=80%",
        "--level",
        "0.8",
        "--top",
        "2",
    ]
    run(["rank", table, *options])
    direct = capsys.readouterr().out
    run(["rank", table, *options, "-o", str(tmp_path / "kept.bayesrank")])
    run(["rank", str(tmp_path / "kept.bayesrank")])
    assert capsys.readouterr().out == direct
    assert float(next(csv.DictReader(io.StringIO(direct)))["score"]) == pytest.approx(
        (186 + 20) / 225
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "m=3"], "bayes has no option “m”"),
        (["--set", "prior=wild"], "prior cannot be used"),
        (["--set", "prior_weight=-1"], "prior_weight cannot be used"),
        (["--set", "prior_mean=90"], "scale of 0 to 1"),
        (["--set", "percentile=nan"], "percentile cannot be used"),
        (["--level", "95"], "level cannot be used"),
        (["--scale", "5..1"], "lower number to a higher"),
        (["--column", "count=Votes"], "The columns are “Seller”"),
        (["--column", "stars=Reviews"], "no role “stars”"),
        (["--column", "average=2", "--column", "positive=C"], "do not belong"),
        (["--min-ratings", "999"], "No seller has at least 999 ratings"),
        (["--sheet", "Two"], "Only a workbook"),
        (["-o", "out.doc"], "must end in"),
        (["-o", "no/such/folder.csv"], "Could not write"),
    ],
)
def test_a_mistake_gets_a_message(table, capsys, arguments, message):
    assert run(["rank", table, *arguments]) == 2
    assert message in capsys.readouterr().err


def test_the_table_being_ranked_is_never_overwritten(table):
    assert run(["rank", table, "-o", table]) == 2
    assert Path(table).read_text().startswith(SELLERS)


def test_wilson_refuses_stars(tmp_path, capsys):
    (path := tmp_path / "stars.csv").write_text("Shop,Rating,Reviews\nA,4.5,10\n")
    assert run(["rank", str(path), "--method", "wilson"]) == 2
    assert "only on yes/no" in capsys.readouterr().err
    assert run(["check", str(path)]) == 2
    assert "only averages" in capsys.readouterr().err


def test_a_toss_up_names_both_readings(capsys):
    assert run(["rank", str(DATA / "workbooks/sellers.xlsx")]) == 2
    said = capsys.readouterr().err
    quote = '"' if sys.platform == "win32" else "'"
    assert f"--column {quote}percent=% positive{quote}" in said
    assert f"--column {quote}average=Average stars{quote}" in said


def test_check_and_methods_list_every_method(table, capsys):
    assert run(["check", table]) == 0
    checked = {row["method"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    assert checked == {"bayes", "laplace", "weighted", "normal", "wilson", "average"}
    run(["methods"])
    listing = capsys.readouterr().out
    assert all(f"{name}: " in listing for name in checked)
    assert "--set pseudo_count=1" in listing


def test_a_table_that_comes_through_a_pipe_is_never_overwritten(table):
    data = Path(table).read_bytes()
    done = subprocess.run([COMMAND, "rank", "-", "-o", table], input=data, capture_output=True)
    assert (done.returncode, Path(table).read_bytes()) == (2, data)


def ranked(capsys, tmp_path, data, *options):
    (path := tmp_path / "table.csv").write_bytes(data)
    assert run(["rank", str(path), *options]) == 0
    rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
    return [(row["item"], int(row["ratings"])) for row in rows]


def test_the_encoding_can_be_named(capsys, tmp_path):
    data = "Shop,Up,Down\nCafé Zürich,5,1\n".encode("mac-roman")
    assert ranked(capsys, tmp_path, data, "--encoding", "macintosh") == [("Café Zürich", 6)]


def test_a_guessed_direction_can_be_overruled(capsys, tmp_path):
    data = b"Shop,% late,Orders\nA,2%,500\nB,30%,400\n"
    assert ranked(capsys, tmp_path, data)[0] == ("A", 500)
    assert ranked(capsys, tmp_path, data, "--higher-is-better")[0] == ("B", 400)


def test_pool_alone_settles_whether_rows_are_added_up(capsys, tmp_path):
    data = b"Shop,Rating,Reviews\nA,4.5,10\nB,4.1,200\nA,4.4,7\nB,4,3\n"
    assert dict(ranked(capsys, tmp_path, data, "--pool")) == {"A": 17, "B": 203}


@pytest.mark.parametrize("column", ["ignored=SD", "shown=SD", "sd=Other"])
def test_the_count_is_still_found_when_the_deviation_is_overruled(capsys, tmp_path, column):
    data = b"Firm,Average,SD,Reviews,Other\nA,4.1,0.9,30,0.8\nB,4.5,0.5,4,0.6\nC,3.2,1.2,70,1.1\n"
    assert dict(ranked(capsys, tmp_path, data, "--column", column)) == {"A": 30, "B": 4, "C": 70}


def test_rows_can_be_pooled_dropped_skipped_and_kept(capsys, tmp_path):
    data = b"Shop,Up,Down\nA,9,1\nA,9,1\nA,20,0\nB,1,1\nC,0,7\nTotal,39,10\n"
    assert ranked(capsys, tmp_path, data, "--pool") == [("A", 40), ("B", 2), ("C", 7)]
    options = ["--pool", "--drop-duplicates", "--skip-row", "6", "--keep-row", "7"]
    assert dict(ranked(capsys, tmp_path, data, *options)) == {"A": 30, "B": 2, "Total": 49}
