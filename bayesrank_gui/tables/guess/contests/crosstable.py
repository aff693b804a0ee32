"""The way to read a square table: how often each row's side beat each column's."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.tables.cells.results import read_score
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.relations import agrees
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.contests.sides import holds_scores
from bayesrank_gui.tables.guess.contests.wording import is_of, words_of
from bayesrank_gui.tables.names import name_key
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import words

_FEWEST, _MOSTLY, _NAMES_TRIED = 3, 0.8, 3


def crosstable_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    for name in table.columns[:_NAMES_TRIED]:
        if name.repeats or name.is_numeric or name.size < _FEWEST:
            continue
        if rivals := _by_name(table, name) or _by_diagonal(table, name):
            yield _of_square(table, name, rivals)
            return


def _by_name(table: ProfiledTable, name: Profile) -> dict[Profile, int]:
    """Each rival's column, and its row in the sample."""
    row_of = {name_key(text): row for row, text in enumerate(name.cells.cells.tolist())}
    others = (c for c in table.columns if c is not name and c.title and not c.says("total"))
    found = {c: row_of[key] for c in others if (key := name_key(c.title)) in row_of}
    return found if len(found) >= max(_FEWEST, _MOSTLY * (name.size - 1)) else {}


def _by_diagonal(table: ProfiledTable, name: Profile) -> dict[Profile, int]:
    """Under numbers or abbreviations, the cells where a side would meet itself give it away."""
    size = len(table.sample.rows)
    for start in range(
        name.index + 1, min(name.index + _NAMES_TRIED, len(table.columns) - size) + 1
    ):
        columns = table.columns[start : start + size]
        has_result = np.array([[_is_result(cell) for cell in c.cells.cells] for c in columns])
        if size > _FEWEST and not has_result.diagonal().any() and has_result.mean() > 0.7:
            return {column: row for row, column in enumerate(columns)}
    return {}


def _is_result(cell: str) -> bool:
    return any(map(str.isnumeric, cell))


def _are_records(rivals: dict[Profile, int]) -> bool:
    scores = [read_score(text) for column in list(rivals)[:_NAMES_TRIED] for text in column.texts]
    on_diagonal = any(read_score(column.cells.cell(row)) for column, row in rivals.items())
    return on_diagonal or 3 * scores.count((0, 0)) > len(scores)


def _of_square(table: ProfiledTable, name: Profile, rivals: dict[Profile, int]) -> Candidate:
    rows = list(rivals.values())
    cells = np.transpose([np.where(c.cells.cells == "½", 0.5, c.ratings) for c in rivals])
    square = np.nan_to_num(cells[rows])
    is_scored = all(map(holds_scores, list(rivals)[:_NAMES_TRIED]))
    games = (square + square.T)[np.triu_indices(len(rows), 1)]
    others = (c for c in table.having("numbers") if c not in rivals)
    said = (w for w in words_of(name) if is_of(w, "won") or is_of(w, "lost"))
    corner = next(said, "")
    features = holding(
        holds_scores=is_scored,
        # With "0-0" against itself, or against most rivals, a side's cells count wins and losses.
        holds_records=is_scored and _are_records(rivals),
        named_rivals=all(name_key(c.title) in name.name_set for c in rivals),
        no_wins=not is_scored
        and (not square.any() or (square < 0).any() or (square * 2 % 1).any()),
        empty_diagonal=not square.diagonal().any(),
        symmetric=square.any() and np.array_equal(square, square.T),
        equal_meetings=square.any() and np.ptp(games) == 0,
        rows_add_up=any(agrees(c.ratings, np.nansum(cells, axis=1), 0.01) for c in others),
        rows_won=is_of(corner, "won"),
        rows_lost=is_of(corner, "lost"),
        route=not words("route_ends").isdisjoint(words_of(name)),
    )
    roles = {name.index: Role.ITEM} | {column.index: Role.BEAT for column in rivals}
    return table.candidate("crosstable", roles, 0, features)
