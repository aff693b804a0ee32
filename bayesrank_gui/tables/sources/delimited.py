"""CSV, tab-separated text and their relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bayesrank_gui.tables.limits import MOST_BYTES, check_shape
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.even_rows import read_even_rows

_SEPARATORS = "\t;|,"  # In a tie the first wins: a comma is the likeliest to be part of a cell.
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 100_000, 100
_FIRST_LINES, _LONGEST_SAMPLE = re.compile(r"(?:[^\r\n]*+[\r\n]*+){10}"), 1_000_000
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_ALIGNING_SPACES = re.compile(r"(?<=\S) {2,}(?=\S)")
# A spreadsheet that opened a CSV file as one column saves each line within quotes.
_WRAPPED_HEADER = re.compile(r'"[^"\d,;\r\n][^",;\r\n]*+(?:[,;][^",;\r\n]*+){2,}+"\r?\n')
_WRAPPED_LINE = re.compile(r'^"((?:[^"\r\n]++|"")*+)"(?=\r?$)', re.MULTILINE)
_ANY_CELL = re.compile(r"[^\r\n]")
_NUMBER = re.compile(r"\s*+[-+(]?\d[\d.,' ]*+[%)]?\s*+")

csv.field_size_limit(MOST_BYTES)


def read_delimited(text: str, separator: str | None = None) -> Sheet:
    if declared := _DECLARED.match(text):
        separator, text = declared[1].replace('"', ","), text[declared.end() :]
    if not separator and not (separator := _guess_separator(_sample(text))):
        if _WRAPPED_HEADER.match(text):
            return read_delimited(_WRAPPED_LINE.sub(lambda m: m[1].replace('""', '"'), text))
        separator, text = "\t", _ALIGNING_SPACES.sub("\t", text)
    padded = separator != "\t" and _pads_its_cells(text, separator)
    is_plain = separator in _SEPARATORS and not padded and _ANY_CELL.search(text)
    if is_plain and (sheet := read_even_rows(text, separator)):
        return sheet
    lines = text.count("\n")
    if '"' not in text:
        check_shape(lines, 1)
    try:
        rows = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, strict=True, skipinitialspace=padded
        )
        return Sheet.from_rows(rows, lines)
    except csv.Error:
        return Sheet.from_rows(_rows_with_bare_quotes(text, separator), lines)


def _sample(text: str) -> str:
    """One long cell near the top must not crowd out the other lines."""
    lines = _FIRST_LINES.match(text, 0, _LONGEST_SAMPLE)
    return text[: max(_SAMPLE_CHARACTERS, lines.end() if lines else 0)]


def _pads_its_cells(text: str, separator: str) -> bool:
    """Typed tables have a space after each comma, which is no part of the next cell."""
    sample = text[:_SAMPLE_CHARACTERS]
    return sample.count(separator + " ") > 0.6 * sample.count(separator)


def _rows_with_bare_quotes(text: str, separator: str) -> Iterator[list[str]]:
    """Calc quotes nothing, so a quote opens a quoted cell only if the cell also ends with one."""
    stop, pad = re.escape(separator), "" if separator == " " else " *+"
    quoted = rf'{pad}"((?:[^"]++|"")*+)"{pad}'
    cell = re.compile(rf"(?:{quoted}|([^{stop}\r\n]*+))({stop}|\r\n|\r|\n|\Z)")
    row = []
    for found in cell.finditer(text):
        row.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        if found[3] != separator:
            if found[3] or row != [""]:
                yield row
            row = []


def _guess_separator(sample: str) -> str | None:
    """The one that cuts the lines most evenly and sets the most numbers free."""

    def merit(separator: str) -> float:
        rows = [
            r for r in islice(_rows_with_bare_quotes(sample, separator), _SAMPLE_ROWS) if any(r)
        ]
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
