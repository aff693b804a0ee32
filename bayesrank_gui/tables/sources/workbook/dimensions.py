"""An .xlsx sheet's own note of its size, which calamine refuses unless it names cells.

Old versions of Calc write whole rows there, as "1:32". It is only a hint, so it can go.
"""

import io
import re
from zipfile import ZipFile

from bayesrank_gui.core.progress import checkpoint

_HEAD = 4096  # Bytes. It is the first or second element of a sheet.
_ODD = re.compile(
    rb"""<(?:\w++:)?dimension\s++ref=["'](?![A-Z]++\d++(?::[A-Z]++\d++)?["'])[^<>]*/>"""
)


def without_odd_dimensions(archive: ZipFile) -> bytes | None:
    """A copy of the workbook, or None if it has none."""
    odd = {name for name in archive.namelist() if _has_odd_dimension(archive, name)}
    if not odd:
        return None
    with ZipFile(mended := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            checkpoint()
            content = archive.read(name)
            copy.writestr(name, _ODD.sub(b"", content, count=1) if name in odd else content)
    return mended.getvalue()


def _has_odd_dimension(archive: ZipFile, name: str) -> bool:
    with archive.open(name) as stream:
        return bool(_ODD.search(stream.read(_HEAD)))
