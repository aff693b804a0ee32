"""How much room the ranking and the data ask for."""

from PySide6.QtWidgets import QTableView

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.answers import answers_to
from bayesrank_gui.views.data.table import DataTable
from bayesrank_gui.views.ranking.table import RankingTable

USUAL_ROWS = 12
_FEWEST_ROWS, _DATA_ROWS_BESIDE = 4, 8
_RANGE_LETTERS, _LONGEST_NAME = 28, 40  # A range is a readable bar and two numbers.


def ranking_width(table: RankingTable, listing: Listing) -> int:
    """With the leaders' names whole. The table stretches the names and the range to fit."""
    metrics, keys = table.fontMetrics(), [column.key for column in table.ranking.columns]
    fixed = sum(table.columnWidth(i) for i, key in enumerate(keys) if key not in ("item", "low"))
    names = [listing.first.noun, *listing.names[listing.order[:USUAL_ROWS]]]
    longest = max(metrics.horizontalAdvance(name[:_LONGEST_NAME]) for name in names)
    return fixed + longest + _RANGE_LETTERS * metrics.horizontalAdvance("0")


def is_short(data: DataTable) -> bool:
    """Such a table is checked at a glance, so it is never folded unasked."""
    return data.data.sheet.height - data.data.first_row <= USUAL_ROWS


def row_count(listing: Listing) -> int:
    """With the headings of groups, and the lines of a cut and a target."""
    lines = sum(bool(answer.line(listing.first)) for answer in answers_to(listing.first))
    return len(listing.order) + lines + (len(listing.groups) if listing.is_overview else 0)


def table_heights(ranking: RankingTable, data: DataTable, items: int) -> tuple[int, int]:
    """Of their cards, with the usual rows and with all. A search does not change them."""
    least = _card_height(ranking, _FEWEST_ROWS)
    if not data.is_folded:
        rows = data.data.rowCount()
        least = max(least, _card_height(data, rows if is_short(data) else _DATA_ROWS_BESIDE))
    # Beside the data, a table may need a bar to scroll sideways.
    has_bar = ranking.overflows or not data.is_folded
    bar = ranking.horizontalScrollBar().sizeHint().height() if has_bar else 0
    usual, whole = (
        max(_card_height(ranking, rows), least) for rows in (min(items, USUAL_ROWS), items)
    )
    return usual + bar, whole + bar


def _card_height(table: QTableView, rows: int) -> int:
    card = table.parentWidget()
    assert card
    around = card.minimumSizeHint().height() - table.minimumSizeHint().height()
    header = table.horizontalHeader().sizeHint().height()
    return around + header + rows * table.verticalHeader().defaultSectionSize()
