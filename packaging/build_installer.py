"""Packs the Windows bundle that build_bundle.py left into an installer, with NSIS."""

import subprocess
import sys
import tempfile
from pathlib import Path, PureWindowsPath

from build_bundle import DIST, PACKAGING, ROOT, VERSION, WORK

BUNDLE = WORK / "frozen" / "BayesRank"
ICON = WORK / "build" / "BayesRank" / "icon.ico"


def listing(bundle: Path) -> str:
    """An NSIS macro that calls one macro for each file, and another for each folder."""
    paths = sorted(bundle.rglob("*"), reverse=True)  # What is in a folder comes before it.
    calls = [
        '  !insertmacro ${{{}}} "{}"'.format(
            "FOLDER" if path.is_dir() else "FILE",
            str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$"),
        )
        for path in paths
    ]
    return "\n".join(["!macro ForEach FILE FOLDER", *calls, "!macroend\n"])


def build_installer(bundle: Path, version: str, installer: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (contents := Path(folder, "contents.nsh")).write_text(listing(bundle), "utf-8-sig")
        values = {
            "BUNDLE": bundle,
            "CONTENTS": contents,
            "ICON": ICON,
            "INSTALLER": installer,
            "KILOBYTES": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
            "VERSION": version,
        }
        defined = [f"-D{name}={value}" for name, value in values.items()]
        script = PACKAGING / "windows" / "installer.nsi"
        subprocess.run(["makensis", "-V2", "-WX", *defined, script], check=True)


def main() -> None:
    if not (BUNDLE / "BayesRank.exe").exists():
        sys.exit("Run build_bundle.py on Windows first.")
    installer = DIST / f"BayesRank-{VERSION}-windows-setup.exe"
    build_installer(BUNDLE, VERSION, installer)
    print(f"{installer.relative_to(ROOT)}: {installer.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
