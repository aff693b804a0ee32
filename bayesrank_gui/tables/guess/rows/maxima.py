"""Finds the row, under the header or at the foot, that gives each column's highest score."""

import numpy as np

from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.guess.details.tops import top_in_cell
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.vocabulary import tokens, words

_NEAR_HEAD, _NEAR_FOOT = 2, 4
_MOST_ABOVE = 0.1  # The share of a column that bonus points and slips may put past its top.


def maxima_rows(body: Body) -> tuple[list[int], list[int]]:
    """Those that surely are such a row, and those that may as well be somebody called Max."""
    if body.layout.shape not in (Shape.REVIEWS, Shape.PANEL, Shape.SURVEY) or len(body.rows) < 3:
        return [], []
    rows = np.unique([*body.rows[:_NEAR_HEAD], *body.rows[-_NEAR_FOOT:]]).tolist()
    said = {row: _gives_maxima(body, row) for row in rows}
    return [row for row in rows if said[row]], [row for row in rows if said[row] is None]


def _gives_maxima(body: Body, row: int) -> bool | None:
    """None where that is in doubt."""
    scored = sorted({*body.layout.rated_columns, *body.layout.columns(Role.CRITERION)})
    cells = body.sheet.row(row)
    tops = np.array([top_in_cell(cells[column]) for column in scored])
    beside = [cell for column, cell in enumerate(cells) if column not in scored]
    labels = [cell for cell in beside if cell.strip() and not top_in_cell(cell) > 0]
    if not (tops > 0).all() or not all(map(_names_maxima, labels)) or _is_a_name(body, row):
        return False
    others = np.array([body.numbers(column).ratings()[body.rows != row] for column in scored])
    if ((others > tops[:, None]).mean(axis=1) > _MOST_ABOVE).any():
        return False
    if all(body.numbers(column).are(State.TEXT)[body.rows == row].all() for column in scored):
        return True  # As in "/30", which nobody gives as a score.
    is_round, differ = not (tops % 5).any(), len(set(tops)) > 1
    if not labels:
        return is_round and differ and _lacks_a_name(body, row)
    if _may_be_a_name(labels):
        return (is_round and (differ or _lacks_a_name(body, row))) or None
    # At the foot, a formula may give the highest score that anyone got, which is no scale.
    is_reached = (np.fmax.reduce(others, axis=1) == tops).all() and row > body.rows[1]
    return None if is_reached and not is_round else True


def _names_maxima(label: str) -> bool:
    said = set(tokens(label)) - words("points")
    return bool(said) and said <= words("maximum") | words("maybe_maximum")


def _may_be_a_name(labels: list[str]) -> bool:
    return " ".join(tokens(" ".join(labels))) in words("maybe_maximum")


def _naming_columns(body: Body) -> list[int]:
    return body.layout.columns(Role.ITEM) + body.layout.columns(Role.RATER)


def _lacks_a_name(body: Body, row: int) -> bool:
    """Whether it alone has no item or no rater."""
    gaps = (body.rows[~body.sheet.columns[c].filled[body.rows]] for c in _naming_columns(body))
    return any(rows.tolist() == [row] for rows in gaps)


def _is_a_name(body: Body, row: int) -> bool:
    """Whether its item or its rater has other rows too."""
    columns = (body.sheet.columns[index] for index in _naming_columns(body))
    codes = (column.distinct[0] for column in columns if column.filled[row])
    return any((each[body.rows] == each[row]).sum() > 1 for each in codes)
