import csv
import io
import re
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from pypdf import PdfReader

from bayesrank_gui.analysis.columns import TEXT, Field, ResultColumn
from bayesrank_gui.analysis.pipeline import analyse, complete
from bayesrank_gui.cli.main import run
from bayesrank_gui.project.project import ReportOptions
from bayesrank_gui.project.reading.interpret import with_roles
from bayesrank_gui.render.pdf import write_pdf_without_window
from bayesrank_gui.report.as_shown import shown_text, table_columns
from bayesrank_gui.report.clipboard import ranking_for_clipboard
from bayesrank_gui.report.delimited import PIPE, delimited_text, spreadsheet_csv
from bayesrank_gui.report.exporting import write_csv, write_workbook
from bayesrank_gui.report.outline import outline_of
from bayesrank_gui.report.parts import columns
from bayesrank_gui.report.terminal import ranking_table
from bayesrank_gui.tables.display import guarded_as_text
from bayesrank_gui.tables.roles import Role
from tests.support import HOSPITALS, SELLERS, analysis_of, project_of, sheet_text

RISKY = ["=1+1", "<b>x</b>", "@SUM(A1)", "007", 'a;"b",c', "<r><t>x</t></r>", "https://example.org"]
RISKY_TABLE = "Name\tUp\tDown\n" + "".join(f"{name}\t{50 - i}\t5\n" for i, name in enumerate(RISKY))
NEUTRAL = {"bayes": {"prior": "neutral"}}


def with_report(analysis, **options):
    return replace(analysis, project=replace(analysis.project, report=ReportOptions(**options)))


def outline(analysis):
    return outline_of(analysis, analysis.listing)


def csv_for_people(analysis, decimal=".", separator=","):
    columns = table_columns(analysis.listing, says_filter=True)
    return shown_text(columns, outline(analysis).items, spreadsheet_csv(decimal, separator))


def pdf_pages(analysis, tmp_path):
    write_pdf_without_window(outline(analysis), tmp_path / "out.pdf")
    pages = PdfReader(tmp_path / "out.pdf").pages
    assert not any(page.images for page in pages)
    return [" ".join(page.extract_text().split()) for page in pages]


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        " +1",
        "-x",
        "@a",
        "007",
        "1E5",
        "3-4",
        "1.10",
        "TRUE",
        "MAR1",
        "50%",
        "12345678901234567890",
    ],
)
def test_a_name_that_a_spreadsheet_would_change_is_guarded(name):
    assert guarded_as_text(name) == "'" + name


@pytest.mark.parametrize("name", ["318", "Alpha", "7 Eleven", "Market 1", "A=B"])
def test_other_names_are_left_alone(name):
    assert guarded_as_text(name) == name


@pytest.mark.parametrize(("decimal", "separator"), [(".", ","), (",", ";"), (".", ";")])
def test_the_csv_suits_the_region_and_keeps_names_as_text(decimal, separator, tmp_path):
    analysis = analysis_of(RISKY_TABLE, options_by_method=NEUTRAL)
    write_csv(csv_for_people(analysis, decimal, separator), tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row["Item"] for row in rows] == ["'=1+1", RISKY[1], "'@SUM(A1)", "'007", *RISKY[4:]]
    assert rows[0]["Adjusted rating"] == f"{51 / 57:.1%}".replace(".", decimal)


def test_the_workbook_holds_numbers_text_and_the_method(tmp_path):
    analysis = with_report(analysis_of(RISKY_TABLE, options_by_method=NEUTRAL), title="=2+2")
    write_workbook(outline(analysis), tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    ranking, facts = book["Ranking"], dict(book["Method"].values)
    assert [(cell.value, cell.data_type) for cell in ranking["B"][1:]] == [
        (name, "s") for name in RISKY
    ]
    assert ranking["E2"].value == "=(C2*D2+Prior!$C$2*Prior!$B$2)/(C2+Prior!$C$2)"
    stored = openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True)
    assert stored["Ranking"]["E2"].value == pytest.approx(51 / 57)
    assert [cell.value for cell in stored["Prior"][2][:3]] == ["For all", 0.5, 2]
    assert [row[0] for row in stored["Prior"].values][-len(RISKY) :] == RISKY
    assert len(book["Prior"]._charts) == 1
    assert ranking.freeze_panes == "C2"
    assert (book.active["A1"].value, book.active["A1"].data_type) == ("=2+2", "s")
    assert facts["Adjusted rating"].startswith("(n*R + 2*0.5) / (n + 2)")


