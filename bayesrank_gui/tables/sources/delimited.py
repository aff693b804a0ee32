"""CSV, tab-separated text and their relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from bayesrank_gui.core.arrays import Texts
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.limits import check_shape
from bayesrank_gui.tables.sheet import Sheet

_SEPARATORS = "\t;|,"  # In a tie the first wins: a comma is the likeliest to be part of a cell.
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 100_000, 100
_FIRST_LINES, _LONGEST_SAMPLE = re.compile(r"(?:[^\r\n]*+[\r\n]*+){10}"), 1_000_000
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_ALIGNING_SPACES = re.compile(r"(?<=\S) {2,}(?=\S)")
# A spreadsheet that opened a CSV file as one column saves each line within quotes.
_WRAPPED_HEADER = re.compile(r'"[^"\d,;\r\n][^",;\r\n]*+(?:[,;][^",;\r\n]*+){2,}+"\r?\n')
_WRAPPED_LINE = re.compile(r'^"((?:[^"\r\n]++|"")*+)"(?=\r?$)', re.MULTILINE)
_NUMBER = re.compile(r"\s*+[-+(]?\d[\d.,' ]*+[%)]?\s*+")

_CELLS_PER_STEP, _LEAST_ROWS_PER_STEP = 100_000, 500


def read_delimited(text: str, separator: str | None = None) -> Sheet:
    if declared := _DECLARED.match(text):
        separator, text = declared[1].replace('"', ","), text[declared.end() :]
    if not separator and not (separator := _guess_separator(_sample(text))):
        if _WRAPPED_HEADER.match(text):
            return read_delimited(_WRAPPED_LINE.sub(lambda m: m[1].replace('""', '"'), text))
        separator, text = "\t", _ALIGNING_SPACES.sub("\t", text)
    is_padded = separator != "\t" and _pads_its_cells(text, separator)
    if (bare := _without_quoted_cells(text, separator, is_padded)) is None:
        mended = io.StringIO()
        csv.writer(mended, quoting=csv.QUOTE_ALL).writerows(_loose_rows(text, separator, is_padded))
        text, separator = mended.getvalue(), ","
        bare = _without_quoted_cells(text, separator, is_padded=False) or ""
    height, width = _shape(bare, separator)
    check_shape(height, width)
    return _parsed(text, separator, is_padded, (height, width)) if width else Sheet.from_rows([])


def _parsed(text: str, separator: str, is_padded: bool, shape: tuple[int, int]) -> Sheet:
    import pandas as pd  # Late, so that the window does not wait for it.

    (height, width), parts = shape, list[Texts]()
    size = max(_CELLS_PER_STEP // width, _LEAST_ROWS_PER_STEP)
    with pd.read_csv(
        io.BytesIO(text.encode(errors="surrogatepass")),
        sep=separator,
        names=range(width),
        dtype=object,  # With the next, so that 007 and NA stay as they are written.
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=is_padded,
        encoding_errors="surrogatepass",
        chunksize=size,
    ) as reader:
        for part in reader:
            checkpoint(min(len(parts) * size / height, 1))
            parts.append(part.to_numpy().T)
    return Sheet.from_columns(map(np.concatenate, zip(*parts, strict=True)))


def _without_quoted_cells(text: str, separator: str, is_padded: bool) -> str | None:
    """With a letter in place of each. None where pandas would misread the text as it stands.

    Calc quotes nothing, so a quote opens a quoted cell only if the cell also ends with one.
    """
    ends = rf"{re.escape(separator)}\r\n"
    opening = rf'"(?<![^{ends}]")'
    bare = re.sub(rf'{opening}(?:[^"]++|"")*+"(?![^{ends}])', "q", text)
    has_strays = re.search(opening, bare) or (is_padded and '"' in bare)
    return None if has_strays or not separator.isascii() else bare


def _shape(bare: str, separator: str) -> tuple[int, int]:
    """About how many rows, and the cells in the longest. pandas has to be told the latter."""
    if not bare.strip("\r\n"):
        return 0, 0
    others = bytes(set(range(256)) - set(f"{separator}\r\n".encode()))
    marks = bare.encode(errors="surrogatepass").translate(None, others)
    ends = marks.replace(b"\r\n", b"\n").replace(b"\r", b"\n") + b"\n"
    check_shape(height := ends.count(b"\n"), 1)
    places = np.flatnonzero(np.frombuffer(ends, np.uint8) == ord("\n"))
    return height, int(np.diff(places, prepend=-1).max())


def _sample(text: str) -> str:
    """One long cell near the top must not crowd out the other lines."""
    lines = _FIRST_LINES.match(text, 0, _LONGEST_SAMPLE)
    return text[: max(_SAMPLE_CHARACTERS, lines.end() if lines else 0)]


def _pads_its_cells(text: str, separator: str) -> bool:
    """Typed tables have a space after each comma, which is no part of the next cell."""
    sample = text[:_SAMPLE_CHARACTERS]
    return sample.count(separator + " ") > 0.6 * sample.count(separator)


def _loose_rows(text: str, separator: str, is_padded: bool = False) -> Iterator[list[str]]:
    """Slowly, and whatever the quotes are like."""
    stop, pad = re.escape(separator), "" if separator == " " else " *+"
    quoted, lead = rf'{pad}"((?:[^"]++|"")*+)"{pad}', pad if is_padded else ""
    cell = re.compile(rf"(?:{quoted}|{lead}([^{stop}\r\n]*+))({stop}|\r\n|\r|\n|\Z)")
    row = []
    for found in cell.finditer(text):
        row.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        if found[3] != separator:
            checkpoint()
            if found[3] or row != [""]:
                yield row
            row = []


def _guess_separator(sample: str) -> str | None:
    """The one that cuts the lines most evenly and sets the most numbers free."""

    def merit(separator: str) -> float:
        rows = [r for r in islice(_loose_rows(sample, separator), _SAMPLE_ROWS) if any(r)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return not any(cell.strip() for row in rows for cell in row)
        cells = [cell for row in rows for cell in row]
        numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) / len(cells)
        strays = sum("\t" in cell or ";" in cell for cell in cells) / len(cells)
        evenness = (max(widths.values()) + widths.total()) / (2 * len(rows))
        return round(evenness + numbers - 0.5 * strays, 6) if evenness > 0.3 else 0

    best = max(_SEPARATORS, key=merit)
    is_aligned = len(_ALIGNING_SPACES.findall(sample)) >= 2 * sample.strip().count("\n") + 2
    return best if merit(best) > is_aligned else None
