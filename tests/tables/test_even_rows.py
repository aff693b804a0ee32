"""The quick way to read delimited text, against the standard library's."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.even_rows import read_even_rows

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
def test_any_text_is_read_as_csv_reads_it_or_not_at_all(text):
    if sheet := read_even_rows(f"a{text}", ","):
        assert_same(sheet, by_csv(f"a{text}"))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_long_table_that_csv_wrote_is_read(ending, quoting):
    parts, text = np.array(PARTS + AWKWARD[:-1], object), io.StringIO()
    rows = np.random.default_rng(1).choice(parts, (20_000, 3, 3)).sum(axis=2)
    csv.writer(text, lineterminator=ending, quoting=quoting).writerows(rows)
    assert_same(read_even_rows(text.getvalue(), ","), by_csv(text.getvalue()))


def test_cells_that_differ_only_in_their_length_stay_apart():
    cells = [fill * size for fill in "\0xÿ" for size in range(70)]
    text = "".join(f"{cell},1\n" for cell in cells * 2)
    assert_same(read_even_rows(text, ","), by_csv(text))


@pytest.mark.parametrize("text", ['5" nail,1\n7" nail,2\n', "a,b\nc\nd,e,f\n", 'a,"b\n', "a\rb\r"])
def test_uneven_rows_and_stray_quotes_are_left_to_others(text):
    assert read_even_rows(text, ",") is None
