"""Builds the wheel, freezes it in a clean environment, and packs the result into dist/."""

import platform
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGING, WORK, DIST = ROOT / "packaging", ROOT / "build" / "bundle", ROOT / "dist"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
WHEEL_SOURCES = ("pyproject.toml", "README.md", "bayesrank_gui", "resources", "docs")
MOST_MEGABYTES = {"linux": 250, "windows": 190, "macos": 280}[SYSTEM]
VERSION = runpy.run_path(str(ROOT / "bayesrank_gui" / "__init__.py"))["__version__"]


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=WORK, check=True)


def install_wheel() -> Path:
    """From a copy of the sources, so that nothing left over from another build gets in."""
    (source := WORK / "source").mkdir(parents=True)
    for name in WHEEL_SOURCES:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, source / name)
    venv.create(WORK / "env", with_pip=True)
    python = WORK / "env" / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    run(python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "wheel", source)
    (wheel,) = (WORK / "wheel").glob("*.whl")
    constraints = PACKAGING / "constraints.txt"
    run(
        python, "-m", "pip", "install", "--quiet", "-c", constraints, wheel, "pyinstaller", "pillow"
    )
    shutil.copy(wheel, DIST)
    return python


def pack(name: str) -> Path:
    frozen = WORK / "frozen"
    if SYSTEM == "macos":  # ditto keeps the links and signatures that an .app needs.
        run("ditto", "-c", "-k", "--keepParent", frozen / "BayesRank.app", DIST / f"{name}.zip")
        return DIST / f"{name}.zip"
    shutil.move(frozen / "BayesRank/_internal/THIRD-PARTY-NOTICES.txt", frozen / "BayesRank")
    if SYSTEM == "linux":
        for extra in ("bayesrank.desktop", "bayesrank.xml", "install.sh"):
            shutil.copy(PACKAGING / "linux" / extra, frozen / "BayesRank")
        shutil.copy(ROOT / "resources" / "icon.svg", frozen / "BayesRank" / "bayesrank.svg")
    kind = "gztar" if SYSTEM == "linux" else "zip"
    return Path(shutil.make_archive(str(DIST / name), kind, frozen, "BayesRank"))


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    python = install_wheel()
    spec = PACKAGING / SYSTEM / "BayesRank.spec"
    run(python, "-m", "PyInstaller", "--log-level", "WARN", "--distpath", "frozen", spec)
    files = (WORK / "frozen" / "BayesRank").rglob("*")
    megabytes = sum(file.lstat().st_size for file in files) / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"The bundle is {megabytes:.1f} MB unpacked, past the limit of {MOST_MEGABYTES}.")
    archive = pack(f"BayesRank-{VERSION}-{SYSTEM}-{platform.machine().lower()}")
    print(f"{archive.relative_to(ROOT)}: {megabytes:.1f} MB unpacked")


if __name__ == "__main__":
    main()
