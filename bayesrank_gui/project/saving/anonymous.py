"""The project as an export sees it: with numbers in place of the raters' names."""

import re
from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Ints, pairs
from bayesrank_gui.project.moving import with_columns_followed
from bayesrank_gui.project.narrowing.filtering import passing_rows
from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.names import name_keys, placeholder_keys, written_names
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.sheet import Column, Mark, Sheet, texts
from bayesrank_gui.tables.vocabulary import fold, meaning, tokens, words

_OF_A_PERSON = {"rater", "name", "id", "link"}
_WORD = re.compile(r"[^\W\d_]{3,}")
_MOST_SOUGHT = 500  # Among more names than a jury has, any word would be someone's.
_SHORTEST_NAME = 2  # "A" and "12" are in many a file's name by chance.


def for_export(project: Project) -> Project:
    """Names could reach a report by a header, a filter, a note on a cell or a file's name."""
    layout = project.layout
    if project.report.names_raters:
        return project
    if not (naming := _naming_columns(project)) and Role.JUDGE not in layout.roles:
        return project
    names, scope, body = _names(project, naming), project.scope, slice(layout.body_start, None)
    named = _pattern_of(names)
    columns = _without_named_headers(project, named)
    for index in naming:
        columns[index] = _numbered(columns[index], layout.body_start)
        if own := scope.filters_on(index):
            passes, cells = passing_rows(project, own)[body], columns[index].cells[body]
            scope = scope.filtered(index, _as_ticks(index, set(cells[passes]), set(cells[~passes])))
    sheet = Sheet(tuple(columns), project.sheet.marks).marked(_remarks(project, named), Mark.NOTE)
    return replace(
        with_columns_followed(project, replace(project, sheet=sheet)),
        scope=scope,
        source=_unnamed(project.source, names).changed(is_turned=project.source.is_turned),
        earlier=project.earlier and replace(project.earlier, name=""),
        is_anonymous=True,
    )


def rater_names(project: Project) -> list[str]:
    """Without those that stand for nobody, as "Anonymous" does."""
    names = _names(project, _naming_columns(project))
    return [name for name in names if fold(name) not in words("placeholders")]


def _names(project: Project, naming: list[int]) -> set[str]:
    sheet, layout = project.sheet, project.layout
    names = {
        name for index in naming for name in sheet.columns[index].at(slice(layout.body_start, None))
    }
    if layout.header_rows:
        judges = (*layout.columns(Role.JUDGE), *_unticked_judges(project))
        names |= {sheet.cell(layout.body_start - 1, index) for index in judges}
    return names


def _unticked_judges(project: Project) -> list[int]:
    """Unused columns whose numbers could be scores."""
    layout = project.layout
    if layout.shape is not Shape.PANEL or not (ends := layout.scale):
        return []

    def holds_scores(index: int) -> bool:
        column, body = project.sheet.columns[index], slice(layout.body_start, None)
        values = numbers_of(column).ratings()[body]
        return bool(
            2 * ((values >= ends[0]) & (values <= ends[1])).sum() > column.filled[body].sum()
        )

    return list(filter(holds_scores, layout.columns(Role.IGNORED)))


def _pattern_of(names: set[str]) -> re.Pattern[str]:
    """A run of the words in these names, but for those that also mean something, as Mark does."""
    parts = {word for name in names if len(names) <= _MOST_SOUGHT for word in _WORD.findall(name)}
    parts = {w for w in parts if not meaning(w).concepts and fold(w) not in words("rater_nouns")}
    either = "|".join(parts) or "(?!)"
    return re.compile(rf"\b(?:{either})(?: (?:{either}))*\b")


def _without_named_headers(project: Project, named: re.Pattern[str]) -> list[Column]:
    layout, columns = project.layout, list(project.sheet.columns)
    titles = dict.fromkeys(_unticked_judges(project), "")
    titles |= {c: f"Judge {number}" for number, c in enumerate(layout.columns(Role.JUDGE), 1)}
    rows = slice(layout.body_start - layout.header_rows, layout.body_start)
    for index, column in enumerate(columns if layout.header_rows else ()):
        header = [named.sub("a rater", cell) for cell in column.at(rows)]
        if index in titles:
            header = [*[""] * (layout.header_rows - 1), titles[index]]
        # In a survey the headers are the things that are ranked.
        is_item = layout.roles[index] in (Role.ANSWERS, Role.BEAT) or (
            layout.roles[index] is Role.PLACE and Role.ITEM not in layout.roles
        )
        if header != column.at(rows).tolist() and not is_item:
            cells = column.cells.copy()
            cells[rows] = header
            columns[index] = Column(cells)
    return columns


def _remarks(project: Project, named: re.Pattern[str]) -> Ints:
    """Rows such as "Chair: Ann", which hold a rater's name and nothing else, and pass for items."""
    sheet, layout = project.sheet, project.layout
    if Role.ITEM not in layout.roles or layout.names_carry_down:
        return NO_ITEMS
    is_alone = np.sum([column.filled for column in sheet.columns], axis=0) == 1
    rows = np.flatnonzero(is_alone & (np.arange(sheet.height) >= layout.body_start))
    return rows[[bool(named.search(cell)) for cell in written_names(sheet, layout).at(rows)]]


def _naming_columns(project: Project) -> list[int]:
    """The raters' column, and unused ones that say the same, as a name beside an id does."""
    layout, sheet = project.layout, project.sheet
    rater, titles = layout.column(Role.RATER), column_titles(sheet, layout)
    likely = [i for i in layout.columns(Role.IGNORED) if meaning(titles[i]).concepts & _OF_A_PERSON]
    if rater is None:
        has_voters = layout.is_contest and Role.ITEM not in layout.roles
        is_of_people = layout.shape is Shape.SURVEY or (
            has_voters and layout.shape is not Shape.GAMES
        )
        return likely if is_of_people else []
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
    """Judges often send a file or a sheet each, and call it by any part of their name."""
    if source.added:
        return Source(name=f"{len(source.added) + 1:,} files")
    parts = {*tokens(" ".join(names))} - words("rater_nouns")
    parts = {part for part in parts if len(part) >= _SHORTEST_NAME and not part.isdecimal()}

    def unless_named(text: str, instead: str) -> str:
        folded, said = fold(text), tokens(text)
        is_named = any(part in (folded if len(part) > 3 else said) for part in parts)
        return instead if is_named else text

    return Source(name=unless_named(source.name, "a file"), sheet=unless_named(source.sheet, ""))


def _numbered(column: Column, body_start: int) -> Column:
    key_of, keys = column.cached(name_keys)
    # A placeholder must still read as one, but its text goes: "Ann Guest" may be a real name.
    endings = np.where(column.cached(placeholder_keys), " guest", "")
    numbers = texts(f"no. {n}{endings[n]}" if key else "" for n, key in enumerate(keys))
    cells = numbers[key_of][column.distinct[0]]
    return Column(np.concatenate([column.cells[:body_start], cells[body_start:]]))


def _as_ticks(column: int, kept: set[str], dropped: set[str]) -> list[Condition]:
    if kept and len(kept) <= len(dropped):
        return [Condition(column=column, test="=", values=tuple(sorted(kept)))]
    return [Condition(column=column, test="!=", values=tuple(sorted(dropped)))] if dropped else []
