"""Carried columns and value for money, in every export."""

import csv
import re

import numpy as np
import openpyxl
import pytest
from pypdf import PdfReader

from bayesrank_gui.report.parts.verdict import verdict_of
from tests.deciding import OFFERS, tickets
from tests.support import analysis_of, sheet_text

RISKY = "Item,Rating,Reviews,=Kind,rank\nA,4.6,120,=2+2,@x\nB,4.5,300,=2+2,=3*3\nC,4,9,-cmd,007\n"
RISKY_OPTIONS = ("--column", "group==Kind", "--column", "shown=rank", "--where", "Reviews>5")


def workbook_columns(path):
    return {top.value: cells for top, *cells in openpyxl.load_workbook(path)["Ranking"].columns}


def test_a_column_is_carried_only_when_asked_with_its_row(rank):
    assert list(rank(OFFERS))[-1] == "p_top"
    found = rank(OFFERS, "--column", "shown=Price", "--source-row", "--where", "Price>100")
    assert found[["item", "Price", "row"]].to_numpy().tolist() == [
        ["Acme", "$120", 2],
        ["Core", "$150", 4],
    ]


@pytest.mark.parametrize(("unit", "form"), [(1, ".2f"), (1e-4, ".3g")])
def test_an_item_of_many_rows_carries_their_average_or_commonest_text(rank, unit, form):
    frame = tickets().assign(Minutes=lambda frame: (frame.Minutes * unit).round(6))
    shown = ("--column", "item=Agent", "--column", "shown=Minutes", "--column", "shown=Topic")
    ada = rank(frame.to_csv(index=False), *shown).set_index("item").loc["Ada"]
    rows = frame[frame.Agent == "Ada"]
    assert ada.Minutes == f"{rows.Minutes.mean():{form}} on average"
    assert ada.Topic in {f"{topic} and 2 more" for topic in rows.Topic[rows.Topic != ""].mode()}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("option", "sign"), [("--value-by", 1), ("--value-by-more", -1)])
def test_best_value_is_what_nothing_beats_on_one_count_and_matches_on_the_other(
    rank, seed, option, sign
):
    random = np.random.default_rng(seed)
    rows = (f"I{i},{random.integers(5, 10)},9,{random.integers(1, 7)}\n" for i in range(14))
    text = "Item,Wins,Games,Size\n" + "".join(rows)
    found = rank(text, "--column", "positive=Wins", "--column", "count=Games", option, "Size")
    points = list(zip(found["rank"], sign * found.Size, strict=True))
    beaten = [any(o != p and o[0] <= p[0] and o[1] <= p[1] for o in points) for p in points]
    assert list(found.best_value != "yes") == beaten


def test_the_price_decides_between_level_leaders(rank):
    rank(OFFERS, "--value-by", "Price")
    assert "Pick Bolt at $100: level with Acme at $120, and $20 cheaper." in rank.said
    assert "Paying $40 less gets Dyno, with 3.9 from 400 ratings." in rank.said
    rank(OFFERS.replace("4.59", "4.4"), "--value-by", "Price")
    assert "level" not in rank.said


def test_a_shopper_gets_one_pick_and_hears_what_more_would_buy(rank):
    vacuums = (
        "Vacuum,Price,Stars,Reviews\nDyna,$329.00,4.6,2140\nSharko,$189.99,4.5,860\n"
        "Eufo,$149.00,4.9,12\nBissa,$219.00,4.2,5300\n"
    )
    assert "Price" not in rank(vacuums).columns
    headline, less, more = rank.said.splitlines()[-3:]
    assert headline.startswith("Eufo at $149 is the pick, though not certain")
    assert less == "Nothing costs less than Eufo, which has 4.9 from 12 ratings."
    assert more == (
        "Paying more buys a longer record: Sharko at $189.99 has 4.5 from 860 ratings, "
        "and Dyna at $329 has 4.6 from 2,140 ratings."
    )


def test_value_needs_a_spare_column_of_numbers(rank):
    assert "column of numbers" in rank.refusal(RISKY, "--value-by", "=Kind")
    assert "in use as count" in rank.refusal(OFFERS, "--value-by", "Reviews")


def test_prices_reach_a_spreadsheet_as_numbers(rank, tmp_path):
    text = OFFERS.replace("$120", '"$1,200.50"').replace("$150", '"1,500"').replace("$60", "=$6")
    for name in ("out.xlsx", "out.csv"):
        rank(text, "--column", "shown=Price", "-o", tmp_path / name)
    prices = workbook_columns(tmp_path / "out.xlsx")["Price"]
    assert [cell.value for cell in prices] == [1200.5, 100, 1500, "=$6"]
    assert "$" in prices[0].number_format
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["Price"] for row in rows] == ["$1,200.50", "$100", "1500", "'=$6"]


def test_groups_and_carried_cells_never_run_as_formulas(rank, tmp_path):
    piped = rank(RISKY, *RISKY_OPTIONS)
    assert list(piped.group) == ["'-cmd", "'=2+2", "'=2+2"]
    assert list(piped["rank (carried)"]) == ["007", "'@x", "'=3*3"]
    rank(RISKY, *RISKY_OPTIONS, "-o", tmp_path / "out.xlsx")
    columns = workbook_columns(tmp_path / "out.xlsx")
    assert [cell.value for cell in columns["rank"]] == ["007", "@x", "=3*3"]
    assert [cell.value for cell in columns["=Kind"]] == ["-cmd", "=2+2", "=2+2"]
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    formulas = (
        cell.value for sheet in book for row in sheet.rows for cell in row if cell.data_type == "f"
    )
    assert all(re.fullmatch(r"=\([B-D]\d\*[C-E]\d\+.*\$C\$\d\)", each) for each in formulas)


def test_reports_say_what_is_filtered(rank, tmp_path):
    said = "Only rows where “Reviews” is over 5."
    for name in ("out.xlsx", "out.pdf"):
        rank(RISKY, *RISKY_OPTIONS, "-o", tmp_path / name)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert said in sheet_text(book.active)
    assert said not in sheet_text(book["Ranking"])
    assert said in " ".join(PdfReader(tmp_path / "out.pdf").pages[0].extract_text().split())


ABROAD = (
    "Place,Rating,Reviews,Price,{},City\nAsh,4.8,500,{}1600,{},Pune\nElm,4.8,480,{}10,{},Reno\n"
    "Oak,4.8,490,{}900,{},Pune\nYew,4.1,300,{}8,{},Reno\n"
)
IN_THE_CELLS = ABROAD.format("Kind", "₹", "a", "$", "b", "Rs ", "a", "USD ", "b")
IN_A_COLUMN = ABROAD.format("Currency", "", "Rupee", "", "Dollar", "", "rupee", "", "Dollar")


@pytest.mark.parametrize(
    ("table", "saving"), [(IN_THE_CELLS, "₹700 cheaper"), (IN_A_COLUMN, "700")]
)
def test_prices_are_compared_only_within_one_currency(rank, table, saving):
    mixed = verdict_of(analysis_of(table).listing)
    assert "level" not in mixed.headline
    assert "“Price” is in several currencies" in mixed.details
    assert set(rank(table, "--value-by", "Price").best_value) == {""}
    found = rank(table, "--value-by", "Price", "--column", "group=City")
    assert list(found.best_value) == ["yes"] * 4
    in_pune = "".join(line for line in table.splitlines(True) if "Reno" not in line)
    assert saving in verdict_of(analysis_of(in_pune).listing).headline
