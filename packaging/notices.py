"""Gathers the licences of everything that a bundle carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution
from pathlib import Path

from PySide6.QtCore import qVersion

from bayesrank_gui.models.notices import Section, joined, package_section, required_packages

INTRODUCTION = """\
BayesRank carries the software below, each under its own terms.

Qt {qt} and PySide6 {pyside} are used under the GNU Lesser General Public License, version 3.
They are separate libraries in BayesRank's folder, which you may replace with your own builds.

Qt's source: https://download.qt.io/archive/qt/{series}/{qt}/single/
PySide6's source: https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{pyside}-src/
The code that Qt itself includes: https://doc.qt.io/qt-{series}/licenses-used-in-qt.html
"""
TEXTS = Path(__file__).with_name("licences")
# What comes with no text of its own: how to tell that a bundle has it, and its files in TEXTS.
WITHOUT_TEXT = {
    "Qt and PySide6": (r"Qt6?Core", ["Qt", "LGPL-3", "GPL-3"]),
    "PCRE2": (r"Qt6?Core", ["PCRE2"]),
    "HarfBuzz": (r"Qt6?Gui", ["HarfBuzz"]),
    "Other code within Qt": (r"Qt6?Core", ["within-Qt"]),
    "ICU": (r"(^|/)(lib)?icu(uc|data|dt)", ["ICU"]),
    "OpenSSL": (r"libcrypto|libssl|^_hashlib$", ["OpenSSL", "Apache-2.0"]),
    "Microsoft Visual C++ runtime": (r"(?i)vcruntime|msvcp\d", ["Microsoft"]),
}
RUST = """\
These packages are written in Rust: {packages}.
They hold its standard library, copyright The Rust Project Developers, and the crates below, some of
which serve only to build them. The library, and each crate that offers it, is used under the Apache
License, Version 2.0. That follows the list, and then come all other terms.
"""
APACHE = "MIT OR Apache-2.0"
# The terms of each crate in a wheel that does not list its own, by the wheel's name and version.
UNLISTED_CRATES = {
    "chardetng_py 0.3.5": {
        **dict.fromkeys(("cfg-if", "chardetng", "libc", "memoffset", "once_cell"), APACHE),
        **dict.fromkeys(("pyo3", "pyo3-ffi", "unindent"), APACHE),
        "encoding_rs": f"({APACHE}) AND BSD-3-Clause",
        "memchr": "Unlicense OR MIT",
    }
}
STANDARD_LIBRARY = dict.fromkeys(
    ("addr2line", "gimli", "hashbrown", "miniz_oxide", "rustc-demangle"), APACHE
)


def write_notices(path: Path, libraries: dict[str, str]) -> None:
    """`libraries` gives the source of each, by its name in the bundle."""
    qt = qVersion()
    introduction = INTRODUCTION.format(
        qt=qt, series=qt.rpartition(".")[0], pyside=distribution("PySide6_Essentials").version
    )
    packages = required_packages()
    sections = [
        python_licence(Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)),
        *map(package_section, packages),
        package_section(distribution("pyinstaller")),  # Its loader is in the program.
        rust_crates(packages),
        *kept_texts([*libraries, *sys.builtin_module_names]),  # Python may have OpenSSL built in.
        *_system_libraries(libraries.values()),
    ]
    path.write_text(joined(introduction, sections), "utf-8")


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


def rust_crates(packages: Iterable[Distribution]) -> Section:
    """Fails the build if a crate's terms are not at hand."""
    within = {package.name: crates for package in packages if (crates := _crates(package))}
    crates = sorted(set(STANDARD_LIBRARY.items()).union(*within.values()), key=str)
    names = {name for name, _ in crates}
    kept = tomllib.loads(_read(TEXTS / "crates.toml"))["terms"]
    with_text = {name for terms in kept for name in terms["crates"]}
    if missing := [name for name, terms in crates if not (name in with_text or _is_apache(terms))]:
        sys.exit(f"Add the licence of {', '.join(missing)} to {TEXTS / 'crates.toml'}.")
    texts = [
        "\n".join(f"  {name}: {terms}" for name, terms in dict(crates).items()),
        _read(TEXTS / "Apache-2.0.txt"),
    ]
    for terms in kept:
        if used := sorted(names.intersection(terms["crates"])):
            texts.append(f"{'-' * 79}\n{', '.join(used)}\n\n{terms['text']}")
    return "Rust crates", "\n".join([RUST.format(packages=", ".join(within)), *texts])


def _is_apache(terms: str) -> bool:
    return "Apache-2.0" in terms.split() and " AND " not in terms


def _crates(package: Distribution) -> list[tuple[str, str]]:
    """The name and the terms of each, from the wheel's bill of materials."""
    if "maturin" not in (package.read_text("WHEEL") or ""):  # The tool that packs Rust for Python.
        return []
    bills = [file for file in package.files or () if file.name.endswith(".cyclonedx.json")]
    if not bills:
        if (release := f"{package.name} {package.version}") not in UNLISTED_CRATES:
            sys.exit(f"List the crates of {release} in UNLISTED_CRATES.")
        return list(UNLISTED_CRATES[release].items())
    return [
        (crate["name"], " AND ".join(each["expression"] for each in crate.get("licenses", ())))
        for bill in bills
        for crate in json.loads(bill.read_text("utf-8"))["components"]
        if crate.get("scope") != "excluded"
    ]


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
