"""data/clipboard holds what LibreOffice Calc 7.4 put on the clipboard, byte for byte.

The excel_* pairs are not captures: they were written from public descriptions of Excel's clipboard.
"""

import pytest

from bayesrank_gui.project.reading.interpret import interpret
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.sources.clipboard import read_clipboard
from tests.support import DATA, cells_of, table_of

SELLERS = [("Alpha", 10, 1), ("Bravo", 50, 0.96), ("Charlie", 200, 0.93)]
FIVE = [*SELLERS, ("Delta", 2, 0.5), ("Echo", 1234, 0.95624)]
IN_EUROPE = [FIVE[0], FIVE[2], FIVE[4]]
# What the copied cells held: each usable item's name, count and average.
ITEMS = {
    "dates": [("Kettle", 5, 3.6)],
    "empty_cells": [("Row 3", 50, 0.96), ("Echo", 0, 0)],
    "errors": [("Alpha", 0, 0)],
    "filtered_rows": IN_EUROPE,
    "french_swiss": [("Dupont", 1234, 4.7), ("Zürcher", 1234, 4.7)],
    "german": [("Müller GmbH", 1234, 4.7), ("Schäfer AG", 87, 4.4531), ("Weiß KG", 12345, 5)],
    "german_ambiguous": [("Müller GmbH", 1234, 0.95624), ("Schäfer AG", 2500, 0.82)],
    "hidden_column": FIVE,
    "hidden_rows": IN_EUROPE,
    "linebreak_typed": [
        ("Two\nLines", 10, 0.9),
        ("By\nformula", 10, 0.8),
        ("Tab\tformula", 10, 0.7),
    ],
    "merged_title": SELLERS,
    "merged_vertical": [("Acme", 10, 0.9), ("Acme", 23, 0.869565), ("Birch", 10, 0.5)],
    "multi_range": FIVE,
    "narrow_column": [("Blender", 1234567, 0.891001)],
    "per_review": [("Kettle", 3, 3.333333), ("Toaster", 2, 4.5)],
    "percent": [*SELLERS, ("Delta", 1234, 0.95624)],
    "rounded": [
        ("Acme", 128, 4.4531),
        ("Birch", 312, 4.5449),
        ("Cobalt", 3, 4.333333),
        ("Dune", 3, 4.666667),
    ],
    "star_counts": [("Acme", 190, 4.389474), ("Birch", 3, 5), ("Cobalt", 100, 3)],
    "thousands": [
        ("Kettle", 1234, 0.95624),
        ("Toaster", 1000, 0.987),
        ("Blender", 1234567, 0.891001),
    ],
    "whole_columns": SELLERS,
}
FIRST_COLUMNS = {
    "names_007": ["SKU", "007", "042", "7", "1E5", "NA", "3-4", "TRUE", "12345678901234567890"],
    "single_cell": ["4.4531"],
    "single_column": ["Stars", "5", "4", "", "5", "1"],
    "special_chars": [
        "Name",
        "Two\nlines",
        "Tab\there",
        '24" monitor',
        '"Best" Ltd',
        'Say "hi"\nagain',
        '"Unclosed',
        "A&B <Ltd>",
        "  two  spaces ",
        "Smith, Jones; Co",
    ],
    "unicode": [
        "Name",
        "Café Müller",
        "Łódź Sp. z o.o.",
        "東京商事",
        "한국전자",
        "شركة النور",
        "Star ⭐ 🍕",
    ],
}


def captured(name):
    return read_clipboard(
        *((DATA / "clipboard" / f"{name}.{kind}").read_bytes().decode() for kind in ("txt", "html"))
    )


@pytest.mark.parametrize("name", ITEMS)
def test_a_capture_pastes_to_its_true_values(name):
    project = interpret(captured(name)[0].trimmed())
    assert table_of(read(project.sheet, project.layout)) == ITEMS[name]


@pytest.mark.parametrize("name", FIRST_COLUMNS)
def test_a_capture_keeps_its_cells_as_typed(name):
    assert captured(name)[0].columns[0].cells.tolist() == FIRST_COLUMNS[name]


def test_a_german_calc_gives_its_stored_numbers_and_keeps_its_dates():
    assert cells_of(captured("german_locale")[0])[2] == [
        "Schäfer AG",
        "4.4531",
        "87",
        "90%",
        "05.12.2026",
        "1234.5",
    ]


def test_hidden_cells_that_stay_behind_are_mentioned():
    assert "2 hidden rows" in captured("hidden_rows")[1]
    assert "1 hidden column" in captured("hidden_column")[1]
    assert captured("filtered_rows")[1] == ""


def test_excel_text_fills_in_for_the_hashes_in_its_html():
    html = "<table><tr><td class=xl65>North\r\n  Shop</td><td align=right>####</td></tr></table>"
    assert cells_of(read_clipboard("North Shop\t1,234,567\r\n", html)[0]) == [
        ["North Shop", "1,234,567"]
    ]


def test_google_sheets_gives_its_stored_numbers():
    value = "{&quot;1&quot;:3,&quot;3&quot;:0.9562}"
    html = f'<table><tr><td data-sheets-value="{value}">96%</td></tr></table>'
    assert cells_of(read_clipboard("96%", html)[0]) == [["95.62%"]]


@pytest.mark.parametrize("name", ["excel_narrow_column", "excel_under_picture"])
def test_excel_pastes_its_true_cells(name):
    assert cells_of(captured(name)[0]) == [
        ["Shop", "Rating", "Reviews"],
        ["Alder", "4.46", "12000"],
        ["Birch", "4.54", "80"],
        ["Cedar", "3.62", "300"],
    ]


def from_excel(text, rows):
    html = f"<html><meta name=ProgId content=Excel.Sheet><table>{rows}</table>"
    return cells_of(read_clipboard(text, html)[0])


def test_excel_gives_names_from_its_html_and_numbers_from_its_text():
    rows = '<tr><td rowspan=2>"Best"<td>1E+06<tr><td>4<tr height=0><td><td>'
    assert from_excel('"Best"\t1234567\r\n\t4.46\r\n', rows) == [
        ['"Best"', "1234567"],
        ['"Best"', "4.46"],
    ]


def test_one_column_from_excel_keeps_its_decimal_commas():
    assert from_excel("4,46\r\n4,54\r\n", "<tr><td>4<tr><td>5") == [["4,46"], ["4,54"]]


def test_excel_text_wins_where_its_html_has_another_shape():
    assert from_excel("A\t4.46\r\n", "<tr><td>A<td>4<tr><td>B<td>5") == [["A", "4.46"]]


def test_an_older_excel_gives_its_stored_numbers():
    assert from_excel("4.5\r\n", '<tr><td x:num="4.4531">4.5') == [["4.4531"]]


def test_a_footnote_on_a_web_page_does_not_join_its_number():
    html = "<table><tr><td>A<td>4.5<sup>1</sup></table>"
    assert cells_of(read_clipboard("A\t4.51", html)[0]) == [["A", "4.5"]]