def test_the_clipboard_html_escapes_names():
    listing = analysis_of(RISKY_TABLE).listing
    text, html = ranking_for_clipboard(listing, listing.order, ".")
    assert text.splitlines()[1].startswith("1\t'=1+1\t55\t")
    assert "&lt;b&gt;x&lt;/b&gt;" in html
    assert "<b>" not in html


def test_page_one_stands_alone(qapp, tmp_path):
    first = pdf_pages(
        with_report(analysis_of(SELLERS), title="Who to buy from", note="For March"), tmp_path
    )[0]
    for part in (
        "Who to buy from",
        "For March",
        "3 sellers, 260 ratings",
        "Bravo is the best bet",
        "Bravo 50 96.0% 94.2% 86.5 – 98.8% 1–3 45%",
        "Alpha has the highest average",
        "of the 8 ways of ranking",
        "The starting assumption is 50%, worth 2 ratings",
        "Fake or self-selected reviews are not corrected",
        "Page 1 of",
    ):
        assert part.replace(" ", "") in first.replace(" ", "")


def test_a_long_report_has_every_row_and_repeats_its_header(qapp, tmp_path):
    long_name = " ".join(f"word{n}" for n in range(40))
    rows = [f"Shop{n}x,{n},200" for n in range(150)] + [
        f"{long_name},1,2",
        "<b>x</b>,2,3",
        "Broken,9,3",
    ]
    pages = pdf_pages(analysis_of("\n".join(["Shop,Positive,Total", *rows])), tmp_path)
    everything = " ".join(pages)
    assert all(f"Shop{n}x" in everything for n in range(150))
    assert all(
        word in everything
        for word in (*long_name.split(), "<b>x</b>", "“9” is more than the total")
    )
    assert all("Adjusted rating" in page for page in pages if "x 200 " in page)
    assert f"Page {len(pages)} of {len(pages)}" in pages[-1]


def test_wide_rank_ranges_do_not_run_into_the_column_before(qapp, tmp_path):
    rows = [f"Shop{n}x,{5000 + n},10000" for n in range(1300)] + ["Last,0,10000"]
    everything = " ".join(
        pdf_pages(analysis_of("\n".join(["Shop,Positive,Total", *rows])), tmp_path)
    )
    assert len(re.findall(r"% [\d,]+–[\d,]+ ", everything)) >= 1300


def test_a_cut_through_a_tie_is_announced(qapp, tmp_path, capsys):
    table = "Shop,Positive,Total\nA,99,100\n" + "".join(f"{name},5,10\n" for name in "BCDE")
    analysis, note = with_report(analysis_of(table), items=3), "2 more shops share 2nd place."
    write_workbook(outline(analysis), tmp_path / "out.xlsx")
    assert sheet_text(openpyxl.load_workbook(tmp_path / "out.xlsx").active).count(note) == 1
    assert note in pdf_pages(analysis, tmp_path)[0]
    (tmp_path / "in.csv").write_text(table)
    for items, is_cut in ((3, True), (1, False), (5, False)):
        run(["rank", str(tmp_path / "in.csv"), "--items", str(items)])
        assert ("within a tie" in capsys.readouterr().err) == is_cut


