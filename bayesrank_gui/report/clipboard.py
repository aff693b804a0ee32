"""What goes on the clipboard: cells, the ranking or the summary, as text and as HTML."""

from collections.abc import Collection, Iterable, Iterator
from html import escape

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.as_shown import shown_rows, shown_text, table_columns
from bayesrank_gui.report.delimited import tab_separated
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.tables.display import guarded_as_text, legible, without_formula
from bayesrank_gui.tables.sheet import Sheet

# The first attribute tells Calc that a cell is text, and the second tells Excel.
_AS_TEXT = 'sdnum="1033;0;@" style="mso-number-format:\'\\@\'"'
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'


def ranking_for_clipboard(listing: Listing, items: Ints, decimal: str) -> tuple[str, str]:
    """The text and the HTML. Any filter is said under the table."""
    columns, said = table_columns(listing), legible(listing.filter_text).replace("\t", " ")
    text = "".join(shown_text(columns, items, tab_separated(decimal)))
    html = html_table(columns, items, decimal) + (said and f"<p>{escape(said)}</p>")
    return text + (said and f"\n{said}\n"), html_page(html)


def cells_for_clipboard(block: Sheet, name_columns: Collection[int]) -> str:
    """Cells of the data table as text. Numbers stay numbers, except among the names."""
    guards = [
        guarded_as_text if index in name_columns else without_formula
        for index in range(block.width)
    ]
    pieces = []
    for part in chunks(block.height):
        columns = [
            map(guard, c.cells[part]) for guard, c in zip(guards, block.columns, strict=True)
        ]
        # A lone empty cell is an empty line, which `csv` would write as a pair of quotes.
        rows = (() if row == ("",) else row for row in zip(*columns, strict=True))
        pieces.append(tab_separated(".").lines(rows))
    return "".join(pieces)


def html_page(body: str) -> str:
    return f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>'


def html_table(columns: list[ResultColumn], items: Ints, decimal: str) -> str:
    def row(cells: Iterable[str]) -> str:
        tagged = (each if each.startswith("<td") else f"<td>{escape(each)}</td>" for each in cells)
        return f"<tr>{''.join(tagged)}</tr>"

    header = "".join(_text_cell(column.label, "th") for column in columns)
    rows = (row(each) for part in shown_rows(columns, items, decimal, _text_cell) for each in part)
    return "<table>" + "\n".join([f"<tr>{header}</tr>", *rows]) + "</table>"


def _text_cell(text: str, tag: str = "td") -> str:
    return f"<{tag} {_AS_TEXT}>{escape(legible(text)).replace(chr(10), _LINE_BREAK)}</{tag}>"


def summary_for_clipboard(outline: Outline, decimal: str) -> tuple[str, str]:
    """The text and the HTML."""
    texts, pieces = zip(*_parts(outline, decimal), strict=True)
    return "\n\n".join(texts) + "\n", html_page("\n".join(pieces))


def _parts(outline: Outline, decimal: str) -> Iterator[tuple[str, str]]:
    yield _paragraph(outline.title, "h2")
    yield _paragraph("\n".join([outline.provenance, *(text for _, text in outline.basis)]))
    yield from map(_paragraph, filter(None, [outline.note]))
    yield _paragraph(outline.headline, "h3")
    yield from map(_paragraph, filter(None, [outline.details]))
    columns = [each for each in table_columns(outline.listing) if each.key != "why_moved"]
    for table in outline.answers:
        yield _paragraph(table.heading, "h4")
        text = "".join(shown_text(columns, table.items, tab_separated(decimal))).rstrip("\n")
        yield text, html_table(columns, table.items, decimal)
        yield from map(_paragraph, filter(None, [table.note]))
    yield from map(_fact, outline.reasons)
    if outline.moves:
        yield _paragraph(outline.moves_heading, "h4")
        yield from map(_fact, outline.moves)


def _paragraph(text: str, tag: str = "p") -> tuple[str, str]:
    """A sentence that starts with a name must not run as a formula, if it is pasted in a sheet."""
    lines = [without_formula(line.replace("\t", " ")) for line in legible(text).splitlines()]
    return "\n".join(lines), f"<{tag}>{'<br>'.join(map(escape, lines))}</{tag}>"


def _fact(fact: Fact) -> tuple[str, str]:
    name, text = fact
    return _paragraph(f"{name} {text}" if name.endswith("?") else f"{name}: {text}")
