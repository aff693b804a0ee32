"""What the three PyInstaller specs share: what goes in, what stays out, and the icon."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from notices import write_notices
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import bayesrank_gui

DATA_PACKAGES = ["bayesrank_gui.resources", "bayesrank_gui.docs"]
UNUSED_SCIPY = (
    "cluster constants datasets differentiate fft fftpack integrate interpolate io ndimage odr "
    "optimize signal spatial stats"
)
UNUSED_MODULES = [
    *(f"scipy.{name}" for name in UNUSED_SCIPY.split()),
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "DBus", "Sql")),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter"),
    *("PIL", "tkinter", "setuptools", "pip", "sqlite3", "readline", "curses", "ssl", "_ssl"),
]
# Qt plug-ins for other kinds of screen or for networks, the libraries that only they use, and
# translations, since the app is in English.
UNUSED_FILES = re.compile(
    r"Qt/translations|PySide6/translations|opengl32sw"
    r"|Qt6?(Network|Qml|Quick|Pdf|EglFS|EglFs|VirtualKeyboard)"
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations)/|qgtk3"
    r"|plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|plugins/imageformats/(lib)?q(?!svg|ico)"
)
ICON_PIXELS = 1024
Entry = tuple[str, str, str]
"""Its name in the bundle, its source and its kind."""


def icon_png() -> str:
    """PyInstaller converts it to each system's own format."""
    image = QImage(ICON_PIXELS, ICON_PIXELS, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(files("bayesrank_gui.resources") / "icon.svg")).render(painter)
    path = str(Path(CONF["workpath"], "icon.png"))
    image.save(path)
    return path


def _without_orphans(binaries: list[Entry]) -> list[Entry]:
    """Drops the system libraries that only dropped plug-ins need, such as all of GTK."""

    def is_system(entry: Entry) -> bool:
        return entry[2] == "BINARY" and "/" not in entry[0] and "libpython" not in entry[0]

    needed = {
        name for entry in binaries if not is_system(entry) for name, _ in get_imports(entry[1])
    }
    return [entry for entry in binaries if not is_system(entry) or entry[0] in needed]


def freeze(**executable: object) -> COLLECT:
    """A folder named BayesRank with a windowed program of the same name in it."""
    found = Analysis(
        [str(Path(bayesrank_gui.__file__).with_name("__main__.py"))],
        datas=[data for package in DATA_PACKAGES for data in collect_data_files(package)],
        hiddenimports=[*DATA_PACKAGES, "scipy.special"],
        excludes=UNUSED_MODULES,
    )
    binaries, datas = (
        [entry for entry in entries if not UNUSED_FILES.search(entry[0].replace("\\", "/"))]
        for entries in (found.binaries, found.datas)
    )
    if sys.platform == "linux":
        binaries = _without_orphans(binaries)
    kept = {entry[0] for entry in binaries}
    datas = [
        entry
        for entry in datas
        if entry[2] != "SYMLINK" or sys.platform != "linux" or entry[1] in kept
    ]
    notices = Path(CONF["workpath"], "THIRD-PARTY-NOTICES.txt")
    write_notices(notices, [source for _, source, kind in binaries if kind == "BINARY"])
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        exclude_binaries=True,
        name="BayesRank",
        console=False,
        upx=False,
        **executable,
    )
    return COLLECT(
        program,
        binaries,
        [*datas, (notices.name, str(notices), "DATA")],
        name="BayesRank",
        upx=False,
    )