def test_rare_events_keep_their_digits_in_every_export(qapp, tmp_path):
    analysis = analysis_of("Line,Positive,Total\nA,400,1000000\nB,250,1000000\n")
    listing = analysis.listing
    # 400 ± 1.96·√400 in a million
    row = "A 1,000,000 0.040% 0.040% 0.036 – 0.044%"
    assert row in " ".join("".join(ranking_table(listing, listing.order)).split())
    first = pdf_pages(analysis, tmp_path)[0].replace(" ", "")
    assert row.replace(" ", "") in first
    assert not re.search(r"(?<![\d.])0(\.0+)?%", first)
    write_workbook(outline(analysis), tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx")["Ranking"]["D2"].number_format == "0.000%"


def test_control_characters_reach_no_document(qapp, tmp_path):
    analysis = with_report(analysis_of(SELLERS), title="T\x02\u202eitle", note="N\x1bote")
    names = np.array(["A\x01l\x00pha", "Bra\u202evo\uffff", "C\x1b[2J"], object)
    listing = analysis.listing.with_each(lambda results: replace(results, names=names))
    listing = replace(listing, names=names)
    analysis = replace(analysis, listing=listing)
    write_workbook(outline(analysis), tmp_path / "out.xlsx")
    for text in (
        sheet_text(openpyxl.load_workbook(tmp_path / "out.xlsx").active),
        " ".join(pdf_pages(analysis, tmp_path)),
        ranking_for_clipboard(listing, listing.order, ".")[1],
        "".join(ranking_table(listing, listing.order)),
    ):
        assert "Bravo" in text
        assert not re.search("[\x01\x02\x1b\u202e\uffff]|_x00", text)


def test_a_name_that_any_separator_would_split_is_quoted():
    listing = analysis_of(SELLERS).listing
    listing = replace(listing, names=np.array(["a;=1", "b\tc", ",;\t\r\n"], object))
    text = "".join(delimited_text(listing, listing.order, PIPE))
    assert all(row in text for row in ('\n1,"b\tc",50,', '\n2,",;\t\r\n",200,', '\n3,"a;=1",10,'))


def test_a_declared_column_reaches_every_export(qapp, tmp_path, monkeypatch):
    def with_town(listing, declared=columns.all_columns):
        towns = Field("town", np.array(["Ayr", "=Bath", "Cork"], object), TEXT)
        return [*declared(listing), ResultColumn("Town", "Where it is.", (towns,))]

    monkeypatch.setattr(columns, "all_columns", with_town)
    analysis = analysis_of(SELLERS)
    listing = analysis.listing
    text, html = ranking_for_clipboard(listing, listing.order, ".")
    assert [line.split("\t")[-1] for line in text.splitlines()] == ["Town", "'=Bath", "Cork", "Ayr"]
    assert '">=Bath</td></tr>' in html
    assert list(ranking_table(listing, listing.order))[2].endswith("14%  Cork\n")
    assert "45% =Bath" in pdf_pages(analysis, tmp_path)[0]
    write_workbook(outline(analysis), tmp_path / "out.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx")["Ranking"][2][-1]
    assert (cell.value, cell.data_type) == ("=Bath", "s")


def test_only_the_best_are_exported_when_asked(qapp, tmp_path):
    analysis = with_report(analysis_of(SELLERS), items=2)
    assert len("".join(csv_for_people(analysis)).splitlines()) == 3
    assert "The top two" in pdf_pages(analysis, tmp_path)[0]


def test_a_pdf_of_deaths_says_what_its_percentages_are(tmp_path):
    pages = pdf_pages(analysis_of(HOSPITALS), tmp_path)
    for words in (
        "3 hospitals, 1,810 operations",
        "by “Deaths” as bad outcomes out of “Operations”, lowest",
        "5.5% deaths from 1,200 operations",
    ):
        assert words in pages[0]
    assert not re.search(r"\d ratings|reviews", " ".join(pages))


def test_names_above_the_curves_are_whole_where_only_their_scores_do_not_fit(tmp_path):
    table = (
        "Product,Units sold,Returns\nOak chopping board,420,9\nCast iron pan,1200,66\n"
        "Linen apron,35,0\nBread knife,640,30\nTea towel set,880,21\n"
    )
    assert "…" not in pdf_pages(analysis_of(table), tmp_path)[0]


def test_a_ranking_too_wide_for_the_page_goes_on_in_another_table(qapp, tmp_path):
    criteria = [f"Criterion{letter}" for letter in "ABCDEFGHIJKLMNOP"]
    rows = [[f"Entry{n % 4}", *(str(1 + (n + c) % 5) for c in range(16))] for n in range(12)]
    project = project_of("\n".join(map(",".join, [["Entry", *criteria], *rows])))
    analysis = complete(analyse(with_roles(project, (Role.ITEM, *[Role.CRITERION] * 16))))
    tables = " ".join(pdf_pages(analysis, tmp_path)).split("By criterion")[1:]
    headers = [table.partition("Entry1")[0] for table in tables]
    assert len(headers) > 1
    assert re.findall(r"Criterion\w", " ".join(headers)) == criteria
    assert all("Adjusted rating" in header for header in headers)
