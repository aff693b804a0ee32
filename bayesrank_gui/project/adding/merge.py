"""Merges rows that name the same item into one row with all their ratings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, group_equal
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.project.adding.earlier import earlier_project, found_again, identities, rows_of
from bayesrank_gui.project.editing.edits import delete_rows, paste_block, with_names_written
from bayesrank_gui.project.narrowing.filtering import passing_or_all
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Scope
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.names import name_key, name_keys, row_keys, whole_names
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import BESIDE, NAMING, Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, Sheet


def namesakes(project: Project, reading: Reading) -> list[Ints]:
    """Sets of usable rows whose names differ at most in case or spacing, and that may be merged."""
    layout = project.layout
    if not (layout.shape and layout.shape.has_row_per_item) or layout.pools_rows:
        return []
    names = whole_names(project.sheet, layout)
    rows = np.flatnonzero((reading.item_of_row >= 0) & names.filled)
    if not len(rows):
        return []
    parting = (_keys(project, column, rows) for column in parting_columns(project))
    keys = group_equal(row_keys(names)[rows].astype(np.float64), *parting)[1]
    shared = np.bincount(keys)[keys] > 1
    rows, keys = rows[shared], keys[shared]
    order = np.argsort(keys, kind="stable")
    return np.split(rows[order], np.flatnonzero(np.diff(keys[order])) + 1) if len(rows) else []


def parting_columns(project: Project) -> list[int]:
    """A merged row has one group and one date, and passes the filter or does not."""
    own = (*project.layout.columns(Role.GROUP), *project.layout.columns(Role.DATE))
    return sorted({*own, *(condition.column for condition in project.scope.filters)})


def _keys(project: Project, column: int, rows: Ints) -> Floats:
    if project.layout.roles[column] in (Role.ITEM, Role.GROUP, Role.DATE):
        return row_keys(project.sheet.columns[column])[rows].astype(np.float64)
    return passing_or_all(project, project.scope.filters_on(column))[rows].astype(np.float64)


def merge_names(project: Project, names: Sequence[str]) -> Project:
    """In games and ballots, where a row names several items. All take the first of the names."""
    if not {Role.BEAT, Role.PLACE}.isdisjoint(project.layout.roles):
        raise TableError("These items have a column each, so they cannot be merged.")
    keys, start = list(map(name_key, names[1:])), project.layout.body_start
    columns, code = list(project.sheet.columns), project.layout.games.code
    for index, role in enumerate(project.layout.roles):
        if role in NAMING or (role is Role.OUTCOME and code and not code.left):
            key_of, known = columns[index].cached(name_keys)
            is_named = np.isin(known, keys)[key_of][columns[index].distinct[0]]
            cells = columns[index].cells.copy()
            cells[start:][is_named[start:]] = names[0]
            columns[index] = Column(cells)
    return replace(project, sheet=Sheet(tuple(columns), project.sheet.marks))


def merge_rows(project: Project, reading: Reading, groups: Sequence[Ints]) -> Project:
    """The first row of each set takes the ratings of the rest, which go.

    Where rows with one name are one item, nothing goes: they all take the first one's name.
    """
    merged, before = _merged(project, reading, groups), earlier_project(project)
    if not (before and project.earlier):
        return merged
    # Or the ratings of the rows that go would pass for new ones.
    then, now = identities(before, project)
    earlier, written = read(before.sheet, before.layout), with_names_written(project)
    names = {c: before.sheet.columns[c].cells.copy() for c in project.layout.columns(Role.ITEM)}
    was, sets = found_again(then, now), []
    for rows in groups:
        own = was[rows][was[rows] >= 0]
        if before.layout.pools_rows:
            own = np.flatnonzero(np.isin(then, then[own]))
        for column, text in _name_cells(written, reading, rows[0]):
            names[column][own] = text
        sets.append(own[earlier.item_of_row[own] >= 0])
    for column, cells in names.items():
        before = paste_block(replace(before, scope=Scope()), 0, column, Sheet.from_columns([cells]))
    if not merged.layout.pools_rows and (sets := [rows for rows in sets if len(rows) > 1]):
        before = _merged(before, earlier, sets)
    return replace(merged, earlier=replace(project.earlier, rows=rows_of(before)))


def _merged(project: Project, reading: Reading, groups: Sequence[Ints]) -> Project:
    assert reading.ratings is not None
    project, layout = with_names_written(project), project.layout
    cells = [column.cells.copy() for column in project.sheet.columns]
    if layout.pools_rows or layout.shape in (Shape.REVIEWS, Shape.PANEL, Shape.PLACES):
        if Role.ITEM not in layout.roles:
            raise TableError("Judges' scores are merged by name, and this table has no names.")
        for rows in groups:
            renamed = np.isin(reading.item_of_row, reading.item_of_row[rows])
            for column, text in _name_cells(project, reading, rows[0]):
                cells[column][renamed] = text
        sheet = Sheet(tuple(map(Column, cells)), project.sheet.marks)
        pooled = layout.shape not in (Shape.REVIEWS, Shape.PLACES)
        return replace(project, sheet=sheet, layout=layout.changed(pooled=pooled))
    body = Body(project.sheet, layout)
    numbers, expected = cache(partial(_numbers, body)), layout.column(Role.EXPECTED)
    plain = reading if expected is None else read(project.sheet, layout.without(Role.EXPECTED))
    for rows in groups:
        _check_one_group(project, rows)
        for column in (index for index, role in enumerate(layout.roles) if role in BESIDE):
            cells[column][rows[0]] = next(filter(str.strip, cells[column][rows]), "")
        sums = [*_pooled(layout, numbers, plain, rows)] if plain.ratings else []
        sums += [] if expected is None else _pooled_expectation(body, reading, plain, rows)
        for column, text in sums:
            cells[column][rows[0]] = text.replace(".", layout.decimal or ".")
    merged = replace(project, sheet=Sheet(tuple(map(Column, cells)), project.sheet.marks))
    return delete_rows(merged, np.concatenate([rows[1:] for rows in groups]))


def _name_cells(project: Project, reading: Reading, row: int) -> Iterator[tuple[int, str]]:
    """What to write in each column of names, for another row to be about this one's item."""
    columns = project.layout.columns(Role.ITEM)
    cells = [project.sheet.cell(row, column) for column in columns]
    if len(cells) == 1 or not any(map(str.strip, cells)):
        cells[0] = reading.names[reading.item_of_row[row]]
    return zip(columns, cells, strict=True)


