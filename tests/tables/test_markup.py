import pytest

from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.sources.files import read_file
from bayesrank_gui.tables.sources.markup import read_markup
from tests.support import cells_of


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("a <b>&amp;</B> b &lt; 3 < 4", "a & b < 3 < 4"),
        ('<img alt="a > <td>b" src=x.png>c', "c"),
        ("<a href=x?a='b title=it's>c</a>", "c"),
        ("a<!-- <td> -->b<!-->c<![if !vml]>d<?x?>", "abcd"),
        ("a<SCRIPT>if (b<c) write('<td>')</script>d<style>p{}</style><script/>e", "ade"),
        ("a<sup>1</sup><sup/>b<br/>c", "ab\nc"),
        ("a  b \t\n  c", "a  b c"),
        ("&#" + "1" * 5000 + ";", "\ufffd"),
        ("<table><tr><td>a<br>b</td></tr></table>", "a\nb"),
    ],
    ids=lambda value: value[:20],
)
def test_a_cell_reads_as_a_browser_shows_it(source, shown):
    assert cells_of(read_markup(f"<table><tr><TD>{source}<td>z</table>")) == [[shown, "z"]]


@pytest.mark.parametrize("unfinished", ["<!-- <td>b", "<a b='<td>c", "<a <a <a", "<script><td>b"])
def test_what_is_never_closed_runs_to_the_end(unfinished):
    assert cells_of(read_markup(f"<table><td>a{unfinished}")) == [["a"]]


def test_a_header_that_is_merged_down_in_every_column_is_not_repeated():
    html = "<table><tr><td rowspan=2>Shop<td rowspan=2>Rating<tr><tr><td>Alder<td>4"
    assert cells_of(read_markup(html)) == [["Shop", "Rating"], ["", ""], ["Alder", "4"]]


def test_the_limit_on_text_counts_each_copy_of_a_merged_cell():
    with pytest.raises(TableError, match="500 MB"):
        read_markup(f"<table><td rowspan=9999>{'a' * 100_000}{'<tr><td>1' * 9999}")


@pytest.mark.parametrize("start", ["", "<!-- saved from url -->\n", '<?xml version="1.0"?>\n'])
def test_a_saved_page_is_read_whatever_comes_before_its_first_tag(start):
    page = f"{start}<html><table><tr><td>A<td>4.5</table></html>"
    assert cells_of(read_file(page.encode()).sheet) == [["A", "4.5"]]
