"""What is ranked, where each row sums up ratings: the rows, or those that share a name."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.guess.columns.relations import is_constant_within, meet_once, pair_count
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import IMPOSSIBLE, Score, holding, weights
from bayesrank_gui.tables.guess.readings.criteria import naming_criteria
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import tokens, words

REPEATS_TO_POOL = 0.4  # Two rows for each item, as for two months, repeat half the names.
_LEAST_REPEATS, _MOSTLY_FILLED, _UNLIKELY = 0.1, 0.8, -6.0
_ROWS_TO_A_NAME = 20
_FOR_COUNTING_ONCE = 1.5
Rows = Literal["apart", "pooled", "once"]
"""What becomes of rows that share a name. With "once", exact copies are left out."""


@dataclass(frozen=True, eq=False)
class Naming:
    columns: tuple[int, ...]
    """None where the rows are numbered."""
    rows: Rows
    score: Score
    is_one_name: bool = False
    """Whether its columns are parts of a name, so that either alone would merge different items."""


def namings(table: ProfiledTable) -> list[Naming]:
    name = table.names(())
    if table.layout.pooled and name:  # The user has said so.
        return [Naming(table.wanted or (name.index,), "pooled", Score(0))]
    listed = [*table.shortlist("names", Role.ITEM), *table.shortlist("rated", Role.ITEM)]
    columns = list(dict(listed))
    found = [each for column in columns for each in _of_column(table, column, columns)]
    found += _of_pairs(table)
    if not name:
        found.append(Naming((), "apart", weights("choice", "nameless").score(frozenset())))
    return found


def _of_column(table: ProfiledTable, column: Profile, rivals: list[Profile]) -> Iterator[Naming]:
    others = [other for other in rivals if other is not column]
    can_pool = column.repeats >= REPEATS_TO_POOL and column.cells.filled.mean() > _MOSTLY_FILLED
    has_copies = can_pool and 2 * table.share_of_copies > column.repeats
    periods = [c for c in table.columns if table.has(c, "dates") or c.says("date")]
    features = table.features[column.index] | holding(
        mostly_repeats=can_pool,
        hardly_names=column.distinct * _ROWS_TO_A_NAME < len(table.sample.many_rows),
        mostly_copies=has_copies,
        has_a_price=any(table.score(each, "shown") > 0 for each in table.columns),
        has_dates=any(table.score(each, "date") > 0 for each in table.columns),
        once_a_period=can_pool and any(meet_once(column, each) for each in periods),
        rows_are_named=any(
            c.repeats < MANY_REPEATS and not c.is_numeric and table.score(c, "names") > 2
            for c in others
        ),
        groups_things=can_pool
        and any(
            c.distinct > 1.5 * column.distinct and is_constant_within(column, c) for c in others
        ),
    )
    as_name = max(table.score(column, "names"), Score(_UNLIKELY))
    apart = as_name + weights("choice", "apart").score(features)
    if not (can_pool and naming_criteria(table, {column.index: Role.ITEM})):  # Or they are one.
        yield Naming((column.index,), "apart", apart)
    if can_pool and (as_rated := table.score(column, "rated")) > IMPOSSIBLE:
        yield Naming(
            (column.index,), "pooled", as_rated + weights("choice", "pooled").score(features)
        )
    if has_copies:  # Added up, they would pass for more evidence.
        yield Naming((column.index,), "once", apart + _FOR_COUNTING_ONCE)


def _of_pairs(table: ProfiledTable) -> Iterator[Naming]:
    """Two neighbours that are each too coarse, as "From" and "To" are."""
    coarse = [c for c in table.having("could_name", "text", "repeats") if not c.says("aspect")]
    pairs = [pair for pair in pairwise(coarse) if pair[1].index == pair[0].index + 1]
    if len(table.wanted) == 2:
        pairs = [(table.columns[table.wanted[0]], table.columns[table.wanted[1]])]
    for one, other in pairs:
        rows, distinct = pair_count(one, other)
        shared = len(one.answer_uses.keys() & other.answer_uses.keys())
        is_route = 2 * shared > min(one.distinct, other.distinct) and not one.answer_scale
        is_unique = distinct > (1 - _LEAST_REPEATS) * rows
        said = {*tokens(one.title), *tokens(other.title)}
        are_parts = all(not words(part).isdisjoint(said) for part in ("given_name", "family_name"))
        is_finer = distinct > max(one.distinct, other.distinct)
        if are_parts or (is_finer and (is_route or is_unique or table.wanted)):
            features = holding(
                one_name=are_parts or (is_route and not words("route_ends").isdisjoint(said)),
                name_parts=are_parts,
                route=is_route,
                unique=is_unique,
                both_say_names=one.says("thing", "name") and other.says("thing", "name"),
                one_says_date=one.says("date") or other.says("date"),
            )
            score = weights("choice", "two_names").score(features)
            rows_are: Rows = "apart" if is_unique else "pooled"
            yield Naming((one.index, other.index), rows_are, score, "one_name" in features)
