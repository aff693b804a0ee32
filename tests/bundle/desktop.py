"""Uses the Linux bundle as a person would, with real keys on an X display."""

import subprocess
import time
from pathlib import Path

import pytest

from tests.bundle.built import eventually, printed
from tests.support import SELLERS
from tests.tables.test_files import workbook


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=20, check=False).stdout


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
def app(folder, bare):
    with (
        subprocess.Popen(["openbox"]) as manager,
        subprocess.Popen([folder / "BayesRank"], env=bare, cwd="/") as program,
    ):
        yield program
        program.kill()
        manager.kill()


def test_the_bundle_adds_itself_to_the_menu(folder, tmp_path):
    environment = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    subprocess.run([folder / "install.sh"], env=environment, check=True)
    assert f'Exec="{folder}/BayesRank" %f' in next(tmp_path.rglob("bayesrank.desktop")).read_text()
    assert {"bayesrank.xml", "bayesrank.svg"} <= {path.name for path in tmp_path.rglob("*")}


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
    assert "Harbour8100.0%90.0%" in printed(tmp_path / "report.pdf")

    in_window("shops", "ctrl+p")
    in_window("Print", "Return")
    in_window("Print Preview", "Escape")

    in_window("shops", "F1")
    in_window("Help", "Escape")
    in_window("shops", "ctrl+q")
    assert app.wait(30) == 0
    assert not list(tmp_path.rglob("bayesrank.log"))
