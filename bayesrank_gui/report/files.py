"""Writes the exports that need no Qt."""

import codecs
from pathlib import Path

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.project.storage import replacing
from bayesrank_gui.report.delimited import delimited_text, spreadsheet_csv
from bayesrank_gui.report.summary import exported_items, tie_warning


def write_csv(
    analysis: Analysis, listing: Listing, path: Path, decimal: str, *, for_scripts: bool = False
) -> str:
    """With a byte-order mark, without which Excel does not take the file for UTF-8.

    Returns any warning, since the file has no room for one.
    """
    items, dialect = exported_items(analysis, listing), spreadsheet_csv(decimal)
    pieces = delimited_text(listing, items, dialect, for_scripts=for_scripts)
    with replacing(path) as stream:
        stream.write(codecs.BOM_UTF8)
        stream.writelines(piece.encode() for piece in pieces)
    return tie_warning(listing, analysis.project.report.items)


def write_workbook(analysis: Analysis, listing: Listing, path: Path) -> None:
    from bayesrank_gui.report.workbook import workbook_bytes  # Late: XlsxWriter is slow to import.

    data = workbook_bytes(analysis, listing)
    with replacing(path) as stream:
        stream.write(data)
