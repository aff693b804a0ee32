"""Delimited text as it is read, against the standard library's."""

import csv
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.delimited import read_delimited
from tests.support import cells_of

PARTS = ["", "a", "A", "1", " ", "é", "東", "\ud800", "12345678", "x" * 60]
AWKWARD = ['"', '""', ",", "\n", "\r\n", "\r"]


def by_csv(text):
    return Sheet.from_rows(csv.reader(io.StringIO(text, newline=""), strict=True))


def assert_same(sheet, expected):
    assert sheet.height == expected.height
    for ours, theirs in zip(sheet.columns, expected.columns, strict=True):
        assert ours.cells.tolist() == theirs.cells.tolist()
        assert [each.tolist() for each in ours.distinct] == [e.tolist() for e in theirs.distinct]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS + AWKWARD), max_size=12).map("".join))
def test_any_text_that_csv_can_read_is_read_alike(text):
    sheet = read_delimited(f"a{text}", ",")
    if ", " not in text:  # Such a space may be padding.
        with suppress(csv.Error):
            assert_same(sheet, by_csv(f"a{text}"))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_long_table_that_csv_wrote_is_read(ending, quoting):
    parts, text = np.array(PARTS + AWKWARD[:-1], object), io.StringIO()
    rows = np.random.default_rng(1).choice(parts, (20_000, 3, 3)).sum(axis=2)
    csv.writer(text, lineterminator=ending, quoting=quoting).writerows(rows)
    assert_same(read_delimited(text.getvalue(), ","), by_csv(text.getvalue()))


def test_cells_that_differ_only_in_their_length_stay_apart():
    cells = [fill * size for fill in "\0xÿ" for size in range(70)]
    text = "".join(f"{cell},1\n" for cell in cells * 2)
    assert_same(read_delimited(text, ","), by_csv(text))


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ('5" nail,1\n7" nail,2\n', [['5" nail', "1"], ['7" nail', "2"]]),
        ("a\n\nd,e,f\n", [["a", "", ""], ["", "", ""], ["d", "e", "f"]]),
        ('a,"b\nc,d\n', [["a", '"b'], ["c", "d"]]),
        ('"Best" shop,1\n"x,y",2', [['"Best" shop', "1"], ["x,y", "2"]]),
        ('a, "b, c" , d\n', [["a", "b, c", "d"]]),
        ("a\rb\r", [["a"], ["b"]]),
        ("007,NA\n1.10,null\n", [["007", "NA"], ["1.10", "null"]]),
        ("sep=§\na§b\nc\n", [["a", "b"], ["c", ""]]),
    ],
)
def test_uneven_rows_stray_quotes_and_look_alikes_stay_as_written(text, cells):
    assert cells_of(read_delimited(text, ",")) == cells


def test_a_long_row_far_down_keeps_all_its_cells():
    sheet = read_delimited("a,b\n" * 60_000 + "c,d,e\n", ",")
    assert (sheet.row(0), sheet.row(60_000)) == (["a", "b", ""], ["c", "d", "e"])
