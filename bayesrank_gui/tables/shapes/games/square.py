"""A square table, in which a cell has the row's wins over the column, or their game's score."""

from collections.abc import Iterator
from dataclasses import replace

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
from bayesrank_gui.tables.shapes.body import Body, Unmeasurable
from bayesrank_gui.tables.shapes.games.results import AS_A_DATE, verdict_share
from bayesrank_gui.tables.shapes.roster import Roster, roster_of
from bayesrank_gui.tables.sheet import Column, texts
from bayesrank_gui.tables.vocabulary import words

_SAMPLE, _FEW_TOTALS, _MANY_CELLS = 40, 3, 20
_MOSTLY_MET = 2 / 3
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
    are_records = holds_records(body)
    entries = [
        (place, np.full(len(place), other), share, count, np.full(len(place), is_told))
        for column, other in zip(columns, rival, strict=True)
        for place, share, count, is_told in _cells(
            body, column, is_side & (own != other), are_records
        )
    ]
    if not entries:
        raise Unmeasurable("These columns hold only totals.", "Choose those of the rivals.")
    place, other, share, count, is_told = map(np.concatenate, zip(*entries, strict=True))
    is_again, is_twice = _mirrors(own[place], other, share, count, is_told)
    # Scores that do not mirror each other are those of a home game and of an away game.
    ground = np.where(is_told & (not is_twice), 1.0, 0.0)
    seen = Observations(WINS, 0, body.rows[place], own[place], count, share)
    return roster, replace(seen, rival=other, ground=ground)[~(is_again & (~is_told | is_twice))]


def holds_records(body: Body) -> bool | None:
    """None where no cell has two numbers. Pairs meet about equally often, but goals vary."""
    if (told := body.layout.games.holds_records) is not None:
        return told
    columns, rows = body.layout.columns(Role.BEAT)[:_SAMPLE], body.rows[:_SAMPLE]
    cells = (cell for column in columns for cell in body.sheet.columns[column].at(rows))
    written = list(filter(None, map(read_score, cells)))
    if not (scores := list(filter(any, written))):
        return None
    if len(written) >= _MANY_CELLS and len(scores) <= _MOSTLY_MET * len(written):
        return True  # So many "0-0" are pairs that never met.
    is_race = len(set(map(max, scores))) == 1  # As to three sets.
    totals, is_whole = set(map(sum, scores)), not any(first % 1 for first, _ in scores)
    return is_whole and not is_race and len(totals) <= _FEW_TOTALS and len(scores) >= _MANY_CELLS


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


def _cells(
    body: Body, column: int, needed: Bools, are_records: bool | None
) -> Iterator[tuple[Ints, Floats, Floats, bool]]:
    """Rows, their shares and their counts of games, and whether the cells tell of losses too."""
    numbers = body.numbers(column)
    wins = np.where(numbers.field("out_of") > 0, np.nan, numbers.counts(body.layout.decimal))
    if (is_text := needed & np.isnan(wins) & ~numbers.are(State.BLANK)).any():
        wins[body.each_cell(column, _is_half) > 0] = 0.5
        told = np.where(is_text & np.isnan(wins), body.each_cell(column, _share), np.nan)
        is_wrong = is_text & np.isnan(wins) & np.isnan(told)
        is_wrong &= body.each_cell(column, _is_empty) == 0
        is_date = body.each_cell(column, is_turned_into_date) > 0
        body.reject(column, is_wrong & is_date, AS_A_DATE)
        body.reject(column, is_wrong, "is neither a number of wins nor a score")
        place = np.flatnonzero(~np.isnan(told))
        if are_records:
            cells = body.sheet.columns[column].at(body.rows[place])
            both = [
                read_score(cell) or (s, 1 - s) for cell, s in zip(cells, told[place], strict=True)
            ]
            for share, count in zip((1.0, 0.0), np.reshape(both, (-1, 2)).T, strict=True):
                yield place[count > 0], np.full((count > 0).sum(), share), count[count > 0], True
        else:
            yield place, told[place], np.ones(len(place)), True
    is_odd = (wins < 0) | (wins > MOST_RATINGS) | (2 * wins % 1 > 0)
    body.reject(column, needed & is_odd, "is not a number of wins")
    wins = np.where(needed & ~is_odd, np.nan_to_num(wins), 0.0)
    for share, count in ((1.0, np.floor(wins)), (0.5, 2 * (wins % 1))):
        place = np.flatnonzero(count)
        yield place, np.full(len(place), share), count[place], False


def _is_empty(text: str) -> bool:
    return says_unplayed(text) or text.strip() in ("x", "X")


def _is_half(text: str) -> bool:
    return text.strip() in ("½", "1/2", "=")


def _share(text: str) -> float:
    is_word = not read_score(text) and not any(map(str.isalpha, text))
    return np.nan if is_word else verdict_share(text, _LETTERS)


def _mirrors(
    item: Ints, rival: Ints, share: Floats, count: Floats, is_told: Bools
) -> tuple[Bools, bool]:
    """The entries that the cell across the diagonal repeats, and whether all told ones are so."""
    is_turned = item > rival
    pair = pairs(np.minimum(item, rival), np.maximum(item, rival))[2]
    result = (2 * np.where(is_turned, 1 - share, share)).astype(np.intp)
    kind = pairs(pair, result + 3 * is_told)[2]
    plain, turned = (sum_by(kind, count * way)[kind] for way in (~is_turned, is_turned))
    is_mirrored = plain == turned
    is_again = is_mirrored & is_turned & (is_told | (share == 0.5))
    return is_again, bool(is_mirrored[is_told].all())
