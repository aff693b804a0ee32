"""Encodings, and BayesRank's own exports read back."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.report.clipboard import ranking_for_clipboard
from bayesrank_gui.report.delimited import PIPE, delimited_text, spreadsheet_csv
from bayesrank_gui.tables.display import guarded_as_text, looks_guarded
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.sources.clipboard import read_clipboard
from bayesrank_gui.tables.sources.encodings import ENCODINGS
from bayesrank_gui.tables.sources.files import read_file
from tests.support import analysis_of, cells_of

NAMES = ["007", "=1+1", "-Alder", "@home", "3-4", "MAR1", "TRUE", "'Salem's Lot", "'71", "71"]
NAMES += ["'007", "''=1"]
PIECES = [*"0179.,:/%-+=@$( )e\t", "pm", "mar", "Sept", "true", "x"]


@pytest.fixture(scope="module")
def listing():
    text = io.StringIO()
    rows = [[name, 10 + index, 40] for index, name in enumerate(NAMES)]
    csv.writer(text).writerows([["Product", "Positive", "Total"], *rows])
    return analysis_of(text.getvalue()).listing


def names_in(sheet):
    return sheet.columns[1].cells[1:].tolist()


@pytest.mark.parametrize("dialect", [PIPE, spreadsheet_csv(*".,"), spreadsheet_csv(*",;")])
def test_an_export_reopens_with_its_names(listing, dialect):
    text = "".join(delimited_text(listing, np.arange(len(NAMES)), dialect))
    assert names_in(read_file(text.encode("utf-8-sig")).sheet) == NAMES


def test_a_copied_ranking_pastes_with_its_names(listing):
    text, html = ranking_for_clipboard(listing, np.arange(len(NAMES)), ".")
    assert names_in(read_clipboard(text, "")[0]) == NAMES
    assert names_in(read_clipboard(text, html)[0]) == NAMES


def test_further_columns_of_an_export_lose_their_guards_too():
    sheet = read_file(b"rank,item,'=group\n1,'007,'1.10\n").sheet
    assert cells_of(sheet) == [["rank", "item", "=group"], ["1", "007", "1.10"]]


def test_other_tables_keep_every_apostrophe():
    assert names_in(read_file(b"Rank,Film\n1,'007\n2,'=x\n3,'71\n").sheet) == ["'007", "'=x", "'71"]


@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
def test_the_reader_knows_exactly_what_the_exports_guard(name):
    assert looks_guarded("'" + name) == (guarded_as_text(name) != name)


def test_a_named_encoding_is_used_and_reported():
    table = read_file("Café Müller,4\n".encode("mac_roman"), encoding="Mac")
    assert (cells_of(table.sheet), table.encoding) == ([["Café Müller", "4"]], "macintosh")


@pytest.mark.parametrize("name", ENCODINGS.values())
def test_each_listed_encoding_reports_its_listed_name(name):
    data = "Shop,4\n".encode(name if name.startswith("utf") else "ascii")
    table = read_file(data, encoding=name)
    assert (cells_of(table.sheet), table.encoding) == ([["Shop", "4"]], name)


def test_a_detected_encoding_is_reported():
    assert read_file("Café Müller,4\n".encode("cp1252")).encoding == "windows-1252"


@pytest.mark.parametrize("name", ["klingon", "ütf-8"])
def test_an_unknown_encoding_is_refused_with_examples(name):
    with pytest.raises(TableError, match=f"{name}.*windows-1252"):
        read_file(b"a,1", encoding=name)


def test_a_very_long_first_cell_does_not_hide_the_separator():
    sheet = read_file(f"{'a' * 200_000};Rating\nAlder;4\nBirch;5\n".encode()).sheet
    assert sheet.row(2) == ["Birch", "5"]


@pytest.mark.parametrize("encoding", ["utf-8", "shift_jis", "iso-2022-jp"])
def test_the_encoding_may_show_only_far_down_a_file(encoding):
    text = "Shop,Rating\n" + "Alder,4\n" * 5000 + "東京の小さな喫茶店,5\n"
    assert read_file(text.encode(encoding)).sheet.row(5001) == ["東京の小さな喫茶店", "5"]
