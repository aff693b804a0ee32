import pytest

from tests.support import analysis_of, table_of

TABLES = {
    "words": "Shop,Rating\nA,Good\nB,Poor\nA,Excellent\nB,Good\n{},Fair",
    "stars": "Shop,Stars,Reviews\nA,★★★★☆,(10)\nB,★★★☆☆,(20)\nC,★★☆☆☆,(20)\n{},★★★★★,(30)",
    "one cell": "Shop,Rating\nA,4.1 (10)\nB,3.2 (20)\nC,2.5 (20)\n{},4.9 (30)",
}


def rows_of(text):
    return table_of(analysis_of(text).reading)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("name", ["Page Turner", "Source Coffee", "#1 Pizza"])
def test_a_rated_last_row_is_an_item_however_its_name_starts(table, name):
    *others, (_, count, average) = rows_of(table.format("Plain"))
    assert rows_of(table.format(name)) == [*others, (name, count, average)]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("footnote", ["Source:,our own survey", "---,---"])
def test_a_footnote_over_two_cells_is_skipped(table, footnote):
    clean = table.format("Plain")
    reading = analysis_of(f"{clean}\n{footnote}").reading
    assert table_of(reading) == rows_of(clean)
    assert not len(reading.problems)


def test_a_last_row_of_thumbs_counts():
    rows = rows_of("Tea,Coffee,Cocoa\n👍,👎,👍\n👍,👍,👎\n👎,👍,👍\n👍,👎,👎")
    assert [count for _, count, _ in rows] == [4, 4, 4]
