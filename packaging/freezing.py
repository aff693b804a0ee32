"""What the three PyInstaller specs share: what goes in, what stays out, and the icon."""

import re
import subprocess
import sys
from functools import partial
from importlib.resources import files
from pathlib import Path

from notices import write_notices
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bayesrank_gui.models.notices import FILE_NAME

DATA_PACKAGES = ["bayesrank_gui.resources", "bayesrank_gui.docs"]
HERE = Path(__file__).parent
UNUSED_SCIPY = (
    "cluster constants datasets differentiate fft fftpack integrate interpolate io ndimage "
    "odr optimize signal spatial stats"
)
LOADED_LATE = ["scipy.special", "scipy.sparse.csgraph", "scipy.sparse.linalg"]
UNUSED_QT = "DBus Network OpenGL OpenGLWidgets Qml Quick Sql Test"
UNUSED_MODULES = [
    *(f"scipy.{name}" for name in UNUSED_SCIPY.split()),
    *(f"PySide6.Qt{name}" for name in UNUSED_QT.split()),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter"),
    *("PIL", "tkinter", "setuptools", "pip", "sqlite3", "readline", "curses", "pydoc_data"),
    *("ssl", "_ssl", "_hashlib"),  # These bring OpenSSL. hashlib has its own SHA-256.
]
# Qt plug-ins for other kinds of screen or for networks, and the libraries that only they use;
# translations, since the app is in English; pyqtgraph's logo and stubs; what is part of Windows 10.
UNUSED_FILES = re.compile(
    r"Qt/translations|PySide6/translations|opengl32sw"
    r"|Qt6?(Network|Qml|Quick|Pdf|EglFS|EglFs|VirtualKeyboard)"
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations|styles)/|qgtk3"
    r"|plugins/platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|plugins/imageformats/(lib)?q(?!svg|ico)"
    r"|pyqtgraph/(icons/peegee|.*\.pyi$)"
    r"|^api-ms-win-|^ucrtbase"
)
# Every Linux desktop has these, in versions that suit its own services and graphics drivers.
LEFT_TO_LINUX = re.compile(r"lib(cups|dbus-1|gcc_s|stdc\+\+)\.so")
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


def _needed_on_linux(binaries: list[Entry]) -> list[Entry]:
    """Drops the system libraries that nothing kept links to, such as all of GTK."""
    system = {
        name: source
        for name, source, kind in binaries
        if kind == "BINARY" and "/" not in name and "libpython" not in name
    }
    waiting = [source for name, source, _ in binaries if name not in system]
    needed = set()
    while waiting:
        headers = subprocess.check_output(["objdump", "-p", waiting.pop()], text=True)
        for name in re.findall(r"NEEDED\s+(\S+)", headers):
            if name in system and name not in needed and not LEFT_TO_LINUX.match(name):
                needed.add(name)
                waiting.append(system[name])
    return [entry for entry in binaries if entry[0] not in system or entry[0] in needed]


def _contents(found: Analysis) -> list[Entry]:
    binaries, datas = (
        [entry for entry in entries if not UNUSED_FILES.search(entry[0].replace("\\", "/"))]
        for entries in (found.binaries, found.datas)
    )
    if sys.platform == "linux":
        binaries = _needed_on_linux(binaries)
        kept = {entry[0] for entry in binaries}
        datas = [entry for entry in datas if entry[2] != "SYMLINK" or entry[1] in kept]
    notices = Path(CONF["workpath"], FILE_NAME)
    write_notices(notices, {name: source for name, source, _ in binaries})
    return [*binaries, *datas, (notices.name, str(notices), "DATA")]


def freeze(**executable: object) -> COLLECT:
    """A folder named BayesRank, with a windowed program of that name and the command line."""
    found = Analysis(
        [str(HERE / "launch.py")],
        datas=[data for package in DATA_PACKAGES for data in collect_data_files(package)],
        hiddenimports=[*DATA_PACKAGES, *LOADED_LATE],
        excludes=UNUSED_MODULES,
        runtime_hooks=[str(HERE / "without_opengl.py")],
    )
    program = partial(EXE, PYZ(found.pure), exclude_binaries=True, upx=False, **executable)
    # For the smoke test. It stays in the work folder.
    *hooks, _ = found.scripts
    program([*hooks, ("run_script", str(HERE / "run_script.py"), "PYSOURCE")], name="run-script")
    programs = [program(found.scripts, name="BayesRank", console=False)]
    if sys.platform != "linux":  # There, a link does.
        programs.insert(0, program(found.scripts, name="bayesrank-cli"))
    return COLLECT(*programs, _contents(found), name="BayesRank", upx=False)
