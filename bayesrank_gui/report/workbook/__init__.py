"""The report as an Excel workbook, whose adjusted ratings are formulas that a reader can change."""

import io
from tempfile import TemporaryDirectory

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.workbook.answer_sheet import AnswerSheet
from bayesrank_gui.report.workbook.prior_sheet import write_prior
from bayesrank_gui.report.workbook.ranking_sheet import RankingSheet
from bayesrank_gui.report.workbook.text_sheets import write_method, write_raters
from bayesrank_gui.tables.errors import TableError

_MOST_ROWS = 1_048_575


def workbook_bytes(outline: Outline) -> bytes:
    if len(outline.items) > _MOST_ROWS:
        raise TableError(
            f"A workbook holds at most {_MOST_ROWS:,} items. Export fewer, or use CSV."
        )
    buffer = io.BytesIO()
    try:
        with (
            TemporaryDirectory() as scratch,
            xlsxwriter.Workbook(buffer, {"constant_memory": True, "tmpdir": scratch}) as book,
        ):
            ranking = RankingSheet(book, outline)
            AnswerSheet(book, outline, ranking).write()
            ranking.write()
            write_prior(book, ranking)
            write_method(book, outline, ranking.what_is_alive)
            if outline.raters:
                write_raters(book, outline.raters)
    except FileCreateError as error:
        raise error.args[0] from error
    return buffer.getvalue()
