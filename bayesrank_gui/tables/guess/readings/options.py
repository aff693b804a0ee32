"""Every way to read a table, with its chance: what is ranked, and what it is ranked by."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import Score, chances_of
from bayesrank_gui.tables.guess.contests.ballots import ballot_candidates
from bayesrank_gui.tables.guess.contests.crosstable import crosstable_candidates
from bayesrank_gui.tables.guess.contests.games import game_candidates
from bayesrank_gui.tables.guess.contests.places import place_candidates
from bayesrank_gui.tables.guess.details.filling import with_details
from bayesrank_gui.tables.guess.readings.amount_candidates import amount_candidates
from bayesrank_gui.tables.guess.readings.level_candidates import level_candidates
from bayesrank_gui.tables.guess.readings.namings import Naming, Rows, namings
from bayesrank_gui.tables.guess.readings.rate_candidates import rate_candidates
from bayesrank_gui.tables.guess.readings.review_candidates import review_candidates
from bayesrank_gui.tables.guess.readings.row_candidates import row_candidates
from bayesrank_gui.tables.guess.readings.side_roles import spelled_out
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import (
    BESIDE,
    MEASURES,
    NAMING,
    Role,
    Shape,
    rated_columns,
    repeats_a_role,
    shape_of,
    spread_over,
    what_is_missing,
)

_ROUNDING = 0.0126  # Of an average to one decimal, as a share of the scale from 1 to 5.
_MEANS_THE_WHOLE_NAME = 0.8
_RATINGS_NAMED = 3.0  # Against their having no count, where the user has named the averages.
_MOST_CANDIDATES = 150
_MOST_BAD_ROWS, _FEW_ROWS, _BOTH_WAYS = 0.6, 10, 0.25
_COUNTING = (Role.COUNT, Role.EXPOSURE, Role.EVENTS, Role.POSITIVE, Role.NEGATIVE, Role.LEVEL)


@dataclass(eq=False)
class Option:
    table: ProfiledTable = field(repr=False)
    candidate: Candidate
    names: tuple[int, ...]
    rows: Rows
    chance: float

    @cached_property
    def measured(self) -> frozenset[tuple[int, Role]]:
        """What it is ranked by."""
        roles = spread_over(self.candidate.roles, len(self.table.columns))
        used = {*rated_columns(roles), *(i for i, role in enumerate(roles) if role in _COUNTING)}
        return frozenset((index, roles[index]) for index in used)

    @cached_property
    def subject(self) -> tuple[int, ...]:
        """The columns that name the items, or that are the items."""
        roles = self.candidate.roles
        own = (*NAMING, Role.ANSWERS, Role.PLACE)
        return self.names or tuple(sorted(index for index in roles if roles[index] in own))

    @cached_property
    def shape(self) -> Shape | None:
        return shape_of(list(self.candidate.roles.values()))

    @cached_property
    def key(self) -> object:
        """Equal where only the items' labels differ, as with titles and ids."""
        if self.shape and self.shape.has_row_per_item and self.rows != "pooled":
            return self.measured, self.rows
        names = self.subject if self.shape is Shape.GAMES else self.names
        return self.measured, tuple(self.table.first_alias(index) for index in names)

    @cached_property
    def choice(self) -> Choice:
        roles = spelled_out(self.table, self.candidate.roles | dict.fromkeys(self.names, Role.ITEM))
        shape = shape_of(roles)
        adds_criteria = Role.CRITERION_NAME in roles and shape and shape.has_row_per_item
        pooled = True if self.rows == "pooled" or adds_criteria else None
        return Choice(roles=roles, pooled=pooled, drops_duplicates=self.rows == "once")

    @cached_property
    def reading(self) -> Reading:
        """Of the sample."""
        layout = self.table.layout.changed(roles=self.choice.roles, scale=None)
        layout = layout.changed(pooled=bool(self.choice.pooled))
        return read(self.table.sampled, with_details(self.table.sampled, layout))

    @property
    def makes_sense(self) -> bool:
        """Whether it gives a ranking, and not from just a few of many rows."""
        reading = self.reading
        if reading.ratings is None:
            return reading.needs_order
        bad = len(np.unique(reading.problems.rows))
        is_usable = (
            bad <= max(_MOST_BAD_ROWS * len(self.table.sample.rows), _FEW_ROWS)
            or Role.ANSWERS in self.candidate.roles.values()
        )
        return bool(reading.ratings.count.any()) and is_usable

    @property
    def may_count_twice(self) -> bool:
        """Whether rows to be added up may be running totals: their counts never go both ways."""
        has_criteria = Role.CRITERION_NAME in (self.choice.roles or ())
        if self.rows != "pooled" or self.table.layout.pooled or has_criteria:
            return False
        columns, item = self.table.columns, self.reading.item_of_row[self.table.layout.body_start :]
        order = np.argsort(item, kind="stable")
        is_same_item = (np.diff(item[order]) == 0) & (item[order][1:] >= 0)

        def steps(values: Floats) -> Floats:
            return np.asarray(np.diff(values[order])[is_same_item])

        counted = [columns[i].counts for i, role in self.measured if role in _COUNTING]
        total = steps(np.nansum([np.zeros(len(item)), *counted], axis=0))
        # A share that moves while its count stands still has counted other cases.
        shares = (columns[i].ratings for i, role in self.measured if role is Role.PERCENT)
        moves = [total, *map(steps, counted), *(steps(each) * (total == 0) for each in shares)]
        least = max(2, _BOTH_WAYS * len(total))
        return all(min((each > 0).sum(), (each < 0).sum()) < least for each in moves)

    def gives_same_as(self, other: "Option") -> bool:
        """As "48 of 50" and "96% of 50" do."""
        if self.key == other.key:
            return True
        if "once" in (self.rows, other.rows) and self.rows != other.rows:
            return False
        first, second = self.reading.ratings, other.reading.ratings
        if Shape.GAMES in (self.shape, other.shape):
            return self.shape is other.shape and _have_same_records(self.reading, other.reading)
        rows, other_rows = self.reading.item_of_row, other.reading.item_of_row
        both = (rows >= 0) & (other_rows >= 0)
        if first is None or second is None or 2 * both.sum() <= (rows >= 0).sum():
            return False
        if (self.rows == "pooled") != (
            other.rows == "pooled"
        ) and first.count.shape != second.count.shape:
            return False
        items, other_items = rows[both], other_rows[both]
        same_count = first.count[items] == second.count[other_items]
        slack = min(_ROUNDING, first.mean[items].std() / 4 + 1e-9)  # Low rates differ by little.
        same_mean = np.abs(first.mean[items] - second.mean[other_items]) < slack
        return bool((same_count & same_mean).mean() > 0.9)


