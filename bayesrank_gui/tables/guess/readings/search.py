"""The search over the ways to read a table. Scores become chances, and doubt a question."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import group_equal
from bayesrank_gui.tables.guess.columns.relations import is_constant_within
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import IMPOSSIBLE
from bayesrank_gui.tables.guess.details.filling import with_details
from bayesrank_gui.tables.guess.readings.amount_candidates import amount_candidates
from bayesrank_gui.tables.guess.readings.criteria import criteria_beside_average, naming_criteria
from bayesrank_gui.tables.guess.readings.level_candidates import level_candidates
from bayesrank_gui.tables.guess.readings.review_candidates import review_candidates
from bayesrank_gui.tables.guess.readings.row_candidates import row_candidates
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import MOST_CHOICES, Choice, Question, Topic
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import (
    MEASURES,
    SIDE,
    Role,
    Roles,
    Shape,
    repeats_a_role,
    shape_of,
    spread_over,
    what_is_missing,
)
from bayesrank_gui.tables.sheet import Sheet

SURE = 0.85  # On public tables, wrong rankings began to slip through at 0.8.
_WORTH_OFFERING = 7.0  # In log odds behind the best reading: about one chance in a thousand.
_ALIAS = 0.95  # A few titles may be shared by two ids.
_REPETITION = 1.0
REPEATS_TO_POOL = 0.4  # Two rows for each item, as for two months, repeat half the names.
_MOST_COMPARED = 10
_ROUNDING = 0.0126  # Of an average to one decimal, as a share of the scale from 1 to 5.
_SIDE_PARTS = {Role.RATER: "rater", Role.DATE: "date", Role.GROUP: "group", Role.SHOWN: "shown"}


@dataclass(frozen=True)
class Guess:
    roles: Roles
    """The reading, or as much of one as is clear."""
    question: Question | None = None
    score: float = IMPOSSIBLE
    """Of the best reading that can be ranked, in log odds against there being none."""


@dataclass
class _Way:
    """Candidates that give the same result, as "48 of 50" and "96% of 50" do."""

    roles: Roles
    odds: float
    score: float
    reading: Reading | None = None


def guess_columns(sheet: Sheet, layout: Layout, given: Mapping[int, Role] | None = None) -> Guess:
    """`layout` says where the header is, and `given` holds the roles that the user has named."""
    table = ProfiledTable(sheet, layout, given or {})
    if not what_is_missing(list(table.given.values())):
        return Guess(_spelled_out(table, table.given))
    found = sorted(candidates(table), key=lambda candidate: -candidate.score)
    whole = [each for each in found if not what_is_missing(list(each.roles.values()))]
    uncounted = next((each for each in found if each not in whole), None)
    ways = _ways(table, sheet, whole)
    # Once the user has named a column of ratings, it is a table of ratings.
    nothing = float(MEASURES.isdisjoint(table.given.values()))
    lacking = float(np.exp(uncounted.score)) if uncounted and nothing else 0.0
    total = nothing + lacking + sum(np.exp(candidate.score) for candidate in whole)
    best, score = (ways[0].odds, ways[0].score) if ways else (0.0, IMPOSSIBLE)
    floor = max(score, 0.0 if nothing else IMPOSSIBLE) - _WORTH_OFFERING
    choices = [c for way in ways if way.score > floor for c in _choices(table, way.roles)]
    if ways and best >= SURE * total:
        choices = _choices(table, ways[0].roles)
        if len(choices) == 1:
            return Guess(ways[0].roles, score=score)
    roles: Mapping[int, Role] = table.given
    if uncounted and (lacking > max(best, nothing) or not (ways or nothing)):
        roles = uncounted.roles
    topic = Topic.NOT_RATINGS if nothing > 3 * (total - nothing) else Topic.COLUMNS
    question = Question(topic=topic, choices=tuple(choices[:MOST_CHOICES])) if choices else None
    return Guess(_clear_part(table, roles, choices), question, score)


def candidates(table: ProfiledTable) -> Iterator[Candidate]:
    """Those that keep the roles that the user has given."""
    kinds = row_candidates, level_candidates, review_candidates, amount_candidates
    for each in (candidate for kind in kinds for candidate in kind(table)):
        beside = {Role.ITEM, Role.SD, Role.CRITERION, *SIDE}
        roles = {**each.roles, **table.given}
        keeps = all(
            each.roles.get(index, role if role in beside else None) is role
            for index, role in table.given.items()
        )
        if keeps and not repeats_a_role(roles.values()) and shape_of(list(roles.values())):
            yield Candidate(each.shape, roles, each.score, each.features)


def _ways(table: ProfiledTable, sheet: Sheet, found: Sequence[Candidate]) -> list[_Way]:
    """The likeliest first."""
    ways: list[_Way] = []
    layout = table.layout.changed(scale=None)
    sample = sheet.take(np.concatenate([np.arange(layout.body_start), table.sample.rows]))
    near = [each for each in found if each.score > found[0].score - _WORTH_OFFERING]
    for each in _varied(near)[:_MOST_COMPARED]:
        way = _Way(_spelled_out(table, each.roles), float(np.exp(each.score)), each.score)
        if len(near) > 1:
            way.reading = read(sample, with_details(sample, layout.changed(roles=way.roles)))
        if twin := next((other for other in ways if _same(table, way, other)), None):
            twin.odds += way.odds
        else:
            ways.append(way)
    best = max(ways, key=lambda way: way.odds, default=None)
    return sorted(ways, key=lambda way: way is not best)


def _varied(found: Sequence[Candidate]) -> list[Candidate]:
    """Likeliest first, but one that ranks the same things as a likelier one falls back a little."""
    met: Counter[tuple[str, int]] = Counter()
    merit = {}
    for each in found:
        subject = each.shape, next((i for i, role in each.roles.items() if role is Role.ITEM), -1)
        merit[each] = each.score - _REPETITION * met[subject]
        met[subject] += 1
    return sorted(found, key=lambda each: -merit[each])


def _same(table: ProfiledTable, one: _Way, other: _Way) -> bool:
    assert one.reading
    assert other.reading
    if one.roles == other.roles or _differ_only_in_alias(table, one.roles, other.roles):
        return True
    first, second = one.reading.ratings, other.reading.ratings
    rows, other_rows = one.reading.item_of_row, other.reading.item_of_row
    both = (rows >= 0) & (other_rows >= 0)
    if first is None or second is None or 2 * both.sum() <= (rows >= 0).sum():
        return False
    items, other_items = rows[both], other_rows[both]
    same_count = first.count[items] == second.count[other_items]
    slack = min(_ROUNDING, first.mean[items].std() / 4 + 1e-9)  # Low rates differ by little.
    same_mean = np.abs(first.mean[items] - second.mean[other_items]) < slack
    return bool((same_count & same_mean).mean() > 0.9)


def _differ_only_in_alias(table: ProfiledTable, one: Roles, other: Roles) -> bool:
    """As where one names the items by their titles, and the other by their ids."""
    differing = [i for i, pair in enumerate(zip(one, other, strict=True)) if not set(pair) <= SIDE]
    differing = [index for index in differing if one[index] is not other[index]]
    if len(differing) != 2 or not all(Role.ITEM in (one[i], other[i]) for i in differing):
        return False
    first, second = (table.columns[index] for index in differing)
    coarse, fine = sorted((first, second), key=lambda column: column.distinct)
    return coarse.distinct >= _ALIAS * fine.distinct and is_constant_within(coarse, fine)


def _choices(table: ProfiledTable, roles: Roles) -> list[Choice]:
    """Where most rows repeat a name, they may be meant to be added up."""
    apart, shape = Choice(roles=roles), shape_of(roles)
    if not shape or not shape.has_row_per_item or Role.ITEM not in roles:
        return [apart]
    if Role.CRITERION_NAME in roles:
        return [Choice(roles=roles, pooled=True)]
    names = table.columns[roles.index(Role.ITEM)]
    if names.repeats < REPEATS_TO_POOL or names.cells.filled.mean() <= 0.8:
        return [apart]
    pooled = Choice(roles=roles, pooled=True)
    if table.layout.pooled:
        return [pooled]
    if 2 * _share_of_copies(table) > names.repeats:  # Added up, they would pass for more evidence.
        return [Choice(roles=roles, drops_duplicates=True), apart, pooled]
    # Offers with prices of their own are more likely namesakes than parts of one item.
    return [apart, pooled] if Role.SHOWN in roles else [pooled, apart]


def _share_of_copies(table: ProfiledTable) -> float:
    kinds = group_equal(*(column.codes.astype(np.float64) for column in table.columns))[1]
    return float(1 - (kinds.max() + 1) / len(kinds))


def _spelled_out(table: ProfiledTable, measured: Mapping[int, Role]) -> Roles:
    """A role for every column: the names, and those that stand beside the ranking."""
    roles = dict(measured)
    shape = shape_of(list(roles.values()))
    needs_name = shape is not Shape.SURVEY and Role.ITEM not in roles.values()
    if needs_name and (name := table.names(roles)):
        roles[name.index] = Role.ITEM
    if shape is not Shape.SURVEY and {Role.CRITERION, Role.CRITERION_NAME}.isdisjoint(
        roles.values()
    ):
        naming = dict.fromkeys(naming_criteria(table, roles), Role.CRITERION_NAME)
        roles |= naming or dict.fromkeys(criteria_beside_average(table, roles), Role.CRITERION)
    has_raters = shape in (Shape.REVIEWS, Shape.SURVEY)
    for role, part in _SIDE_PARTS.items():
        if role not in roles.values() and (has_raters or role is not Role.RATER):
            likely = (column.index for column, score in table.shortlist(part, role) if score > 0)
            free = [index for index in likely if index not in roles]
            if free and (role is not Role.SHOWN or _describes_items(table, roles, free[0])):
                roles[free[0]] = role
    return spread_over(roles, len(table.columns))


def _describes_items(table: ProfiledTable, roles: Mapping[int, Role], column: int) -> bool:
    """A price that differs from review to review is that of a sale, not of what was rated."""
    shape = shape_of(list(roles.values()))
    names = [table.columns[index] for index, role in roles.items() if role is Role.ITEM]
    if shape is Shape.REVIEWS and names:
        return is_constant_within(table.columns[column], names[0])
    return shape is not Shape.SURVEY


def _clear_part(
    table: ProfiledTable, roles: Mapping[int, Role], choices: Sequence[Choice]
) -> Roles:
    """While there is no reading: the roles that are known, and the names if all choices agree."""
    name = table.names(roles)
    agreed = name and all(c.roles and c.roles[name.index] is Role.ITEM for c in choices)
    if name and Role.ITEM not in roles.values() and (agreed or roles is not table.given):
        roles = {**roles, name.index: Role.ITEM}
    return spread_over(roles, len(table.columns))
