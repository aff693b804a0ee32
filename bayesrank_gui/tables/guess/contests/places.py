"""Ways to read finishing places: a row for each runner and race, or a column for each race."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from bayesrank_gui.core.arrays import Ints, pairs, renumbered
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.places import says_unplaced
from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.guess.columns.relations import is_constant_within
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.contests.wording import says, says_only, turn_of, words_of
from bayesrank_gui.tables.guess.details.placings import are_placings
from bayesrank_gui.tables.roles import Role

_MOSTLY_READ, _NEARLY_ALL, _MOST_TRIED, _MOST_RACES = 0.6, 0.95, 30, 50
_LONGEST_GRID, _MOST_BALLOTS, _MOST_PAIRED, _ENOUGH_PLACES = 5000, 500, 5, 100


def place_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    given = [table.columns[i] for i, role in sorted(table.given.items()) if role is Role.PLACE]
    free = [column for column in table.columns if column.index not in table.given]
    if len(given) < 2:
        named = [column for column in free if _holds_places(column)]
        for column in given or named[:4]:
            yield from _down_the_rows(table, column)
    if len(given) != 1 and len(table.sample.many_rows) <= _LONGEST_GRID:
        yield from _in_a_grid(table, given or _grid_columns(table, free))


def placings_in(columns: Sequence[Profile]) -> frozenset[str]:
    """Whether a grid that might hold ratings has a ranking in each row, or in each column."""
    if 2 * sum(np.isnan(column.places).all() for column in columns) > len(columns):
        return frozenset()
    places = np.array([column.places for column in columns])
    is_across = are_placings(places.T[:_MOST_BALLOTS])
    is_down = are_placings(places)
    return holding(
        placings=is_across or is_down,
        placings_across=is_across,
        say_places=is_across and all(says(c, "place") or not c.is_numeric for c in columns),
    )


def _holds_places(column: Profile) -> bool:
    """By its header, or by those who did not finish."""
    if not says(column, "place") and not (column.is_numeric and _has_dropouts(column)):
        return False
    places = column.places[~np.isnan(column.places)]
    is_read = len(places) > _MOSTLY_READ * len(column.names[column.names != ""])
    return bool(is_read and places.min() < 2 < 2 * places.max() and not (places * 2 % 1).any())


def _has_dropouts(column: Profile) -> bool:
    worded = column.cells.at(column.numbers.are(State.TEXT))
    return any(len(text) > 2 and says_unplaced(text) for text in set(worded.tolist()))


def is_placed_in_races(table: ProfiledTable, column: Profile) -> bool:
    return _holds_places(column) and bool(_races(table, column))


def _labels(table: ProfiledTable, place: Profile) -> list[Profile]:
    repeated = (c for c in table.columns if c is not place and c.repeats >= MANY_REPEATS)
    return [c for c in repeated if table.has(c, "could_name") or table.has(c, "dates")][
        :_MOST_TRIED
    ]


def _races(table: ProfiledTable, place: Profile) -> dict[tuple[Profile, ...], Ints]:
    """Ways to part the rows so that each part runs from 1: by one column, by two, or in runs."""
    labels, placed = _labels(table, place), ~np.isnan(place.places)
    runs = np.full(len(placed), -1)
    runs[placed] = np.cumsum(np.diff(place.places[placed], prepend=0) < 0)
    ways: dict[tuple[Profile, ...], Ints] = {(column,): column.codes for column in labels}
    found = {by: race for by, race in (ways | {(): runs}).items() if _runs_from_1(place, race)}
    for one, other in combinations([] if found else labels[:_MOST_PAIRED], 2):
        if _runs_from_1(place, race := pairs(one.codes + 1, other.codes + 1)[2]):
            found[one, other] = race
    return found


def _runs_from_1(place: Profile, race: Ints) -> bool:
    codes = np.unique(race[race >= 0])[:_MOST_RACES]
    return are_placings(place.places[race == code] for code in codes)


def _down_the_rows(table: ProfiledTable, place: Profile) -> Iterator[Candidate]:
    labels, races = _labels(table, place), _races(table, place)
    naming = {column for by in races for column in by}
    features = holding(
        plain_place=says_only(place, "place", "final", "race"),
        says_start=says(place, "start"),
        only_a_rank=place.says("rank") and not says(place, "finish"),
        has_dropouts=_has_dropouts(place),
        in_races=races,
        named_races=any(says(race, "race") or race.says("rater") for race in naming),
    )
    items = dict(table.shortlist("rated", Role.ITEM))
    items |= {
        c: table.score(c, "rated")
        for c in labels
        if c not in items and says(c, "contestant") and table.has(c, "could_name")
    }
    for item, score in items.items():
        is_other = item in naming or (item.is_numeric and says(item, "start", "place", "points"))
        is_free = item is not place and (not is_other or item.index in table.wanted)
        if is_free and item.repeats and score > -np.inf:
            found = features | holding(
                once_a_race=any(_meets_once(item, race) for race in races.values()),
                names_contestants=says(item, "contestant"),
                names_races=says(item, "race"),
                groups_things=any(
                    other.distinct > 1.5 * item.distinct and is_constant_within(item, other)
                    for other in items
                    if not other.is_numeric
                ),
                nobody_ahead=_is_balanced(place, item),
                keeps_its_place=is_constant_within(place, item),
            )
            roles = {item.index: Role.ITEM, place.index: Role.PLACE}
            yield table.candidate("places", roles, score, found)


def _is_balanced(place: Profile, item: Profile) -> bool:
    """Whether the mean places differ less than by chance, as with the order of a tasting."""
    both = ~np.isnan(place.places) & (item.codes >= 0)
    if both.sum() < _ENOUGH_PLACES:
        return False
    own, gaps = renumbered(item.codes[both])[1], place.places[both] - place.places[both].mean()
    between = (np.bincount(own, gaps) ** 2 / np.bincount(own)).sum()
    return bool(between < own.max() * gaps.var())


def _meets_once(item: Profile, race: Ints) -> bool:
    both = (item.codes >= 0) & (race >= 0)
    return bool(len(pairs(item.codes[both], race[both])[0]) >= _NEARLY_ALL * both.sum())


def _grid_columns(table: ProfiledTable, free: Sequence[Profile]) -> list[Profile]:
    """Without the overall place, or the numbers of the rows, that stand beside the races."""
    numbers = (c for c in free if c.is_numeric or c.repeats < MANY_REPEATS)
    found = [
        column
        for column in numbers
        if not column.says("id", "index", "total", "average") and not says(column, "start")
        if not table.has(column, "says_overall") and not table.has(column, "serial", "first_column")
        if are_placings([column.places], fewest_lists=1)
    ]
    races = [c for c in found if turn_of(c) or not says_only(c, "place", "final", "tally")]
    # A race in which many retired is still one of its series.
    series = {_series(column) for column in races if turn_of(column)}
    kin = [c for c in free if c not in races and turn_of(c) and _series(c) in series and c.size]
    return sorted(races + kin * (len(races) > 2 * len(kin)), key=lambda column: column.index)


def _series(column: Profile) -> tuple[str, ...]:
    return tuple(word for word in words_of(column) if not word.isdecimal())


def _in_a_grid(table: ProfiledTable, columns: Sequence[Profile]) -> Iterator[Candidate]:
    roles = {column.index: Role.PLACE for column in columns}
    name = table.columns[table.wanted[0]] if table.wanted else table.names(roles)
    if len(columns) < 2 or not name or name.index in roles:
        return
    others = [c for c in table.having("numbers") if c not in columns and c is not name]
    features = holding(
        two_columns=len(columns) == 2,
        three_rows=len(table.sample.rows) <= 3,
        say_places=all(says(column, "place") for column in columns),
        say_races=all(says(column, "race") for column in columns),
        say_judges=all(column.says("rater") for column in columns),
        say_points=any(column.says("rating", "score") for column in columns),
        ordinals=not any(column.is_numeric for column in columns),
        among_other_numbers=len(others) > max(len(columns), 3),
        leaves_like_columns=any(
            min(roles) < c.index < max(roles) or _series(c) == _series(columns[0]) for c in others
        ),
    )
    yield table.candidate("place_grid", {name.index: Role.ITEM, **roles}, 0, features)
