"""The export dialog, printing, and what can be copied."""

import csv
import io
import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale, QTimer
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QApplication

from tests.report.test_fonts import UNWRITABLE
from tests.support import SELLERS

LONG = "Shop\tPositive\tTotal\n" + "".join(f"S{n}\t{2000 - n}\t2400\n" for n in range(300))


def export(user, kind, path, prepare=lambda dialog: None):
    user.will_pick(path)
    user.will_answer("Export…", prepare)
    user.choose(kind)


def test_a_long_list_gets_a_short_report_whose_length_the_dialog_gives(user, tmp_path):
    user.paste(LONG)
    lengths = []

    def count(dialog):
        if lengths:
            dialog.everything.click()
        user.until(lambda: dialog.pages.text()[0].isdigit())
        lengths.append(int(dialog.pages.text().split()[0]))

    export(user, "pdf", tmp_path / "short.pdf", count)
    export(user, "pdf", tmp_path / "all.pdf", count)
    assert lengths == [len(PdfReader(tmp_path / f"{name}.pdf").pages) for name in ("short", "all")]
    assert lengths[0] <= 4 < lengths[1]


def test_the_short_report_does_not_shorten_the_next_csv_file(user, tmp_path):
    user.paste(LONG)
    export(user, "pdf", tmp_path / "short.pdf")
    export(user, "csv", tmp_path / "all.csv")
    assert len((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()) == 301


def test_the_csv_file_is_the_screen_with_any_separator_beside_any_mark(user, tmp_path):
    user.paste(LONG)
    export(user, "csv", tmp_path / "swiss.csv", lambda dialog: dialog.separator.setCurrentIndex(1))
    export(user, "csv", tmp_path / "again.csv")
    text = (tmp_path / "swiss.csv").read_text("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text), delimiter=";")
    assert header == user.space.ranking.ranking.labels
    on_screen = ([cell.replace(",", "") for cell in user.ranking(label)] for label in header)
    assert rows == [list(row) for row in zip(*on_screen, strict=True)]
    assert (tmp_path / "again.csv").read_text("utf-8-sig") == text


def test_switzerland_is_offered_semicolons_with_points(user, tmp_path):
    user.paste(SELLERS)
    QLocale.setDefault(QLocale("de_CH"))
    try:
        export(user, "csv", tmp_path / "out.csv")
    finally:
        QLocale.setDefault(QLocale.system())
    assert "1;Bravo;50;96.0%;94.2%;" in (tmp_path / "out.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("copies", "collates", "order", "expected"),
    [
        (1, True, "FirstPageFirst", "23"),
        (2, True, "FirstPageFirst", "2323"),
        (2, False, "FirstPageFirst", "2233"),
        (2, True, "LastPageFirst", "3232"),
    ],
)
def test_a_printed_file_has_the_pages_that_are_asked_for(
    copies, collates, order, expected, user, tmp_path
):
    user.paste(LONG)
    printed, previewed = tmp_path / "printed.pdf", []

    def print_two_pages():
        preview = QApplication.activeModalWidget()
        if not hasattr(preview, "paintRequested"):
            QTimer.singleShot(5, user.window, print_two_pages)
            return
        printer, sheets = preview.printer(), preview.findChild(QPrintPreviewWidget)
        printer.setOutputFileName(str(printed))
        printer.setFromTo(2, 3)
        printer.setCopyCount(copies)
        printer.setCollateCopies(collates)
        printer.setPageOrder(QPrinter.PageOrder[order])
        sheets.print_()
        sheets.updatePreview()
        previewed.append(sheets.pageCount())
        preview.reject()

    def ask_for_all(dialog):
        dialog.everything.click()
        print_two_pages()

    user.will_answer("Preview…", ask_for_all)
    user.press("Ctrl+P")
    user.until(lambda: previewed)
    text = "".join("".join(page.extract_text().split()) for page in PdfReader(printed).pages)
    assert "".join(re.findall(r"Page(\d)of", text)) == expected
    assert previewed == [2]


def test_the_formula_is_copied_for_a_sheet_or_for_sql(user):
    user.paste(SELLERS)
    user.will_answer("Copy for Excel or Google Sheets")
    user.choose("copy_formula")
    checked = '=IF(${0}${2}&""="Reviews",IF({0}{3}>0,({0}{3}*{1}{3}+2*0.5)/({0}{3}+2),""),NA())'
    assert QApplication.clipboard().text() == checked.format("C", "B", 1, 2)
    user.will_answer("Copy for Excel or Google Sheets", lambda dialog: dialog.corner.setText("b4"))
    user.choose("copy_formula")
    assert QApplication.clipboard().text() == checked.format("D", "C", 4, 5)
    user.will_answer("Copy for SQL", lambda dialog: dialog.database.setCurrentText("MySQL"))
    user.choose("copy_formula")
    assert "1e0 * `Reviews` * `% positive` / 100" in QApplication.clipboard().text()


def test_the_plot_is_copied_as_a_picture_and_the_summary_as_text(user):
    user.paste(SELLERS)
    user.choose("copy_plot")
    assert QApplication.clipboard().image().size() == user.space.tabs.plot.size() * 2
    user.choose("copy_summary")
    text = QApplication.clipboard().text()
    assert user.space.verdict.headline.text() in text
    assert "1\tBravo\t50\t96.0%\t94.2%" in text


def test_the_appendix_is_a_tick_that_the_project_keeps(user, tmp_path):
    user.paste(SELLERS)
    export(user, "pdf", tmp_path / "plain.pdf")
    export(user, "pdf", tmp_path / "more.pdf", lambda dialog: dialog.appendix.click())
    plain, more = (PdfReader(tmp_path / f"{name}.pdf").pages for name in ("plain", "more"))
    assert (len(plain), len(more)) == (1, 2)
    assert "Appendix" in more[1].extract_text()
    assert user.window.document.project.report.appendix


def test_a_name_that_no_font_can_write_gets_a_notice(user, tmp_path):
    user.paste(SELLERS.replace("Alpha", UNWRITABLE))
    export(user, "pdf", tmp_path / "out.pdf")
    assert user.window.notice.isVisible()
    assert "the PDF shows boxes" in user.window.notice.label.text()
