"""The zip archive around an .xlsx or .ods workbook, and the XML inside it."""

import re
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.limits import check_bytes
from bayesrank_gui.tables.sources.tags import attributes_of

LOCKED = "The workbook is password-protected. Save a copy without the password."
_NUMBERS = (
    "Apple Numbers files cannot be read. In Numbers, choose File > Export To > Excel, "
    "and open that file."
)
# No "<" stands inside a tag, so a search that fails ends at the next one.
TAG_BODY = rb"""[^<>"']*+(?:(?:"[^<"]*+"|'[^<']*+')[^<>"']*+)*+"""
_BLOCK = 100_000


def check_archive(archive: ZipFile) -> None:
    entries = archive.infolist()
    names = [entry.filename.lower() for entry in entries]
    if any(name.endswith((".iwa", "index.zip")) for name in names):
        raise TableError(_NUMBERS)
    check_bytes(sum(entry.file_size for entry in entries))
    if any(entry.flag_bits & 1 for entry in entries):
        raise TableError(LOCKED)
    if any(name.endswith("workbook.bin") for name in names):
        raise TableError("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx.")
    if b":encryption-data" in part(archive, "manifest.xml"):
        raise TableError(LOCKED)


def part(archive: ZipFile, ending: str) -> bytes:
    """The entry with the shortest name that ends so, or nothing."""
    names = [name for name in archive.namelist() if name.lower().endswith(ending)]
    return archive.read(min(names, key=len)) if names else b""


def pieces(archive: ZipFile, entry: ZipInfo, *cell_ends: bytes) -> Iterator[bytes]:
    """Cut between cells. Reading to the end exposes an entry that lies about its size."""
    with archive.open(entry) as stream:
        rest = b""
        while block := stream.read(_BLOCK):
            checkpoint()
            text = rest + block
            cut = _last_break(text, cell_ends)
            yield text[:cut]
            rest = text[cut:]
        yield rest


def _last_break(text: bytes, cell_ends: tuple[bytes, ...]) -> int:
    for end in cell_ends:
        if (at := text.rfind(end)) >= 0:
            return at + len(end)
    return at if (at := text.rfind(b"<")) > 0 else len(text)


def elements(xml: bytes, name: bytes) -> Iterator[dict[str, str]]:
    """The attributes of each element of this name, whatever its prefix."""
    for found in re.finditer(rb"<(?:\w++:)?%s(?=[\s/>])(%s)>" % (name, TAG_BODY), xml):
        checkpoint()
        yield attributes_of(found[1].decode(errors="replace"))


def inside(xml: bytes, name: bytes) -> bytes:
    """What the first element of this name holds."""
    parts = re.split(rb"</?(?:\w++:)?%s[\s>]" % name, xml, maxsplit=2)
    return parts[1] if len(parts) == 3 else b""
