"""Takes off the apostrophes with which BayesRank's exports keep names from turning into numbers."""

from bayesrank_gui.core.arrays import Texts
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.display import looks_guarded
from bayesrank_gui.tables.sheet import Sheet, texts

_FIRST_HEADERS = ["rank", "item"]


def without_guards(sheet: Sheet) -> Sheet:
    """Any table but an exported ranking stays as it is."""
    headers = sheet.row(0) if sheet.height else []
    is_for_people = "Rank" in headers[:2] and "Adjusted rating" in headers
    if headers[:2] != _FIRST_HEADERS and not is_for_people:
        return sheet
    return Sheet.from_columns(_unguarded(column.cells) for column in sheet.columns)


def _unguarded(cells: Texts) -> Texts:
    checkpoint()
    return texts(cell[1:] if looks_guarded(cell) else cell for cell in cells)
