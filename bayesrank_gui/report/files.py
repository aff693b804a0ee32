"""Writes the exports that need no Qt."""

import codecs
from collections.abc import Iterable
from pathlib import Path

from bayesrank_gui.project.saving.storage import replacing
from bayesrank_gui.report.outline import Outline


def write_csv(pieces: Iterable[str], path: Path) -> None:
    """With a byte-order mark, without which Excel does not take the file for UTF-8."""
    with replacing(path) as stream:
        stream.write(codecs.BOM_UTF8)
        stream.writelines(piece.encode() for piece in pieces)


def write_workbook(outline: Outline, path: Path) -> None:
    from bayesrank_gui.report.workbook import workbook_bytes  # Late: XlsxWriter is slow to import.

    data = workbook_bytes(outline)
    with replacing(path) as stream:
        stream.write(data)
