"""How the sheets write text and headings."""

from typing import Any

HEADING = {"bold": True, "text_wrap": True, "bottom": 1, "bg_color": "#EEF1F5", "valign": "top"}
_LINE_POINTS = 15


def write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    # XlsxWriter takes text between <r> tags for its own markup, and does not escape it.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *filter(None, [style]))
    else:
        sheet.write_string(row, column, text, style)


def height_for(text: str, width: int) -> int:
    """In points, for text that wraps in so many letters."""
    return _LINE_POINTS * sum(len(line) // width + 1 for line in text.split("\n")) + 3


def fit_to_page(sheet: Any) -> None:
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