def _check_one_group(project: Project, rows: Ints) -> None:
    if (column := project.group_column) is not None and np.ptp(_keys(project, column, rows)):
        title = quoted(column_titles(project.sheet, project.layout)[column])
        raise TableError(f"These rows are in different groups. Give them one {title} first.")


def _numbers(body: Body, column: int) -> Floats:
    """For each row of the sheet, as it is read. NaN where the cell gives none."""
    layout, role = body.layout, body.layout.roles[column]
    is_rating = role is Role.CRITERION or (role is Role.LEVEL and Role.COUNT in layout.roles)
    values = np.full(body.sheet.height, np.nan)
    if is_rating:
        values[body.rows] = body.rating_cells(column).ratings(layout.decimal)
    else:
        values[body.rows] = body.numbers(column).counts(layout.decimal)
    if role is Role.CRITERION and layout.scale:
        own = body.own_scale(column, Scale.stepped(*layout.scale))
        values[(values < own.low) | (values > own.high)] = np.nan
    return values


def _pooled_expectation(
    body: Body, reading: Reading, plain: Reading, rows: Ints
) -> Iterator[tuple[int, str]]:
    """`plain` is read without it, and has no ratings where nothing but events stands beside it."""
    assert reading.ratings
    layout, column, items = body.layout, body.column(Role.EXPECTED), reading.item_of_row[rows]
    counts = reading.ratings.count[items]
    if not plain.ratings:
        yield body.column(Role.EVENTS), f"{counts @ reading.ratings.mean[items]:.0f}"
    value, sign = counts.sum(), ""
    if plain.ratings and layout.expected_per and value:
        value *= (
            plain.ratings.measure.count_scale / plain.ratings.count[plain.item_of_row[rows]].sum()
        )
        sign = "%" if body.numbers(column).mostly_have(Unit.PERCENT) else ""
        value = (1 - value if layout.expects_the_rest else value) * (
            100 if sign else layout.expected_per
        )
    yield column, f"{value:.6f}{sign}"


def _pooled(
    layout: Layout, numbers: Callable[[int], Floats], reading: Reading, rows: Ints
) -> Iterator[tuple[int, str]]:
    assert reading.ratings is not None
    assert reading.given
    ratings, items = reading.ratings, reading.item_of_row[rows]
    counts, means, scale = ratings.count[items], ratings.mean[items], reading.given.measure
    if not (count := counts.sum()):
        return
    mean = (counts * means).sum() / count
    squares = (ratings.squares[items] + counts * (means - mean) ** 2)[counts > 0].sum()
    shown = scale.exact(scale.from_axis(mean), 8)

    def cells(column: int) -> Floats:
        return np.nan_to_num(numbers(column)[rows])

    levels = layout.columns(Role.LEVEL)
    for column, role in enumerate(layout.roles):
        if role is Role.COUNT:
            yield column, f"{count:.0f}"
        elif role is Role.EXPOSURE:
            yield column, f"{count / scale.count_scale:.12g}"
        elif role is Role.EVENTS:
            yield column, f"{count * mean:.0f}"
        elif role is Role.LEVEL and Role.COUNT in layout.roles:
            wholes = np.sum([cells(level) for level in levels], axis=0)
            share = (cells(column) / wholes.clip(1e-12) * counts).sum() / count
            yield column, f"{share * (layout.whole or 100):.8f}"
        elif role in (Role.POSITIVE, Role.NEGATIVE, Role.LEVEL):
            yield column, f"{cells(column).sum():.0f}"
        elif role in (Role.AVERAGE, Role.PERCENT):
            yield column, shown
        elif role is Role.CRITERION:
            given = counts @ ~np.isnan(numbers(column)[rows])
            yield column, f"{cells(column) @ counts / given:.8g}" if given else ""
        elif role is Role.SUMMARY:
            yes = round(mean * count)
            packed = {"part": f"{yes}/{count:.0f}", "votes": f"+{yes} / -{count - yes:.0f}"}
            yield column, packed.get(layout.packing or "", f"{shown} ({count:.0f})")
        elif role is Role.SD:
            deviation = np.sqrt(squares / max(count - 1, 1)) * scale.width
            yield column, "" if np.isnan(deviation) else f"{deviation:.8g}"
