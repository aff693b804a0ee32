"""Runs the Windows installer for real, for the current user, and undoes it."""

import ctypes
import os
import shutil
import subprocess
import winreg
from pathlib import Path

import pytest

from bayesrank_gui import __version__
from tests.bundle.built import DIST, NAME, eventually
from tests.support import DATA

INSTALLER, UNINSTALLER = DIST / f"{NAME}-windows-setup.exe", "Uninstall BayesRank.exe"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/BayesRank.lnk")
APPS_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\BayesRank"
SUFFIX_KEY = r"Software\Classes\.bayesrank"
WM_CLOSE = 0x10


def registered(key, name=""):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def install(place):
    """NSIS takes a folder only at the end of the line, and with no quotes."""
    return subprocess.call(f'"{INSTALLER}" /S /D={place}')


def uninstall(place):
    """In place, so that it can be waited for. It then cannot remove itself."""
    if (status := subprocess.call(f'"{place / UNINSTALLER}" /S _?={place}')) == 0:
        (place / UNINSTALLER).unlink()
    return status


def files_in(place):
    return {path.relative_to(place).as_posix() for path in place.rglob("*") if path.is_file()}


@pytest.fixture
def place(tmp_path):
    assert not registered(APPS_KEY, "InstallLocation"), "This would remove your own BayesRank."
    yield tmp_path / "Zoë's things"
    if left := registered(APPS_KEY, "InstallLocation"):
        uninstall(Path(left))


def test_it_installs_the_bundle_and_removes_only_that(place, folder):
    own = {"notes.txt", "_internal/numpy/scores.bayesrank"}
    for name in own:
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_text("mine")
    assert install(place) == 0
    assert files_in(place) == files_in(folder) | own | {UNINSTALLER}
    assert SHORTCUT.exists()
    assert registered(APPS_KEY, "DisplayVersion") == __version__
    subprocess.run(registered(APPS_KEY, "QuietUninstallString"), check=True)
    eventually(lambda: not registered(APPS_KEY, "DisplayName"))
    assert files_in(place) == own
    assert not SHORTCUT.exists()
    assert not registered(SUFFIX_KEY)


def test_it_writes_over_nothing_of_another_programs(place):
    (other := place / "_internal/base_library.zip").parent.mkdir(parents=True)
    other.write_text("theirs")
    assert install(place) != 0
    assert (files_in(place), other.read_text()) == ({"_internal/base_library.zip"}, "theirs")


def test_an_upgrade_removes_the_earlier_version_wherever_that_is(place, tmp_path):
    assert install(earlier := tmp_path / "earlier") == 0
    assert install(place) == 0
    assert not earlier.exists()
    assert registered(APPS_KEY, "InstallLocation") == str(place)


def test_a_document_opens_and_is_not_disturbed_while_it_is_open(place, tmp_path, monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM")
    assert install(place) == 0
    installed, windows = files_in(place), ctypes.windll.user32
    os.startfile(shutil.copy(DATA / "format-1/typed.bayesrank", tmp_path / "Café list.bayesrank"))
    window = eventually(lambda: windows.FindWindowW(None, "Café list – BayesRank"))
    try:
        assert install(place) != 0
        assert uninstall(place) != 0
        assert files_in(place) == installed
    finally:
        windows.PostMessageW(window, WM_CLOSE, 0, 0)
    eventually(lambda: install(place) == 0)
    assert files_in(place) == installed
