"""Uses every feature of a bundle that leaving a library out could break. It runs on any system."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
from PySide6.QtCore import qVersion

from bayesrank_gui import __version__
from bayesrank_gui.cli.main import run
from bayesrank_gui.core.estimate.methods import METHODS
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.views.ranking.pages import PAGES
from tests.bundle.built import EXE, ROOT, SCRIPT_RUNNER, printed
from tests.bundle.tables import write_tables
from tests.support import DATA, SELLERS

EXAMPLES, BOOKS = ROOT / "resources/examples", DATA / "workbooks"
SHARES = "--column", "percent=% positive"
# The window opens these too. It meets the other measures in the examples.
BEYOND_THE_EXAMPLES = {
    "amounts": ["tips.csv", "--column", "amount=Tip", "--higher-is-better"],
    "allowing for a column": [EXAMPLES / "wards.csv", "--allow-for", "Risk"],
    "many players": ["ladder.csv"],
    "bradley-terry": ["ladder.csv", "--method", "bradley-terry"],
    "places": ["places.csv"],
    "ballots": ["ballots.csv"],
}
RANKINGS = {
    **{
        m.id: [EXAMPLES / "suppliers.csv", "--method", m.id]
        for m in METHODS
        if m.id not in BEYOND_THE_EXAMPLES  # Bradley-Terry is only for games.
    },
    **BEYOND_THE_EXAMPLES,
    **{kind: [BOOKS / f"sellers.{kind}", *SHARES] for kind in ("xlsx", "xls", "ods")},
    "an encoding to detect": [BOOKS / "sellers_semicolon_cp1252_german.csv", *SHARES],
    "a web page": [DATA / "clipboard/star_counts.html"],
    "a saved file": [DATA / "format-1/every-option.bayesrank"],
    "raters": [EXAMPLES / "contest.csv", "--raters", "on", "--weight", "Design=40%"],
    "dates": [EXAMPLES / "agents.csv", "--half-life", "auto", "--change-at", "2026-Q3"],
    "a filter": [EXAMPLES / "agents.csv", "--where", "Date>=2026-06", "--target", "4"],
    "NPS": [EXAMPLES / "stores.csv"],
    "top boxes": [EXAMPLES / "agents.csv", "--good-from", "4"],
    "durations": [EXAMPLES / "couriers.csv", "--target", "0:26:00"],
    "rates": [EXAMPLES / "depots.csv"],
    "expected counts": [EXAMPLES / "heart-units.csv"],
    "games": [EXAMPLES / "chess-club.csv"],
    "groups": [EXAMPLES / "products.csv", "--column", "group=Category", "--value-by", "Price"],
}


@pytest.fixture
def top(folder):
    return folder.parent if sys.platform == "darwin" else folder


@pytest.fixture
def tables(tmp_path, monkeypatch):
    write_tables(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start(folder, bare, tmp_path):
    def start(program, *arguments, status=0):
        command = [folder / f"{program}{EXE}", *arguments]
        done = subprocess.run(
            command, env=bare, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=600
        )
        assert done.returncode == status, done.stderr
        return done

    return start


def test_the_notices_cover_what_is_shipped(top):
    names = " ".join(path.name for path in top.rglob("*")).lower()
    notices = next(top.rglob("THIRD-PARTY-NOTICES.txt")).read_text("utf-8")
    always = "PYTHON SOFTWARE FOUNDATION", "numpy", "LESSER GENERAL", "WHATWG", f"/{qVersion()}/"
    within = "(C) The Qt Company", "\nPCRE2\n", "\nHarfBuzz\n", "  calamine: ", "  jiter: "
    assert [text for text in (*always, *within, "  chardetng: ") if text not in notices] == []
    assert ("\nICU\n" in notices) == ("icuuc" in names)
    assert ("\nMicrosoft Visual C++ runtime\n" in notices) == ("vcruntime" in names)
    assert [name for name in ("libcrypto", "libssl", "qttest", "run-script") if name in names] == []


def test_the_manual_is_there_with_its_pictures(top):
    wanted = {path.name for kind in ("md", "png") for path in ROOT.glob(f"docs/**/*.{kind}")}
    assert wanted - {path.name for path in top.rglob("*")} == set()


def test_each_program_knows_which_it_is(start):
    assert "Open the BayesRank window" in start("BayesRank", "--help").stdout
    assert start("bayesrank-cli", "--version").stdout == f"BayesRank {__version__}\n"
    refusal = start("bayesrank-cli", "rank", "café.csv", status=2).stderr
    assert refusal.startswith("bayesrank-cli: Could not read café.csv.")


@pytest.mark.usefixtures("tables")
@pytest.mark.parametrize(
    "arguments",
    [*(["rank", *each] for each in RANKINGS.values()), ["check", EXAMPLES / "agents.csv"]],
    ids=[*RANKINGS, "check"],
)
def test_the_command_line_gives_the_numbers_that_the_source_does(start, capsys, arguments):
    assert run(list(map(str, arguments))) == 0
    outputs = start("bayesrank-cli", *arguments).stdout, capsys.readouterr().out
    pd.testing.assert_frame_equal(*(pd.read_csv(io.StringIO(text)) for text in outputs))


def check_exports(folder):
    assert "Bravo" in printed(folder / "out.pdf")
    assert "94.2%" in printed(folder / "out.pdf")
    assert "Bravo" in (folder / "out.csv").read_text("utf-8")
    with ZipFile(folder / "out.xlsx") as book:
        assert "xl/charts/chart1.xml" in book.namelist()
        assert any(b"<f>" in book.read(name) for name in book.namelist() if "worksheets" in name)
    assert saved_file.decode((folder / "out.bayesrank").read_bytes()).sheet.cell(2, 0) == "Bravo"


def test_the_command_line_exports_with_no_display(start, bare, tmp_path):
    bare.pop("DISPLAY", None)
    (tmp_path / "sellers.csv").write_text(SELLERS)
    for kind in ("pdf", "csv", "xlsx", "bayesrank"):
        start("bayesrank-cli", "rank", "sellers.csv", "-o", f"out.{kind}")
    check_exports(tmp_path)


@pytest.mark.usefixtures("tables")
def test_the_window_pastes_copies_exports_previews_and_shows_every_page(start, folder, tmp_path):
    (saved := tmp_path / "saved").mkdir()
    for name, arguments in BEYOND_THE_EXAMPLES.items():
        for kind in ("bayesrank", "csv"):
            assert run(["rank", *map(str, arguments), "-o", str(saved / f"{name}.{kind}")]) == 0
    (tmp_path / "pasted.txt").write_text(SELLERS)
    runner = Path(shutil.copy(SCRIPT_RUNNER, folder))
    try:
        start(runner.stem, Path(__file__).with_name("tour.py"), tmp_path)
    finally:
        runner.unlink()
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["platform"] == {"linux": "xcb", "win32": "windows", "darwin": "cocoa"}[sys.platform]
    assert seen["copy_ranking"].splitlines()[1].split("\t")[:2] == ["1", "Bravo"]
    assert "Bravo" in seen["copy_summary"]
    assert seen["formula"].startswith("=")
    assert all(seen[each] for each in ("copy_plot", "previewed", "icon", "help"))
    check_exports(tmp_path)
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert b"<svg" in (tmp_path / "out.svg").read_bytes()
    assert all(seen["examples"][example.file] for example in examples())
    for name in BEYOND_THE_EXAMPLES:
        shown = pd.read_csv(io.StringIO(seen["saved"][name]), sep="\t")
        assert list(shown.iloc[:, 1]) == list(pd.read_csv(saved / f"{name}.csv").iloc[:, 1]), name
    assert seen["licences"].startswith("BayesRank carries")
    assert set(seen["pages"]) == {page.id for page in PAGES}
