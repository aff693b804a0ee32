"""A report is short, ends on a page that is worth its paper, and lists each item once."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

from bayesrank_gui.cli.main import run
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.render.pdf import flow
from bayesrank_gui.render.pdf.figures import planned_figures
from bayesrank_gui.render.pdf.fitting import pages_of
from bayesrank_gui.render.pdf.paging import fullness
from tests.report.test_fonts import UNWRITABLE
from tests.report.test_outline import outline
from tests.support import example, project_of

VACUUMS = (
    "Vacuum,Price,Stars,Reviews\nUpright,$300,4.6,2000\nStick,$190,4.5,800\n"
    "Robot,$150,4.9,12\nCylinder,$220,4.2,5000\n"
)


def shops(count):
    return "Shop,Positive,Total\n" + "".join(f"S{n}x,{900 - 2 * n},1000\n" for n in range(count))


def printed(tmp_path, table, *options):
    (tmp_path / "in.csv").write_text(table, "utf-8")
    assert run(["rank", str(tmp_path / "in.csv"), *options, "-o", str(tmp_path / "out.pdf")]) == 0
    return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "out.pdf").pages]


def check_pages(report):
    pages = pages_of(report, planned_figures(report))
    assert len(pages) == 1 or min(map(fullness, pages)) >= 0.3
    for page in pages:
        while not page[-1].draw:
            page.pop()
        assert fullness(page) <= 1
        assert not page[-1].keep_with_next


@pytest.fixture(params=[False, True], ids=["A4", "Letter"])
def paper(request, qapp, monkeypatch):
    monkeypatch.setattr(flow, "uses_letter_paper", lambda: request.param)


def test_no_length_of_list_ends_on_a_nearly_empty_page(paper):
    for count in (*range(1, 60, 3), *range(60, 140, 7), *range(320, 380, 9)):
        check_pages(outline(project_of(shops(count))))


@pytest.mark.parametrize("each", examples(), ids=lambda each: each.file)
def test_no_example_ends_on_a_nearly_empty_page(each, paper):
    report = outline(each.load())
    check_pages(report)
    check_pages(replace(report, has_appendix=True))
    for most in (3, 25):
        check_pages(outline(each.load(), items=most, names_raters=True))


def test_four_offers_take_one_page_and_the_appendix_is_asked_for(paper, tmp_path):
    (page,) = printed(tmp_path, VACUUMS, "--column", "shown=Price")
    assert "Value for money" in page
    assert page.count("learned from") == 1
    first, added = printed(tmp_path, VACUUMS, "--column", "shown=Price", "--appendix")
    for title in ("Chances of each rank", "The leaders under other methods"):
        assert title in added
        assert title not in first


@pytest.mark.parametrize("options", [[], ["--top", "12"], ["--top", "60"], ["--target", "80%"]])
def test_each_item_has_one_row(options, qapp, tmp_path):
    rows = re.findall(r"S(\d+)x 1,000 ", " ".join(printed(tmp_path, shops(90), *options)))
    assert sorted(map(int, rows)) == list(range(90))


def test_the_change_report_has_one_table(paper, tmp_path):
    text = " ".join(printed(tmp_path, example("agents.csv"), "--change-at", "2026-07-01"))
    assert text.count("Rank Agent") == 1
    assert "Before After" in text


@pytest.mark.parametrize("top", [12, 60])
def test_every_borderline_item_is_on_page_one(top, qapp, tmp_path):
    first, *later = printed(tmp_path, shops(90), "--top", str(top))
    assert f"The cut: the top {top}" in first
    assert first.count("% Borderline") > 6
    assert "% Borderline" not in " ".join(later)


def test_the_criteria_stand_beside_their_total_on_page_one(paper, tmp_path):
    random = np.random.default_rng(1)
    rows = [
        f"Entry {entry:02},Judge {(entry + turn) % 12},"
        + ",".join(map(str, random.integers(1, 6, 4) + entry % 6))
        for entry in range(40)
        for turn in (0, 1, 5)
    ]
    table = "\n".join(["Entry,Judge,Idea,Execution,Impact,Pitch", *rows])
    pages = printed(tmp_path, table, "--top", "10")
    assert re.search(r"Rank Entry .*Idea.* Execution.* Impact.* Pitch.* Adjusted rating", pages[0])
    assert len(re.findall(r"Entry \d\d 3 (?:\d+\.\d+ ){6}", " ".join(pages))) == 40
    assert len(pages) <= 3


def test_the_command_warns_of_a_name_that_no_font_can_write(qapp, tmp_path, capsys):
    printed(tmp_path, shops(3))
    assert "font" not in capsys.readouterr().err
    printed(tmp_path, f"{shops(3)}{UNWRITABLE},5,9\n")
    assert f"all the letters of “{UNWRITABLE}”" in capsys.readouterr().err


def test_the_worked_example_shows_no_rounding_error(qapp, tmp_path):
    rows = (
        f"{name},0.1,{'Yes' if n < deaths else 'No'}\n"
        for name, deaths in (("North", 50), ("South", 130))
        for n in range(1000)
    )
    roles = "item=Hospital", "expected=Risk", "rating=Died"
    options = [word for role in roles for word in ("--column", role)]
    text = " ".join(printed(tmp_path, "Hospital,Risk,Died\n" + "".join(rows), *options))
    assert "n = 100 and R = 0.5;" in text


def test_equal_counts_are_not_plotted_against_each_other(qapp, tmp_path):
    assert "From plain" in printed(tmp_path, VACUUMS, "--appendix")[-1]
    assert "From plain" not in printed(tmp_path, shops(6), "--appendix")[-1]
