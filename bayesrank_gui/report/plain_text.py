"""The report's first page as text, for an email."""

from collections.abc import Iterator
from html import escape

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.report.as_shown import shown_text, table_columns
from bayesrank_gui.report.clipboard import html_page, html_table
from bayesrank_gui.report.delimited import tab_separated
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.tables.display import legible
from bayesrank_gui.tables.guards import without_formula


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
