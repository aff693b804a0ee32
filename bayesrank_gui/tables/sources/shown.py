"""A cell as it is shown, and the number that is stored behind it."""

import re

_NUMBER = re.compile(r"[-−+(]?(?:0|[1-9][\d\s.,'’]*|0?[.,]\d+)(?:[Ee][-+]?\d+)?\s?%?\)?|#{2,}")
_SOURCE_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+[\r\n]\s*+")
_DATE = re.compile(r"\d{1,2}\.\d{1,2}\.(?:\d{2}|\d{4})?")
_SHEETS_NUMBER = re.compile(r'"3":\s*([-+\d.eE]+)')
_STORED_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")
BREAK = "\0"  # Stands for <br>, since a line break in the source is only layout.


def shows_number(text: str) -> bool:
    """The #### of a column that is too narrow counts as one, and a code such as 042 does not."""
    return bool(_NUMBER.fullmatch(text))


def under_merged(text: str) -> str:
    """A merged name applies to each of its rows; a merged number must count only once."""
    return "" if shows_number(text) else text


def shown_text(source: str) -> str:
    """Spaces that were typed are kept. Those around a line break in the source are layout."""
    lines = (" ".join(filter(None, _SOURCE_LINE_BREAK.split(line))) for line in source.split(BREAK))
    text = "\n".join(lines).strip("\n")
    return text if text.strip() else ""


def stored_or_shown(shown: str, attributes: dict[str, str]) -> str:
    """Dates, errors and padded codes such as 042 have stored numbers too, which are no use."""
    stored = attributes.get("sdval") or attributes.get("x:num")
    if sheets := _SHEETS_NUMBER.search(attributes.get("data-sheets-value") or ""):
        stored = sheets[1]
    if (
        not stored
        or (stored == shown and "," not in shown)
        or not shows_number(shown)
        or _DATE.fullmatch(shown)
    ):
        return shown
    stored = stored.replace(",", ".")  # Calc writes its locale's decimal mark, and no thousands.
    if not _STORED_NUMBER.fullmatch(stored):
        return shown
    is_percent = "%" in shown or (shown[0] == "#" and "%" in (attributes.get("sdnum") or ""))
    return f"{float(stored) * 100:.13g}%" if is_percent else f"{float(stored):.15g}"
