"""A square table, in which a cell has the row's wins over the column, or their game's score."""

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, pairs, sum_by
from bayesrank_gui.core.measures.wins import WINS
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.results import is_turned_into_date, read_score, says_unplayed
from bayesrank_gui.tables.game_rules import Code
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.limits import MOST_RATINGS
from bayesrank_gui.tables.names import whole_names
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.results import AS_A_DATE, verdict_share
from bayesrank_gui.tables.shapes.roster import Roster, roster_of
from bayesrank_gui.tables.sheet import Column, texts
from bayesrank_gui.tables.vocabulary import words

_LETTERS = Code(left=("w", "+"), right=("l",), draw=("d", "t"))


def square_games(body: Body) -> tuple[Roster, Observations]:
    """Each game once."""
    columns = body.layout.columns(Role.BEAT)
    headers = Column(texts(short_names([body.titles[column] for column in columns])))
    names = whole_names(body.sheet, body.layout)
    roster, (own, rival) = roster_of([(names, body.rows), (headers, np.arange(len(columns)))])
    is_total = np.append(roster.among(words("total") | words("maybe_total")), False)
    body.reject(body.column(Role.ITEM), own < 0, "should name a side")
    is_side = (own >= 0) & ~is_total[own]
    columns, rival = np.array(columns)[~is_total[rival]].tolist(), rival[~is_total[rival]]
    rival = _in_order_of_rows(body, columns, own, rival, is_side)
    cells = [_cells(body, c, is_side & (own != r)) for c, r in zip(columns, rival, strict=True)]
    wins, told = np.array(cells).reshape(len(columns), 2, len(own)).transpose(1, 0, 2)
    parts = []
    for worth, count in ((1.0, np.floor(wins)), (0.5, 2 * (wins % 1))):
        column, place = np.nonzero(count > 0)
        parts.append((place, column, np.full(len(place), worth), count[column, place]))
    column, place = np.nonzero(~np.isnan(told))
    parts.append((place, column, told[column, place], np.ones(len(place))))
    place, column, share, count = (np.concatenate(each) for each in zip(*parts, strict=True))
    is_told = np.arange(len(place)) >= len(place) - len(parts[-1][0])
    item, other = own[place], rival[column]
    is_again, is_twice = _mirrors(item, other, share, is_told)
    # Scores that do not mirror each other are those of a home game and of an away game.
    ground = np.where(is_told & (not is_twice), 1.0, 0.0)
    seen = Observations(WINS, 0, body.rows[place], item, count, share, rival=other, ground=ground)
    return roster, seen[~(is_again & (~is_told | is_twice))]


def _in_order_of_rows(body: Body, columns: list[int], own: Ints, rival: Ints, rows: Bools) -> Ints:
    """Headers may number the rows, or shorten their names. An empty diagonal shows the order."""
    places = np.flatnonzero(rows)
    if np.isin(rival, own).all() or len(places) != len(columns):
        return rival
    is_elsewhere = np.isin(rival, own) & (rival != own[places])
    diagonal = (body.sheet.cell(body.rows[p], c) for p, c in zip(places, columns, strict=True))
    if is_elsewhere.any() or any(set(cell) & set("123456789½") for cell in diagonal):
        return rival
    body.notes.append(Note(NoteKind.RIVALS_IN_ORDER))
    return own[places]


def _cells(body: Body, column: int, needed: Bools) -> tuple[Floats, Floats]:
    """The wins in each, and the row's share of a single game whose result it tells."""
    numbers = body.numbers(column)
    wins = np.where(numbers.field("out_of") > 0, np.nan, numbers.counts(body.layout.decimal))
    told = np.full(len(wins), np.nan)
    if (is_text := needed & np.isnan(wins) & ~numbers.are(State.BLANK)).any():
        wins[body.each_cell(column, _is_half) > 0] = 0.5
        told = np.where(is_text & np.isnan(wins), body.each_cell(column, _share), np.nan)
        is_wrong = is_text & np.isnan(wins) & np.isnan(told)
        is_wrong &= body.each_cell(column, says_unplayed) == 0
        body.reject(column, is_wrong & (body.each_cell(column, is_turned_into_date) > 0), AS_A_DATE)
        body.reject(column, is_wrong, "is neither a number of wins nor a score")
    is_odd = (wins < 0) | (wins > MOST_RATINGS) | (2 * wins % 1 > 0)
    body.reject(column, needed & is_odd, "is not a number of wins")
    return np.where(needed & ~is_odd, np.nan_to_num(wins), 0.0), told


def _is_half(text: str) -> bool:
    return text.strip() in ("½", "1/2", "=")


def _share(text: str) -> float:
    is_word = not read_score(text) and not any(map(str.isalpha, text))
    return np.nan if is_word else verdict_share(text, _LETTERS)


def _mirrors(item: Ints, rival: Ints, share: Floats, is_told: Bools) -> tuple[Bools, bool]:
    """The entries that the cell across the diagonal repeats, and whether all told ones are so."""
    is_turned = item > rival
    pair = pairs(np.minimum(item, rival), np.maximum(item, rival))[2]
    result = (2 * np.where(is_turned, 1 - share, share)).astype(np.intp)
    kind = pairs(pair, result + 3 * is_told)[2]
    plain, turned = (
        sum_by(kind, way.astype(np.float64))[kind] > 0 for way in (~is_turned, is_turned)
    )
    is_mirrored = plain & turned
    is_again = is_mirrored & is_turned & (is_told | (share == 0.5))
    return is_again, bool(is_mirrored[is_told].all())
