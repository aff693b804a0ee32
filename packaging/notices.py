"""Gathers the licences of everything that a bundle carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

INTRODUCTION = """\
BayesRank carries the software below, each under its own terms.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are separate
libraries in this folder, which you may replace with your own builds. Their source, and the notices
of the code that Qt itself includes, are at https://download.qt.io/ and
https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# PySide6's wheels do not hold the text of these.
QT_LICENCES = Path(__file__).with_name("licences")


def write_notices(path: Path, libraries: list[str]) -> None:
    sections = [*_python(), *_packages(), *_system_libraries(libraries)]
    sections += [(f"Qt: {file.stem}", _read(file)) for file in sorted(QT_LICENCES.iterdir())]
    ruled = (f"{'=' * 79}\n{title}\n{'=' * 79}\n{text}" for title, text in sections)
    path.write_text("\n".join([INTRODUCTION, *ruled]), "utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python() -> Iterator[tuple[str, str]]:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    licence = next(file for each in folders if (file := Path(each, "LICENSE.txt")).exists())
    yield f"Python {sys.version.split()[0]}", _read(licence)


def _packages() -> Iterator[tuple[str, str]]:
    carried = {"pyinstaller": distribution("pyinstaller")}  # Its loader is in the program.
    _add_requirements(distribution("bayesrank"), carried)
    for _, package in sorted(carried.items()):
        about = package.metadata
        files = [
            f
            for f in package.files or ()
            if LICENCE_FILE.search(f.name) and f.suffix not in (".py", ".pyc")
        ]
        terms = about.get("License-Expression") or about.get("License") or ""
        texts = [_read(Path(str(file.locate()))) for file in files]
        yield f"{package.name} {package.version}", "\n".join([terms[:200], *texts])


def _add_requirements(package: Distribution, found: dict[str, Distribution]) -> None:
    for requirement in package.requires or ():
        name = re.split(r"[^\w.-]", requirement)[0].lower()
        if "extra" not in requirement.partition(";")[2] and name not in found:
            try:
                found[name] = distribution(name)
            except PackageNotFoundError:  # Needed only on another system.
                continue
            _add_requirements(found[name], found)


def _system_libraries(libraries: list[str]) -> Iterator[tuple[str, str]]:
    """On Debian and Ubuntu, the packages whose libraries were copied in."""
    copied = [f"*/{Path(each).name}" for each in libraries if each.startswith(("/lib", "/usr/lib"))]
    if copied and shutil.which("dpkg-query"):
        owners = subprocess.run(
            ["dpkg-query", "-S", *copied], capture_output=True, text=True, check=False
        )
        for name in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
            if (file := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, _read(file)
