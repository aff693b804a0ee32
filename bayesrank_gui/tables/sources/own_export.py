"""Takes off the apostrophes with which BayesRank's exports keep names from turning into numbers."""

import re

from bayesrank_gui.core.arrays import Texts
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.sheet import Sheet, texts

_FIRST_HEADERS = ["rank", "item"]
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# An apostrophe before what `report.text_cells.as_typed` guards, and so not that of '71 or 'Tis.
_GUARDED = re.compile(
    r"'++(?:\s*+[=+\-@]|[\t\r]|(?![1-9]\d{0,10}$|0$)\s*+"
    r"(?:[$€£(]?[\d.,][\d.,:/% )-]*+(?:e[-+]?\d+|[ap]m)?"
    rf"|true|false|{_MONTH}[ -]?\d+|\d+[ -]?{_MONTH})\s*+$)",
    re.IGNORECASE,
)


def looks_guarded(text: str) -> bool:
    return bool(_GUARDED.match(text))


def without_guards(sheet: Sheet) -> Sheet:
    """Any table but an exported ranking stays as it is."""
    if not sheet.height or sheet.row(0)[:2] != _FIRST_HEADERS:
        return sheet
    return Sheet.from_columns(_unguarded(column.cells) for column in sheet.columns)


def _unguarded(cells: Texts) -> Texts:
    checkpoint()
    return texts(cell[1:] if cell[:1] == "'" and looks_guarded(cell) else cell for cell in cells)
