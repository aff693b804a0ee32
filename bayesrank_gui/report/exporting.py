"""Finishes the results that an export waits for, and writes those that need no Qt. Any thread."""

import codecs
from collections.abc import Iterable
from pathlib import Path

from bayesrank_gui.analysis.pipeline import Analysis, completed
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.saving.anonymous import for_export
from bayesrank_gui.project.saving.storage import replacing
from bayesrank_gui.report.outline import Outline, outline_of
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.tables.errors import TableError


def named_results(project: Project, latest: Analysis) -> tuple[Analysis, Listing]:
    """With no ranking it is a `TableError` that says why."""
    analysis = completed(project, latest)
    if (blocked := obstacle(analysis)) or not analysis.listing:
        raise TableError(" ".join(blocked or ()))
    return analysis, analysis.listing


def finished_results(project: Project, latest: Analysis) -> tuple[Analysis, Listing]:
    """With no rater's name in them, unless the user has asked."""
    return named_results(for_export(project), latest)


def finished_outline(project: Project, latest: Analysis) -> Outline:
    return outline_of(*finished_results(project, latest))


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
