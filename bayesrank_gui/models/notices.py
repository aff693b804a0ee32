"""The licences of the software that BayesRank uses."""

import re
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_FROM_SOURCE = (
    "This BayesRank runs from source, so it carries no other software. It uses the packages below, "
    "which are installed beside it. Each is shown with the terms that came with it.\n"
)
Section = tuple[str, str]
"""Its title and its text."""


def notices() -> str:
    """A bundle's own file. From source, what the installed packages say."""
    if not getattr(sys, "frozen", False):
        return joined(_FROM_SOURCE, map(package_section, required_packages()))
    programs = Path(sys.executable).resolve().parent
    path = (programs.parent / "Resources" if sys.platform == "darwin" else programs) / FILE_NAME
    try:
        return path.read_text("utf-8")
    except OSError:
        return f"Could not read {path}. Installing BayesRank again will bring it back."


def joined(introduction: str, sections: Iterable[Section]) -> str:
    ruled = (f"{'=' * 79}\n{title}\n{'=' * 79}\n{text}" for title, text in sections)
    return "\n".join([introduction, *ruled])


def required_packages() -> list[Distribution]:
    """Those that BayesRank needs, and those that they need, by name."""
    found: dict[str, Distribution] = {}
    waiting = ["bayesrank"]
    while waiting:
        try:
            package = distribution(waiting.pop())
        except PackageNotFoundError:  # Needed only on another system.
            continue
        if found.setdefault(package.name.lower(), package) is package:
            needs = [each for each in package.requires or () if not re.search(";.*extra", each)]
            waiting += [re.split(r"[^\w.-]", each)[0] for each in needs]
    return [package for name, package in sorted(found.items()) if name != "bayesrank"]


def package_section(package: Distribution) -> Section:
    about = package.metadata
    terms = about.get_all("License-Expression") or about.get_all("License") or [""]
    paths = [Path(str(f.locate())) for f in package.files or () if _LICENCE_FILE.search(f.name)]
    texts = [
        path.read_text("utf-8", errors="replace")
        for path in paths
        if path.suffix not in (".py", ".pyc") and path.is_file()
    ]
    return f"{package.name} {package.version}", "\n".join([terms[0][:200], *texts])
