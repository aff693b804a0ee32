"""What a report says, and that the PDF, the workbook and the copied text all say it."""

import re
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from pypdf import PdfReader

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.editing.edits import leave_out
from bayesrank_gui.project.reading.interpret import with_roles
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.render.pdf import page_count, write_pdf_without_window
from bayesrank_gui.render.pdf.figures import planned_figures
from bayesrank_gui.render.pdf.fitting import pages_of
from bayesrank_gui.render.pdf.paging import fullness
from bayesrank_gui.report.clipboard import summary_for_clipboard
from bayesrank_gui.report.exporting import finished_outline, write_workbook
from bayesrank_gui.tables.roles import Role
from tests.support import HOSPITALS, SELLERS, project_of, sheet_text

THIRTY = "Shop,Positive,Total\n" + "".join(f"S{n},{990 - 10 * n},1000\n" for n in range(30))


def outline(project, **report):
    project = replace(project, report=project.report.model_copy(update=report))
    return finished_outline(project, analyse(project))


def shown(report, table):
    return report.listing.names[table.items].tolist()


def pdf_text(report, path):
    write_pdf_without_window(report, path)
    return ["".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize("example", [each for each in examples() if each.job], ids=lambda e: e.file)
def test_every_form_says_what_the_outline_does_on_pages_that_are_filled(example, qapp, tmp_path):
    report = outline(example.load())
    write_workbook(report, tmp_path / "out.xlsx")
    facts = sheet_text(openpyxl.load_workbook(tmp_path / "out.xlsx").active)
    pages = pdf_text(report, tmp_path / "out.pdf")
    opening = [report.title, report.headline, report.details, *dict(report.basis).values()]
    for form in (pages[0], facts, summary_for_clipboard(report, ".")[0]):
        assert all("".join(text.split()) in "".join(form.split()) for text in opening)
    assert page_count(report) == len(pages)
    for page in pages_of(report, planned_figures(report)):
        assert fullness(page) >= 0.3


def test_page_one_names_the_column_and_accounts_for_every_row():
    rows = "A,4.5,10,x\nB,,0,x\nC,lots,5,x\nD,4.0,9,y\nE,3.1,8,x\n,,,\nF,4.2,7,x\nG,3.9,9,x\n"
    project = project_of(f"Company,Work-life balance,Reviews,Sector\n{rows}")
    project = with_roles(project, (Role.ITEM, Role.AVERAGE, Role.COUNT, Role.IGNORED))
    only = Condition(column=3, test="=", values=("x",))
    project = replace(
        leave_out(project, np.array([5]), True), scope=project.scope.filtered(3, [only])
    )
    report = outline(project)
    assert report.title == "Companies by Work-life balance: which is best?"
    assert dict(report.basis) == {
        "Columns": "Ranks “Company” by “Work-life balance” as an average of “Reviews”, "
        "highest first.",
        "Filter": "Only rows where “Sector” is “x”.",
        "Rows": "Of 7 rows, 3 are used, 1 is left out, 1 cannot be used, 1 is outside the filter "
        "and 1 has no rating.",
    }


def test_a_short_report_still_shows_those_that_miss_the_target():
    report = outline(project_of(THIRTY, target=0.755), items=25)
    assert shown(report, report.answers[0]) == ["S29", "S28", "S27"]
    assert report.rest.heading == "The rest of the best 25 of 30 shops"


def test_a_cut_is_followed_by_those_still_in_play():
    report = outline(project_of(THIRTY, top=12))
    results = report.listing.first
    in_play = results.ranked[results.values("p_top", results.ranked) >= 0.1]
    assert report.answers[0].items.tolist() == in_play.tolist()
    assert len(in_play) > 12


def test_a_plot_says_when_it_shows_only_some(qapp, tmp_path):
    everything = "".join(pdf_text(outline(project_of(THIRTY), appendix=True), tmp_path / "out.pdf"))
    assert re.search(r"Truerank·\d+of30shops", everything)


def test_the_price_stays_beside_the_rating_when_other_columns_must_wait(qapp, tmp_path):
    rows = "".join(
        f"Shop number {n},{900 - 9 * n},1000,Very far away from all of us,"
        f"Another long remark to read,${90 - n}.99\n"
        for n in range(30)
    )
    project = project_of(f"Shop,Positive,Total,Town,Remark,Price\n{rows}")
    roles = (Role.ITEM, Role.POSITIVE, Role.COUNT, *[Role.SHOWN] * 3)
    first, *_ = pdf_text(outline(with_roles(project, roles)), tmp_path / "out.pdf")
    assert first.index("$81.99") < first.index("Anotherlongremark")  # That of the tenth shop.


def test_a_rate_that_is_out_of_line_is_the_answer_of_a_table_of_deaths():
    rows = "".join(f"H{n},1000,{28 + n % 5}\n" for n in range(20))
    report = outline(project_of(f"Hospital,Operations,Deaths\n{rows}Bad,1000,100\nIffy,1000,47\n"))
    assert report.headline == (  # 747 deaths in 22,000.
        "Bad is out of line: 10.0% deaths, against 3.4% overall."
    )
    assert "Iffy" not in report.details  # One in 22 is that far out by luck alone.
    text, _ = summary_for_clipboard(report, ".")
    assert re.search(r"\n22\tBad\t1000\t100\t10.0%\t.*\tWorse\t?\n", text)
    assert shown(report, report.answers[0]) == ["Bad"]


def test_an_entry_that_lenient_judges_had_carried_over_the_cut_is_told_why_it_fell():
    (example,) = (each for each in examples() if each.file == "contest.csv")
    project = example.load()
    project = replace(project, settings=project.settings.changed(top=5))
    plain = outline(replace(project, settings=project.settings.changed(raters=False)))
    report, were_in = outline(project), shown(plain, plain.answers[0])[:5]
    assert (fallen := set(were_in) - set(shown(report, report.answers[0])))
    assert fallen <= {name.partition(" (")[0] for name, _ in report.moves}


def test_a_filtered_report_has_no_notes_on_other_rows():
    project = project_of(
        "Wine,Country,Rating,Reviews\nA,x,4,9\nB,x,3,7\nC,y,4,5\nC,y,3,8\nD,y,5,2\n"
    )
    project = with_roles(project, (Role.ITEM, Role.IGNORED, Role.AVERAGE, Role.COUNT))
    project, only = replace(project, questions=()), Condition(column=1, test="=", values=("x",))
    assert "“C”" in " ".join(outline(project).notes)
    filtered = replace(project, scope=project.scope.filtered(1, [only]))
    assert "“C”" not in " ".join(outline(filtered).notes)


def test_problems_are_summed_up_by_kind():
    rows = [f"S{n},{'many' if n % 2 else 9},10" for n in range(40)] + ["Over,11,10"]
    project = project_of("\n".join(["Shop,Positive,Total", *rows]))
    project = with_roles(project, (Role.ITEM, Role.POSITIVE, Role.COUNT))
    *_, words, total = outline(replace(project, questions=())).notes
    assert words.endswith("The same goes for 19 more cells, starting with rows 5, 7, 9, 11 and 13.")
    assert "“11” is more than the total" in total


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (SELLERS, "Fake or self-selected reviews"),
        ("Post,Upvotes,Downvotes\nA,9,1\nB,30,8\n", "Fake or self-selected reviews"),
        (HOSPITALS, "harder cases"),
        ("Team,Wins,Losses\nReds,8,2\nBlues,30,20\n", "head start or handicap"),
        ("Agent,Rating\n" + "Al,5\nBo,3\nAl,4\nBo,4\n" * 3, "Only those who answered"),
        ("Entry,Judge 1,Judge 2,Judge 3\nA,7,8,6\nB,5,6,6\nC,9,8,9\n", "opinions of these judges"),
    ],
)
def test_the_caveat_suits_the_table(table, words):
    caveat = dict(outline(project_of(table)).reasons)["What this cannot tell"]
    assert words in caveat
    assert ("Fake" in caveat) == words.startswith("Fake")


def test_a_score_that_is_no_formula_is_a_value_and_the_sheet_says_so(tmp_path):
    cautious = {"bayes": {"percentile": 10}}
    write_workbook(outline(project_of(SELLERS, options_by_method=cautious)), tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [book["Ranking"][cell].data_type for cell in ("E2", "F2")] == ["f", "n"]
    assert "“Cautious rating”, which the list is sorted by, is a value" in book["Prior"]["A4"].value


def test_a_name_in_the_copied_summary_stays_text():
    report = outline(project_of("Name,Up,Down\n=1+1,900,1\n<b>x</b>,500,400\n"))
    text, html = summary_for_clipboard(report, ".")
    assert report.headline.startswith("=1+1")
    assert not any(cell.startswith("=") for line in text.splitlines() for cell in line.split("\t"))
    assert "<b>" not in html
