"""The reading narrowed to the rows that pass the filter, and cut into its groups."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.mirroring import read_for_analysis
from bayesrank_gui.analysis.plan import Plan, row_conditions
from bayesrank_gui.analysis.stages.carried import Carried, carried_in
from bayesrank_gui.analysis.stages.date_notes import (
    undated_rows,
    with_dates_marked,
    with_swaps_noted,
)
from bayesrank_gui.core.adjust.criteria import combine_criteria
from bayesrank_gui.core.arrays import NO_ITEMS, Bools, Floats, Ints, Texts, renumbered
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.project.narrowing.dating import row_days, uses_dates
from bayesrank_gui.project.narrowing.filtering import DayOrderUnknown, passing_rows, unjudged_rows
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.names import categories_of, name_key
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.sheet import texts

MOST_GROUPS = 5000  # Each takes a few milliseconds.


@dataclass(frozen=True, eq=False)
class Narrowed:
    whole: Reading
    reading: Reading
    """With an item for each group that a name has rows in, numbered group by group."""
    origin: Ints
    """What `whole` numbers each item."""
    passes: Bools | None = None
    """For each row of the sheet. None without a filter."""
    group_names: Texts = field(default_factory=lambda: texts([""]))
    group_starts: Ints = field(default_factory=lambda: np.zeros(1, np.intp))
    """Each group's first item."""
    carried: tuple[Carried, ...] = ()
    trouble: TableError | None = None
    """Why the filter, the groups or the dates cannot be used."""
    days: Floats | None = None
    """For each row of the sheet, where the table has dates to compare its ratings by."""
    combined: Observations | None = None
    """The rows in use with their criteria weighed equally, where that has been worked out."""
    unjudged: dict[int, Ints] = field(default_factory=dict)
    """By column, the rated rows that a range drops for having no number or date there."""
    is_part: bool = False
    """Whether a filter or the groups make the lists other than the whole table."""
    unhidden: "Narrowed | None" = None
    """Without the conditions on the names, if there are any. Those only hide items."""
    shown: Ints = field(default_factory=lambda: NO_ITEMS)
    """What `unhidden` numbers each item."""

    @cached_property
    def group_of(self) -> Ints:
        """Each item's group."""
        return np.searchsorted(self.group_starts, np.arange(len(self.origin)), "right") - 1


def narrow(project: Project, whole: Reading) -> Narrowed:
    narrowed, names = _narrowed(project, whole), project.layout.columns(Role.ITEM)
    others = tuple(each for each in project.scope.filters if each.column not in names)
    if others == project.scope.filters or narrowed.trouble:
        return narrowed
    unhidden = _narrowed(replace(project, scope=project.scope.changed(filters=others)), whole)
    if unhidden.trouble:
        return narrowed
    if (seen := unhidden.reading.observations) and seen.rival is not None:
        return _with_named_players(project, unhidden, seen)
    own, theirs = narrowed.reading.item_of_row, unhidden.reading.item_of_row
    shown = np.empty(len(narrowed.origin), np.intp)
    shown[own[own >= 0]] = theirs[own >= 0]
    return replace(narrowed, unhidden=unhidden, shown=shown)


def _with_named_players(project: Project, unhidden: Narrowed, seen: Observations) -> Narrowed:
    """By name and not by row, since a game may stand only in the rival's row."""
    assert seen.rival is not None
    column = project.layout.columns(Role.ITEM)[0]
    rows = np.flatnonzero(passing_rows(project, project.scope.filters_on(column)))
    wanted = set(map(name_key, categories_of(project.sheet.columns[column], rows).names))
    shown = np.flatnonzero([name_key(name) in wanted for name in unhidden.reading.names])
    number = np.full(seen.item_count, -1)
    number[shown] = np.arange(len(shown))
    seen = replace(seen, item=number[seen.item], rival=number[seen.rival], item_count=len(shown))
    seen, names = seen[seen.item >= 0], unhidden.reading.names[shown]
    groups, starts = np.unique(unhidden.group_of[shown], return_index=True)
    return replace(
        unhidden,
        reading=replace(unhidden.reading, observations=seen, ratings=ratings_of(seen), names=names),
        origin=unhidden.origin[shown],
        passes=np.bincount(seen.row, minlength=project.sheet.height) > 0,
        group_names=unhidden.group_names[groups],
        group_starts=starts,
        combined=None,
        unhidden=unhidden,
        shown=shown,
    )


