"""Bytes to text."""

import chardetng_py
import webencodings

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted

ENCODINGS = {
    "Unicode (UTF-8)": "utf-8",
    "Unicode (UTF-16)": "utf-16le",
    "Unicode (UTF-16, big-endian)": "utf-16be",
    "Western (Windows)": "windows-1252",
    "Western (Mac)": "macintosh",
    "Western (ISO, with euro)": "iso-8859-15",
    "Arabic (Windows)": "windows-1256",
    "Arabic (ISO)": "iso-8859-6",
    "Baltic (Windows)": "windows-1257",
    "Baltic (ISO)": "iso-8859-13",
    "Baltic (older ISO)": "iso-8859-4",
    "Central European (Windows)": "windows-1250",
    "Central European (ISO)": "iso-8859-2",
    "Chinese, simplified (GBK)": "gbk",
    "Chinese, traditional (Big5)": "big5",
    "Cyrillic (Windows)": "windows-1251",
    "Cyrillic (Mac)": "x-mac-cyrillic",
    "Cyrillic (DOS)": "ibm866",
    "Cyrillic (ISO)": "iso-8859-5",
    "Cyrillic (KOI8)": "koi8-u",
    "Greek (Windows)": "windows-1253",
    "Greek (ISO)": "iso-8859-7",
    "Hebrew (Windows)": "windows-1255",
    "Hebrew (ISO)": "iso-8859-8",
    "Japanese (Shift JIS)": "shift_jis",
    "Japanese (EUC)": "euc-jp",
    "Japanese (ISO)": "iso-2022-jp",
    "Korean": "euc-kr",
    "Thai": "windows-874",
    "Turkish (Windows)": "windows-1254",
    "Vietnamese (Windows)": "windows-1258",
}
"""A plain label and the name for each encoding that can be detected, and for a few more."""


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of the encoding in use. A byte-order mark outranks a given name."""
    try:
        text, used = webencodings.decode(data, encoding or _detected(data))
    except (LookupError, UnicodeEncodeError) as error:
        raise TableError(
            f"There is no encoding {quoted(encoding or '')}. "
            "Try utf-8, windows-1252, macintosh, windows-1251, shift_jis or gbk."
        ) from error
    return text, used.name


def _detected(data: bytes) -> str:
    detector = chardetng_py.EncodingDetector()
    for part in chunks(len(data), 4000, report=True):  # In one piece it would freeze the window.
        detector.feed(data[part], last=part.stop == len(data))
    name: str = detector.guess(tld=None, allow_utf8=True)
    return name
