"""The project as an export sees it: with numbers in place of the raters' names."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Ints, pairs
from bayesrank_gui.project.filtering import passing_rows
from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.sheet import Column, Sheet, texts
from bayesrank_gui.tables.vocabulary import fold, meaning, tokens

_OF_A_PERSON = {"rater", "name", "id", "link"}
_SHORTEST_NAME = 3  # "A" and "12" are in many a file's name by chance.


def for_export(project: Project) -> Project:
    """Names could reach a report by a header, a filter, a note on a cell or a file's name."""
    layout, columns = project.layout, list(project.sheet.columns)
    judges = layout.columns(Role.JUDGE) if layout.header_rows else []
    if project.report.names_raters or not ((naming := _naming_columns(project)) or judges):
        return project
    for number, index in enumerate(judges, 1):
        cells = columns[index].cells.copy()
        cells[layout.body_start - layout.header_rows : layout.body_start] = ""
        cells[layout.body_start - 1] = f"Judge {number}"
        columns[index] = Column(cells)
    scope, body = project.scope, slice(layout.body_start, None)
    for index in naming:
        columns[index] = _numbered(columns[index], layout.body_start)
        if own := scope.filters_on(index):
            passes, cells = passing_rows(project, own)[body], columns[index].cells[body]
            scope = scope.filtered(index, _as_ticks(index, set(cells[passes]), set(cells[~passes])))
    names = [name for index in naming for name in project.sheet.columns[index].cells[body]]
    names += [project.sheet.cell(layout.body_start - 1, index) for index in judges]
    sheet, source = Sheet(tuple(columns), project.sheet.marks), _unnamed(project.source, set(names))
    return replace(project, sheet=sheet, scope=scope, source=source)


def _naming_columns(project: Project) -> list[int]:
    """The raters' column, and unused ones that say the same, as a name beside an id does."""
    layout, sheet = project.layout, project.sheet
    rater, titles = layout.column(Role.RATER), column_titles(sheet, layout)
    likely = [i for i in layout.columns(Role.IGNORED) if meaning(titles[i]).concepts & _OF_A_PERSON]
    if rater is None:
        return likely if layout.shape is Shape.SURVEY else []
    rows = layout.body_start + np.flatnonzero(sheet.columns[rater].filled[layout.body_start :])

    def keys(index: int) -> Ints:
        column = sheet.columns[index]
        return column.cached(name_keys)[0][column.distinct[0][rows]]

    def is_twin(index: int) -> bool:
        """Each of its values goes with about one rater, and each rater with about one of them."""
        own, theirs, _ = pairs(keys(index), keys(rater))
        return 2 * len(own) <= 3 * min(len(np.unique(own)), len(np.unique(theirs)))

    return [rater, *filter(is_twin, likely if len(rows) else ())]


def _unnamed(source: Source, names: set[str]) -> Source:
    """Judges often send a file or a sheet each."""
    wanted = [fold(name) for name in names if len(name) >= _SHORTEST_NAME and not name.isdecimal()]

    def holds_one(text: str) -> bool:
        folded, said = fold(text).replace("_", " "), set(tokens(text))
        return any(name in folded and said.issuperset(tokens(name)) for name in wanted)

    first, *added = (
        Source(
            name=f"file {number}" if holds_one(each.name) else each.name,
            sheet="" if holds_one(each.sheet) else each.sheet,
        )
        for number, each in enumerate((source, *source.added), 1)
    )
    return first.model_copy(update={"added": tuple(added)})


def _numbered(column: Column, body_start: int) -> Column:
    key_of, keys = column.cached(name_keys)
    numbers = texts(f"no. {number}" if key else "" for number, key in enumerate(keys))
    cells = numbers[key_of][column.distinct[0]]
    return Column(np.concatenate([column.cells[:body_start], cells[body_start:]]))


def _as_ticks(column: int, kept: set[str], dropped: set[str]) -> list[Condition]:
    if kept and len(kept) <= len(dropped):
        return [Condition(column=column, test="=", values=tuple(sorted(kept)))]
    return [Condition(column=column, test="!=", values=tuple(sorted(dropped)))] if dropped else []