def _narrowed(project: Project, whole: Reading) -> Narrowed:
    narrowed = Narrowed(whole, whole, np.arange(len(whole.names)))
    if whole.observations is None or project.questions:
        return narrowed
    conditions = row_conditions(project)
    try:
        days, passes = _days(project, whole), passing_rows(project, conditions)
        undated = NO_ITEMS if days is None else undated_rows(project, whole, days)
        is_dropping = bool(len(undated)) and uses_dates(project)
        if is_dropping:
            passes[undated] = False
        if conditions or project.group_column is not None or is_dropping:
            narrowed = _by_group(project, whole, passes)
    except TableError as error:
        return replace(narrowed, trouble=error)
    reading = narrowed.reading
    dated = [each.column for each in conditions if each.is_range]
    if days is not None:
        reading = with_dates_marked(project, reading, days, undated)
        dated += project.layout.columns(Role.DATE)
    reading = with_swaps_noted(project, reading, dated)
    is_filtered, carried = conditions or is_dropping, carried_in(project, reading)
    unjudged = _unjudged(project, whole)
    narrowed = replace(narrowed, reading=reading, carried=carried, days=days, unjudged=unjudged)
    drops_any = (
        bool(conditions)
        and reading.observations is not None
        and (len(reading.observations.row) < len(whole.observations.row))
    )
    narrowed = replace(narrowed, is_part=drops_any or len(narrowed.group_starts) > 1)
    return narrowed if is_filtered else replace(narrowed, passes=None)


def _unjudged(project: Project, whole: Reading) -> dict[int, Ints]:
    """Each row is put down to one column."""
    assert whole.observations
    if not (by_column := unjudged_rows(project, row_conditions(project))):
        return {}
    left, found = np.zeros(project.sheet.height, np.bool_), {}
    left[whole.observations.row[whole.observations.count > 0]] = True
    for column, lacks_value in by_column.items():
        found[column], left = np.flatnonzero(left & lacks_value), left & ~lacks_value
    return {column: rows for column, rows in found.items() if len(rows)}


def _days(project: Project, whole: Reading) -> Floats | None:
    """With one row for each item, a date says when the item came out, not when it was rated."""
    if uses_dates(project):
        return row_days(project)
    if not can_use_dates(project, whole):
        return None
    try:
        return row_days(project)
    except DayOrderUnknown:  # That is asked when they are first used.
        return None


def can_use_dates(project: Project, whole: Reading) -> bool:
    rows = np.count_nonzero(whole.item_of_row >= 0)
    is_dated = whole.observations is not None and Role.DATE in project.layout.roles
    has_many_in_a_row = project.layout.shape in (Shape.SURVEY, Shape.GAMES, Shape.BALLOTS)
    return is_dated and (has_many_in_a_row or bool(rows > len(whole.names)))


def _by_group(project: Project, whole: Reading, passes: Bools) -> Narrowed:
    assert whole.observations
    seen, size = whole.observations, max(len(whole.names), 1)
    seen = seen[passes[seen.row]]
    criteria, keeps_all = whole.criteria, seen is whole.observations
    named = np.flatnonzero(passes & (whole.item_of_row >= 0))
    is_used = np.zeros(len(passes), np.bool_)
    is_used[named] = is_used[seen.row] = True
    group_names, group = _groups(project, whole, np.flatnonzero(is_used))
    keys = group[seen.row] * size + seen.item, group[named] * size + whole.item_of_row[named]
    pairs, number = renumbered(keys[0] if np.array_equal(*keys) else np.concatenate(keys))
    item_of_row = np.full(len(passes), -1)
    item_of_row[named] = number[len(number) - len(named) :]
    seen, origin = replace(seen, item=number[: len(seen.item)], item_count=len(pairs)), pairs % size
    if seen.rival is not None:
        seen = replace(seen, rival=np.searchsorted(pairs, group[seen.row] * size + seen.rival))
    if criteria and (beside := criteria.beside):
        beside = beside[passes[beside.row]]
        beside = replace(beside, item=item_of_row[beside.row], item_count=len(pairs))
        criteria = replace(criteria, beside=beside)
    starts = np.searchsorted(pairs, np.arange(len(group_names)) * size)
    is_only_reordered = keeps_all and (np.bincount(origin, minlength=size) == 1).all()
    if whole.ratings and is_only_reordered and not (criteria or whole.ratings.games):
        combined, ratings = None, whole.ratings.reordered(origin)
    else:
        combined = combine_criteria(seen, None, whole.observations, pairs // size)
        ratings = ratings_of(combined)
    reading = replace(
        whole,
        item_of_row=item_of_row,
        observations=seen,
        ratings=ratings,
        names=whole.names[origin],
        criteria=criteria,
    )
    return Narrowed(whole, reading, origin, passes, group_names, starts, combined=combined)


def _groups(project: Project, whole: Reading, rows: Ints) -> tuple[Texts, Ints]:
    """Their names, and the group of each row of the sheet."""
    if (column := project.group_column) is None:
        return texts([""]), np.zeros(project.sheet.height, np.intp)
    groups = categories_of(project.sheet.columns[column], rows)
    if len(groups.names) > MOST_GROUPS:
        raise TableError(
            f"{quoted(whole.titles[column])} has {len(groups.names):,} different values, which is "
            f"past the limit of {MOST_GROUPS:,} groups."
        )
    return groups.names, groups.of_row


def narrowed_for(project: Project, plan: Plan, known: tuple[Plan, Narrowed] | None) -> Narrowed:
    """The sheet is read, and narrowed, only if what is known does not serve."""
    if not known or known[0].reading != plan.reading:
        return narrow(project, read_for_analysis(project))
    return known[1] if known[0].rows == plan.rows else narrow(project, known[1].whole)
