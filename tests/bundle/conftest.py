import os
import platform
import shutil
import subprocess
import sys

import pytest

from tests.bundle.built import DIST, NAME

PYTHON_AND_QT = ("PYTHON", "QT_", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "XDG_")


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """The one with the programs, unpacked far from the build."""
    place, machine = tmp_path_factory.mktemp("Zoë’s apps"), platform.machine().lower()
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-xk", DIST / f"{NAME}-macos-{machine}.zip", place], check=True)
        return place / "BayesRank.app/Contents/MacOS"
    if sys.platform == "win32":
        shutil.unpack_archive(DIST / f"{NAME}-windows-{machine}.zip", place)
    else:
        subprocess.run(
            ["tar", "-xzf", DIST / f"{NAME}-linux-{machine}.tar.gz"], cwd=place, check=True
        )
    return place / "BayesRank"


@pytest.fixture
def bare(tmp_path):
    """An environment that leads to no Python."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(PYTHON_AND_QT)}
    return {**kept, "HOME": str(tmp_path), "PATH": str(tmp_path / "nothing"), "LC_ALL": "C.UTF-8"}
