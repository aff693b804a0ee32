import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from freezing import freeze, icon_png
from PIL import Image
from PyInstaller.utils.win32 import versioninfo as info

from bayesrank_gui import __version__

NUMBERS = (*map(int, __version__.split(".")), 0)
ENGLISH, UNICODE = 0x0409, 1200
STRINGS = {
    "FileDescription": "BayesRank",
    "FileVersion": __version__,
    "InternalName": "BayesRank",
    "ProductName": "BayesRank",
    "ProductVersion": __version__,
}
table = info.StringTable(
    f"{ENGLISH:04X}{UNICODE:04X}", [info.StringStruct(*pair) for pair in STRINGS.items()]
)
version = info.VSVersionInfo(
    ffi=info.FixedFileInfo(filevers=NUMBERS, prodvers=NUMBERS),
    kids=[
        info.StringFileInfo([table]),
        info.VarFileInfo([info.VarStruct("Translation", [ENGLISH, UNICODE])]),
    ],
)

icon = Path(workpath, "icon.ico")  # The installer has it too.
Image.open(icon_png()).save(icon)
freeze(icon=str(icon), version=version)
