"""Gathers the licences of everything that a bundle carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from PySide6.QtCore import qVersion

INTRODUCTION = """\
BayesRank carries the software below, each under its own terms.

Qt {qt} and PySide6 {pyside} are used under the GNU Lesser General Public License, version 3.
They are separate libraries in this folder, which you may replace with your own builds.

Qt's source: https://download.qt.io/archive/qt/{series}/{qt}/single/
PySide6's source: https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{pyside}-src/
The code that Qt itself includes: https://doc.qt.io/qt-{series}/licenses-used-in-qt.html
"""
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
TEXTS = Path(__file__).with_name("licences")
# What comes with no text of its own: how to tell that a bundle has it, and its files in TEXTS.
WITHOUT_TEXT = {
    "Qt and PySide6": (r"Qt6?Core", ["LGPL-3", "GPL-3"]),
    "ICU": (r"(^|/)(lib)?icu(uc|data|dt)", ["ICU"]),
    "encoding_rs and chardetng": (r"chardetng_py|python_calamine", ["encoding_rs", "Apache-2.0"]),
    "OpenSSL": (r"libcrypto|libssl|^_hashlib$", ["OpenSSL", "Apache-2.0"]),
    "Microsoft Visual C++ runtime": (r"(?i)vcruntime|msvcp\d", ["Microsoft"]),
}
Section = tuple[str, str]
"""Its title and its text."""


def write_notices(path: Path, libraries: dict[str, str]) -> None:
    """`libraries` gives the source of each, by its name in the bundle."""
    qt = qVersion()
    introduction = INTRODUCTION.format(
        qt=qt, series=qt.rpartition(".")[0], pyside=distribution("PySide6_Essentials").version
    )
    sections = [
        python_licence(Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)),
        *_packages(),
        *kept_texts([*libraries, *sys.builtin_module_names]),  # Python may have OpenSSL built in.
        *_system_libraries(libraries.values()),
    ]
    ruled = (f"{'=' * 79}\n{title}\n{'=' * 79}\n{text}" for title, text in sections)
    path.write_text("\n".join([introduction, *ruled]), "utf-8")


def python_licence(*folders: Path) -> Section:
    """Its place and its name depend on who built this Python."""
    found = [file for folder in folders for file in sorted(folder.glob("LICENSE*"))]
    if not (texts := [_read(file) for file in found if file.is_file()]):
        sys.exit(f"Python's licence is missing from {' and '.join(map(str, folders))}.")
    return f"Python {sys.version.split()[0]}", "\n".join(dict.fromkeys(texts))


def kept_texts(shipped: Sequence[str]) -> Iterator[Section]:
    for title, (sign, names) in WITHOUT_TEXT.items():
        if any(re.search(sign, each.replace("\\", "/")) for each in shipped):
            yield title, "\n".join(_read(TEXTS / f"{name}.txt") for name in names)


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _packages() -> Iterator[Section]:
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


def _system_libraries(libraries: Iterable[str]) -> Iterator[Section]:
    """On Debian and Ubuntu, the packages whose libraries were copied in."""
    copied = [f"*/{Path(each).name}" for each in libraries if each.startswith(("/lib", "/usr/lib"))]
    if copied and shutil.which("dpkg-query"):
        owners = subprocess.run(
            ["dpkg-query", "-S", *copied], capture_output=True, text=True, check=False
        )
        for name in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
            if (file := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, _read(file)
