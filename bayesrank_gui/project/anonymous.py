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
from bayesrank_gui.tables.vocabulary import fold, meaning, tokens, words

_OF_A_PERSON = {"rater", "name", "id", "link"}
_SHORTEST_NAME = 2  # "A" and "12" are in many a file's name by chance.


def for_export(project: Project) -> Project:
    """Names could reach a report by a header, a filter, a note on a cell or a file's name."""
    layout, columns = project.layout, list(project.sheet.columns)
    if project.report.names_raters:
        return project
    if not (naming := _naming_columns(project)) and Role.JUDGE not in layout.roles:
        return project
    judges = layout.columns(Role.JUDGE) if layout.header_rows else []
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
    sheet, source = Sheet(tuple(columns), project.sheet.marks), _unnamed(project, naming)
    earlier = project.earlier and replace(project.earlier, name="")
    return replace(
        project, sheet=sheet, scope=scope, source=source, earlier=earlier, is_anonymous=True
    )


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


def _unnamed(project: Project, naming: list[int]) -> Source:
    """Judges often send a file or a sheet each, and call it by any part of their name."""
    source, sheet, start = project.source, project.sheet, project.layout.body_start
    if source.added:
        return Source(name=f"{len(source.added) + 1:,} files")
    names = {name for index in naming for name in sheet.columns[index].at(slice(start, None))}
    if project.layout.shape is Shape.PANEL and start:  # A judge may have been unticked.
        roles = zip(project.layout.roles, sheet.row(start - 1), strict=True)
        names |= {title for role, title in roles if role in (Role.JUDGE, Role.IGNORED)}
    parts = {*tokens(" ".join(names))} - words("rater_nouns")
    parts = {part for part in parts if len(part) >= _SHORTEST_NAME and not part.isdecimal()}

    def unless_named(text: str, instead: str) -> str:
        folded, said = fold(text), tokens(text)
        is_named = any(part in (folded if len(part) > 3 else said) for part in parts)
        return instead if is_named else text

    return Source(name=unless_named(source.name, "a file"), sheet=unless_named(source.sheet, ""))


def _numbered(column: Column, body_start: int) -> Column:
    key_of, keys = column.cached(name_keys)
    numbers = texts(f"no. {number}" if key else "" for number, key in enumerate(keys))
    cells = numbers[key_of][column.distinct[0]]
    return Column(np.concatenate([column.cells[:body_start], cells[body_start:]]))


def _as_ticks(column: int, kept: set[str], dropped: set[str]) -> list[Condition]:
    if kept and len(kept) <= len(dropped):
        return [Condition(column=column, test="=", values=tuple(sorted(kept)))]
    return [Condition(column=column, test="!=", values=tuple(sorted(dropped)))] if dropped else []
