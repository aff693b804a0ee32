"""Writes the exports that need no Qt."""

import codecs
from pathlib import Path

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.project.storage import replacing
from bayesrank_gui.report.delimited import delimited_text, spreadsheet_csv
from bayesrank_gui.report.summary import cut_tie, exported_items


def write_csv(analysis: Analysis, results: Results, path: Path, decimal: str) -> str:
    """With a byte-order mark, without which Excel does not take the file for UTF-8.

    Returns any warning, since the file has no room for one.
    """
    pieces = delimited_text(results, exported_items(analysis, results), spreadsheet_csv(decimal))
    with replacing(path) as stream:
        stream.write(codecs.BOM_UTF8)
        stream.writelines(piece.encode() for piece in pieces)
    return cut_tie(results, analysis.project.report.items)


def write_workbook(analysis: Analysis, results: Results, path: Path) -> None:
    from bayesrank_gui.report.workbook import workbook_bytes  # Late: XlsxWriter is slow to import.

    data = workbook_bytes(analysis, results)
    with replacing(path) as stream:
        stream.write(data)
