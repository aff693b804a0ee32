"""The records of an .xls workbook, as arrays: a loop over each would double the time to read it."""

from collections.abc import Iterator
from itertools import takewhile
from struct import Struct

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import checkpoint

_BEGIN, _END, _SHARED_TEXTS, _CONTINUE = 0x809, 0x0A, 0xFC, 0x3C
WIDE_FLAG, _PHONETIC_FLAG, _RICH_FLAG = 1, 4, 8
_TEXT_HEAD = Struct("<HB").unpack_from  # A text's length and its flags.
_HEAD = Struct("<HH").unpack_from  # A record's kind and its size.
_BYTES_PER_STEP = 100_000


class Records:
    """Those of the part that begins at `start`. A chart on a sheet is a part inside a part."""

    def __init__(self, stream: bytes, start: int, stop: int) -> None:
        self._stream = stream
        self._bytes = np.frombuffer(stream, np.uint8)
        self.starts: Ints = np.array(_body_starts(stream, start, min(stop, len(stream))), np.intp)
        self.kinds, self.sizes = self.words(self.starts - 4), self.words(self.starts - 2)

    def words(self, places: Ints) -> Ints:
        """The two-byte number at each place."""
        low, high = (self._bytes.take(places + at, mode="clip").astype(np.intp) for at in (0, 1))
        return low + 256 * high

    def starts_of(self, *kinds: int) -> Ints:
        return self.starts[np.isin(self.kinds, kinds)]

    def body(self, index: int) -> bytes:
        return self._stream[self.starts[index] : self.starts[index] + self.sizes[index]]

    def bodies(self, kind: int) -> Iterator[bytes]:
        return map(self.body, np.flatnonzero(self.kinds == kind).tolist())


def _body_starts(stream: bytes, at: int, stop: int) -> list[int]:
    starts: list[int] = []
    depth = 0
    while at + 4 <= stop:
        checkpoint()
        pause = min(at + _BYTES_PER_STEP, stop - 3)
        while at < pause:
            kind, size = _HEAD(stream, at)
            if kind == _BEGIN:
                depth += 1
            elif kind == _END and (depth := depth - 1) <= 0:
                return starts
            at += 4
            starts.append(at)
            at += size
    return starts


def shared_text_sizes(records: Records) -> list[int]:
    """The length of each text in the table that all the sheets share."""
    sizes: list[int] = []
    at, letters, width, extras = 8, 0, 1, 0  # The table starts with two counts.
    for body in _shared_text_bodies(records):
        checkpoint()
        if letters and body:  # A text that runs on from the last record restates its width.
            at, width = 1, 1 + (body[0] & WIDE_FLAG)
        end = len(body)
        while letters or at + 3 <= end:
            if not letters:
                letters, flags = _TEXT_HEAD(body, at)
                sizes.append(letters)
                at, extras = (at + 3, 0) if flags <= WIDE_FLAG else _past_options(body, at, flags)
                width = 1 + (flags & WIDE_FLAG)
            if at + letters * width > end:
                letters -= max(end - at, 0) // width
                break
            at, letters = at + letters * width + extras, 0
        at = max(at - end, 0)
    return sizes


def _shared_text_bodies(records: Records) -> Iterator[bytes]:
    kinds = records.kinds.tolist()
    rest = range(kinds.index(_SHARED_TEXTS), len(kinds)) if _SHARED_TEXTS in kinds else ()
    return map(records.body, takewhile(lambda i: kinds[i] in (_SHARED_TEXTS, _CONTINUE), rest))


def _past_options(body: bytes, at: int, flags: int) -> tuple[int, int]:
    """Where a text's letters start, and how many bytes of styles and readings follow them."""
    at, extras = at + 3, 0
    if flags & _RICH_FLAG:
        at, extras = at + 2, 4 * int.from_bytes(body[at : at + 2], "little")
    if flags & _PHONETIC_FLAG:
        at, extras = at + 4, extras + int.from_bytes(body[at : at + 4], "little")
    return at, extras
