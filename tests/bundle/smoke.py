"""Uses the Linux bundle as a person would, with no Python on the PATH. `make smoke` runs it."""

import os
import platform
import subprocess
import time
from pathlib import Path

import pytest
from pypdf import PdfReader

from bayesrank_gui import __version__
from tests.support import SELLERS
from tests.tables.test_files import workbook

ARCHIVE = (
    Path(__file__).parents[2] / f"dist/BayesRank-{__version__}-linux-{platform.machine()}.tar.gz"
)


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=20, check=False).stdout


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return found


def in_window(title, *keys):
    eventually(lambda: title in output("xdotool", "getactivewindow", "getwindowname"))
    time.sleep(0.5)  # A window has its title a moment before it takes keys.
    for key in keys:
        output("xdotool", *(("type", str(key)) if isinstance(key, Path) else ("key", key)))


def copied_ranking():
    output("xdotool", "key", "ctrl+shift+c")
    text = output("xclip", "-selection", "clipboard", "-o")
    return [line.split("\t") for line in text.splitlines()[1:]] if text.startswith("Rank") else None


@pytest.fixture
def folder(tmp_path):
    subprocess.run(["tar", "-xzf", ARCHIVE, "-C", tmp_path], check=True)
    return tmp_path / "BayesRank"


@pytest.fixture
def app(folder, tmp_path):
    screen = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
    bare = {**screen, "HOME": str(tmp_path), "PATH": str(tmp_path / "nothing"), "LANG": "C.UTF-8"}
    with (
        subprocess.Popen(["openbox"]) as manager,
        subprocess.Popen([folder / "BayesRank"], env=bare, cwd="/") as program,
    ):
        yield program
        program.kill()
        manager.kill()


def test_the_bundle_carries_what_it_should(folder):
    names = {path.name for path in folder.rglob("*")}
    assert {
        "sellers.csv",
        "user-guide.md",
        "bayesrank.desktop",
        "bayesrank.xml",
        "bayesrank.svg",
    } <= names
    notices = next(folder.rglob("THIRD-PARTY-NOTICES.txt")).read_text()
    assert all(name in notices for name in ("numpy", "pyqtgraph", "LESSER GENERAL PUBLIC LICENSE"))


def test_the_bundle_pastes_opens_and_exports(app, tmp_path):
    subprocess.run(
        ["xclip", "-selection", "clipboard"],
        input=SELLERS,
        text=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )
    in_window("BayesRank", "ctrl+v")
    rows = eventually(copied_ranking)
    assert (rows[0][1], rows[0][4]) == ("Bravo", f"{49 / 52:.1%}")

    shops = {"A1": ["Shop", "Up", "Down"], "A2": ["Harbour", 8, 0], "A3": ["Hill", 3, 3]}
    (tmp_path / "shops.xlsx").write_bytes(workbook(Shops=shops))
    in_window("Untitled", "ctrl+s")
    in_window("Save", tmp_path / "sellers.bayesrank", "Return")
    in_window("sellers", "ctrl+o")
    in_window("Open", tmp_path / "shops.xlsx", "Return")

    in_window("shops", "ctrl+e")
    in_window("Export PDF", "Return")
    in_window("Save PDF", tmp_path / "report.pdf", "Return")
    eventually((tmp_path / "report.pdf").exists)
    text = "".join(PdfReader(tmp_path / "report.pdf").pages[0].extract_text().split())
    assert "Harbourranksfirst" in text
    assert "90.0%" in text

    in_window("shops", "ctrl+p")
    in_window("Print$", "Return")
    in_window("Print Preview", "Escape")

    in_window("shops", "F1")
    in_window("Help", "Escape")
    in_window("shops", "ctrl+q")
    assert app.wait(30) == 0
    assert not list(tmp_path.rglob("bayesrank.log"))
