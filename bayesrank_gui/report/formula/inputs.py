"""Where a formula finds an item's count, and its total: the count times the average."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import listed
from bayesrank_gui.report.formula.languages import Language
from bayesrank_gui.report.formula.score import number
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import levels_of

Writer = Callable[[Language], tuple[str, str]]
_MOST_NAMED = 6


@dataclass(frozen=True)
class Inputs:
    count_and_total: Writer
    titles: Sequence[str]
    notes: tuple[str, ...]
    first_row: int = 2
    last_row: int = 2


def inputs_of(analysis: Analysis, results: Results) -> Inputs:
    """The table's own columns, where its rows hold all that the score needs."""
    sheet, layout = analysis.project.sheet, analysis.project.layout
    if results.ratings.plain:
        return _summed_up(
            "effective_ratings",
            "fair_average",
            "Raters or ages are allowed for, which no formula on single rows can do. Turn that off "
            "for one on your own columns. This one takes two columns of the exported ranking",
        )
    body = Body(sheet, layout)
    if not (writer := _WRITERS.get(layout.shape)) or not _is_plain(analysis, body):
        return _summed_up("ratings", "average", "This takes a table with a row for each item")
    first, notes = layout.body_start + 1, [_where(body)]
    if layout.shape is Shape.REVIEWS:
        notes.append(f"In SQL, add GROUP BY for {quoted(body.titles[body.column(Role.ITEM)])}.")
    if layout.shape is Shape.PERCENT and _has_signs(body):
        notes.append("In SQL, it takes 96% to be stored as 96.")
    return Inputs(partial(writer, body), body.titles, tuple(notes), first, sheet.height)


def _summed_up(count: str, average: str, opening: str) -> Inputs:
    def write(language: Language) -> tuple[str, str]:
        return language.value(1), f"{language.value(1)} * {language.factor(2)}"

    note = f"{opening}: “{count}” in B2 and “{average}” in C2, with a percentage as a fraction."
    return Inputs(write, ("", count, average), (note,))


def _is_plain(analysis: Analysis, body: Body) -> bool:
    """Whether the cells are numbers that stand for themselves, and no rows are put together."""
    layout, whole = body.layout, analysis.narrowed.whole
    if layout.packing or (whole.criteria and not whole.criteria.beside):
        return False
    if layout.shape is Shape.LEVELS:
        return not layout.pools_rows
    is_pooled = layout.pools_rows and layout.shape is not Shape.REVIEWS
    is_carried = layout.names_carry_down or Role.CRITERION_NAME in layout.roles
    return not (layout.answers or layout.no_answers or is_pooled or is_carried)


def _where(body: Body) -> str:
    layout, row = body.layout, body.layout.body_start + 1
    used = {*layout.rated_columns, *layout.columns(Role.COUNT)}
    used |= set(layout.columns(Role.ITEM)) if layout.shape is Shape.REVIEWS else set()
    places = [f"{quoted(body.titles[c])} in {column_letter(c)}" for c in sorted(used)]
    places[_MOST_NAMED:] = ["so on"] if len(places) > _MOST_NAMED else []
    return f"In a sheet, put it in row {row} and fill it down. It expects {listed(places)}."


def _counted(body: Body, language: Language, column: int) -> str:
    value = language.or_zero(column)
    return f"ABS({value})" if body.layout.roles[column] in body.layout.unsigned else value


def _of_average(body: Body, language: Language) -> tuple[str, str]:
    count = language.value(body.column(Role.COUNT))
    return count, f"{count} * {language.factor(body.layout.rated_columns[0])}"


def _has_signs(body: Body) -> bool:
    return body.numbers(body.column(Role.PERCENT)).mostly_have(Unit.PERCENT)


def _of_percent(body: Body, language: Language) -> tuple[str, str]:
    count, whole = language.value(body.column(Role.COUNT)), body.layout.whole or 100
    share = language.share(body.column(Role.PERCENT), whole, has_sign=_has_signs(body))
    return count, f"{count} * {share}"


def _of_yes_no(body: Body, language: Language) -> tuple[str, str]:
    yes, no, count = (
        None if (column := body.layout.column(role)) is None else _counted(body, language, column)
        for role in (Role.POSITIVE, Role.NEGATIVE, Role.COUNT)
    )
    if yes and no:
        return f"({yes} + {no})", yes
    return count or "", yes or f"({count} - {no})"


def _of_levels(body: Body, language: Language) -> tuple[str, str]:
    scale, level_of = levels_of(body)
    cells = {column: _counted(body, language, column) for column in sorted(level_of)}
    weighed = (f"{number(scale.from_unit(level_of[c]))} * {cell}" for c, cell in cells.items())
    every, total = f"({' + '.join(cells.values())})", f"({' + '.join(weighed)})"
    if (column := body.layout.column(Role.COUNT)) is None:
        return every, total
    return language.value(column), f"{language.value(column)} * {total} / {every}"


def _of_reviews(body: Body, language: Language) -> tuple[str, str]:
    rating, count = body.layout.rated_columns[0], body.layout.column(Role.COUNT)
    return language.of_reviews(body.column(Role.ITEM), rating, count)


def _of_panel(body: Body, language: Language) -> tuple[str, str]:
    return language.given(body.layout.rated_columns)


_WRITERS: dict[Shape | None, Callable[[Body, Language], tuple[str, str]]] = {
    Shape.AVERAGE: _of_average,
    Shape.PERCENT: _of_percent,
    Shape.YES_NO: _of_yes_no,
    Shape.LEVELS: _of_levels,
    Shape.REVIEWS: _of_reviews,
    Shape.PANEL: _of_panel,
}