def _have_same_records(*readings: Reading) -> bool:
    """A row of games is about two items, so they are compared by name."""
    first, second = (
        each.ratings
        and set(zip(each.names, each.ratings.count, each.ratings.mean.round(6), strict=True))
        for each in readings
    )
    return first is not None and first == second


@dataclass(frozen=True, eq=False)
class Options:
    """The chances add up to 1."""

    whole: list[Option]
    """The likeliest first."""
    nothing: float
    """That it is no table of ratings."""
    uncounted: tuple[Candidate, float] | None
    """Averages or shares with nothing to count them, and the chance of all such."""


def options_of(table: ProfiledTable) -> Options:
    found = sorted(candidates(table), key=lambda candidate: -candidate.score)[:_MOST_CANDIDATES]
    # Once the user has named a column of ratings, it is a table of ratings.
    may_be_nothing = (MEASURES | NAMING).isdisjoint(table.given.values()) or not found
    scores = [
        each.score - _RATINGS_NAMED * (each.shape == "uncounted" and not may_be_nothing)
        for each in found
    ]
    *chances, nothing = chances_of([*scores, 0 if may_be_nothing else -np.inf])
    ways = namings(table)
    named = list(zip(ways, chances_of([each.score.fitted for each in ways]), strict=True))
    whole, lacking = list[Option](), list[tuple[Candidate, float]]()
    for candidate, chance in zip(found, chances, strict=True):
        if what_is_missing(list(candidate.roles.values())):
            lacking.append((candidate, chance))
        else:
            whole += _with_names(table, candidate, chance, named)
    uncounted = (lacking[0][0], sum(chance for _, chance in lacking)) if lacking else None
    return Options(sorted(whole, key=lambda option: -option.chance), nothing, uncounted)


def candidates(table: ProfiledTable) -> Iterator[Candidate]:
    """Those that keep the roles that the user has given."""
    kinds = row_candidates, level_candidates, review_candidates, amount_candidates, rate_candidates
    contests = game_candidates, crosstable_candidates, place_candidates, ballot_candidates
    beside = {Role.ITEM, Role.SD, Role.CRITERION, *BESIDE}
    for each in (candidate for kind in (*kinds, *contests) for candidate in kind(table)):
        roles = {**each.roles, **table.given}
        keeps = all(
            each.roles.get(index, role if role in beside else None) is role
            for index, role in table.given.items()
        )
        if keeps and not repeats_a_role(roles.values()) and shape_of(list(roles.values())):
            yield replace(each, roles=roles)


def _with_names(
    table: ProfiledTable, candidate: Candidate, chance: float, named: Sequence[tuple[Naming, float]]
) -> Iterator[Option]:
    roles = candidate.roles
    if shape_of(list(roles.values())) in (Shape.GAMES, Shape.PLACES, Shape.BALLOTS) and (
        Role.PLACE not in roles.values() or Role.ITEM not in roles.values()
    ):
        names = tuple(index for index, role in roles.items() if role is Role.ITEM)
        yield Option(table, candidate, names, "apart", chance)
        return
    if not {Role.ITEM, Role.ANSWERS}.isdisjoint(roles.values()):
        names = tuple(index for index, role in roles.items() if role is Role.ITEM)
        is_half = names and names == table.wanted[:1] and roles.keys().isdisjoint(table.wanted[1:])
        pairs = (n.columns for n, _ in named if n.is_one_name and set(names) & set(n.columns))
        pair = table.wanted if is_half and len(table.wanted) > 1 else next(pairs, None)
        if pair and roles.keys().isdisjoint(set(pair) - set(names)):
            yield Option(table, candidate, pair, "apart", chance * _MEANS_THE_WHOLE_NAME)
            chance *= 1 - _MEANS_THE_WHOLE_NAME
        yield Option(table, candidate, names, "apart", chance)
        return
    free = [pair for pair in named if roles.keys().isdisjoint(pair[0].columns)]
    free = free or [(Naming((), "apart", Score(0)), 1.0)]
    total = sum(share for _, share in free)
    for naming, share in free:
        yield Option(table, candidate, naming.columns, naming.rows, chance * share / total)


def merged(options: Sequence[Option]) -> list[Option]:
    """Of those that differ only in the items' labels, the likeliest gets the chance of all."""
    alike: dict[object, list[Option]] = defaultdict(list)
    for each in options:
        alike[each.key].append(each)
    sums = (replace(some[0], chance=sum(each.chance for each in some)) for some in alike.values())
    return sorted(sums, key=lambda each: -each.chance)
