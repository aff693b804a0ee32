"""Finishing places, and ballots that put items in order. Each place is one rating."""

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints, Texts
from bayesrank_gui.core.measures.place import Place
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.places import read_place, says_unplaced
from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.headers import level_in_header, short_names
from bayesrank_gui.tables.notes import Note, NoteKind, counted_note
from bayesrank_gui.tables.problems import Fault
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body, Found, Unmeasurable
from bayesrank_gui.tables.shapes.items import items_by_name
from bayesrank_gui.tables.shapes.roster import roster_of
from bayesrank_gui.tables.sheet import texts
from bayesrank_gui.tables.vocabulary import tokens

_MOST_PLACES = 20_000_000  # Ballots times items, since each ballot places every item.


def read_places(body: Body) -> Found:
    """A row for each runner, or else a row for each voter and a column for each item."""
    columns = body.layout.columns(Role.PLACE)
    places = np.array([_places_in(body, column) for column in columns]).T
    is_unplaced = np.array([body.each_cell(column, says_unplaced) > 0 for column in columns]).T
    if Role.ITEM not in body.layout.roles:
        names = texts(short_names([body.titles[column] for column in columns]))
        return _of_ballots(body, names, places)
    rows = body.rows[np.nonzero(is_unplaced)[0]]
    body.notes += counted_note(rows, NoteKind.NO_PLACE, NoteKind.NO_PLACES)
    names, item = items_by_name(body, body.rows)
    is_placed = ~np.isnan(places)
    is_nameless = is_placed.any(axis=1) & (item < 0)
    body.reject(body.column(Role.ITEM), is_nameless, "should name who took the place")
    row, column = np.nonzero(is_placed & ~is_nameless[:, None])
    measure = Place.up_to(float(places[row, column].max(initial=1)), "result")
    seen = _observations(body, measure, len(names), row, item[row], places[row, column])
    return Found(seen, names, body.rows, item)


def _places_in(body: Body, column: int) -> Floats:
    places = body.each_cell(column, read_place)
    is_wrong = np.isnan(places) & ~body.numbers(column).are(State.BLANK)
    is_wrong &= body.each_cell(column, says_unplaced) == 0
    body.reject(column, is_wrong, "is not a place, such as 1 or 2nd")
    return places


def choice_columns(body: Body) -> list[int]:
    """From the first choice on: by the numbers in their headers, if each has its own."""
    columns = body.layout.columns(Role.CHOICE)
    numbers = {column: _number_in(body.titles[column]) for column in columns}
    is_numbered = len(set(numbers.values()) - {0.0}) == len(columns)
    return sorted(columns, key=numbers.__getitem__) if is_numbered else columns


def _number_in(title: str) -> float:
    if level := level_in_header(title):
        return level[0]
    spelled = (read_place(word) for word in tokens(title) if word.isalpha())
    return next((place for place in spelled if place > 0), 0.0)


def read_ballots(body: Body) -> Found:
    """A row for each voter, whose cells name items from the first choice on."""
    columns = choice_columns(body)
    roster, named = roster_of([(body.sheet.columns[column], body.rows) for column in columns])
    is_item = np.append(~roster.among(result_words("no_choice")), False)
    roster, number = roster.of_those_in(np.flatnonzero(is_item))
    if len(body.rows) * len(roster.names) > _MOST_PLACES:
        cause = f"{len(body.rows):,} ballots name {len(roster.names):,} items, which is too many."
        raise Unmeasurable(cause, "Check that these columns hold choices, or use fewer rows.")
    places = np.full((len(body.rows), len(roster.names)), np.nan)
    taken = np.zeros(len(body.rows))  # A choice that is skipped moves the later ones up.
    for column, cells in zip(columns, named, strict=True):
        row = np.flatnonzero(is_item[cells])
        item = number[cells[row]]
        if (is_again := ~np.isnan(places[row, item])).any():
            reason = "is already on this ballot, and keeps its earlier place"
            body.faults.append(Fault(column, body.rows[row[is_again]], reason, costs_row=False))
        row, item = row[~is_again], item[~is_again]
        taken[row] += 1
        places[row, item] = taken[row]
    row, item = np.nonzero(~np.isnan(places))
    body.notes += roster.spelling_notes(item, body.rows[row])
    return _of_ballots(body, roster.names, places)


def _of_ballots(body: Body, names: Texts, places: Floats) -> Found:
    """What a ballot leaves out shares the places left over, or one lone vote would win."""
    taken = (~np.isnan(places)).sum(axis=1)
    last = max(len(names), float(np.nan_to_num(places).max(initial=1)))
    is_cast = (taken > 0) & ~body.bad
    if (is_cast & (taken < len(names))).any():
        body.notes.append(Note(NoteKind.PLACES_LEFT_OVER))
    places = np.where(np.isnan(places), ((taken + 1 + last) / 2)[:, None], places)
    row = np.repeat(np.flatnonzero(is_cast), len(names))
    item = np.tile(np.arange(len(names)), int(is_cast.sum()))
    seen = _observations(
        body, Place.up_to(last, "placing"), len(names), row, item, places[row, item]
    )
    return Found(seen, names, NO_ITEMS, NO_ITEMS)


def _observations(
    body: Body, measure: Place, items: int, row: Ints, item: Ints, place: Floats
) -> Observations:
    """`row` is among the body's."""
    count = np.ones(len(body.rows))
    if (column := body.layout.column(Role.COUNT)) is not None:
        count = body.counts(column, np.bincount(row, minlength=len(count)) > 0)
    seen = Observations(measure, items, body.rows[row], item, count[row], measure.to_axis(place))
    return seen[seen.count > 0]
