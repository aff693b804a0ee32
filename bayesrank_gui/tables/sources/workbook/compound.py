"""The compound file around an .xls workbook: streams kept as chains of sectors ([MS-CFB])."""

from struct import iter_unpack, unpack_from

_END = 0xFFFFFFFA  # This and higher numbers name no sector.
_SECTORS = (512, 4096)
_MINI_SECTOR, _MINI_LIMIT = 64, 4096  # Short streams share one stream, in smaller sectors.
_ENTRY = "<64sH50xII4x"  # A stream's name, the name's size, its first sector and its size.


def workbook_stream(data: bytes) -> bytes:
    size = 1 << unpack_from("<H", data, 30)[0]
    if size not in _SECTORS:
        raise ValueError("Not a size of sector")
    sectors = memoryview(data)[size:]
    directory, mini_links, more = unpack_from("<I8xI4xI", data, 48)
    links = _links(data, sectors, size, more)
    listing = _chain(sectors, size, links, directory)
    entries = list(iter_unpack(_ENTRY, listing[: len(listing) // 128 * 128]))
    for wanted in ("workbook", "book"):
        for name, _, first, length in entries:
            if name.decode("utf-16-le", "replace").partition("\0")[0].lower() != wanted:
                continue
            if length >= _MINI_LIMIT:
                return _chain(sectors, size, links, first)[:length]
            shared = memoryview(_chain(sectors, size, links, entries[0][2]))
            small_links = _numbers(_chain(sectors, size, links, mini_links))
            return _chain(shared, _MINI_SECTOR, small_links, first)[:length]
    raise ValueError("No workbook in the compound file")


def _links(data: bytes, sectors: memoryview, size: int, more: int) -> list[int]:
    """For each sector, the next in its chain. The header lists the first sectors of this table."""
    holders, needed = _numbers(data[76:512]), len(sectors) // size // (size // 4) + 1
    while more < _END and len(holders) < needed:
        *listed, more = _numbers(sectors[more * size : (more + 1) * size])
        holders += listed
    return _numbers(b"".join(sectors[at * size : (at + 1) * size] for at in holders[:needed]))


def _chain(sectors: memoryview, size: int, links: list[int], at: int) -> bytes:
    parts: list[memoryview] = []
    while at < len(links):
        if len(parts) > len(links):
            raise ValueError("The sectors run in a circle")
        parts.append(sectors[at * size : (at + 1) * size])
        at = links[at]
    return b"".join(parts)


def _numbers(data: bytes | memoryview) -> list[int]:
    return list(unpack_from(f"<{len(data) // 4}I", data))
