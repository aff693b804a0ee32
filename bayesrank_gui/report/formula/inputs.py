"""Where a formula finds an item's count, and its total: the count times the average."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bayesrank_gui.analysis.columns import workbook_columns
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.words import listed
from bayesrank_gui.report.formula.hindrance import hindrance
from bayesrank_gui.report.formula.languages import Language
from bayesrank_gui.report.formula.score import number, score_inputs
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


def inputs_of(analysis: Analysis, listing: Listing) -> Inputs:
    """The table's own columns, where a formula on them gives the ranking's scores."""
    sheet, layout = analysis.project.sheet, analysis.project.layout
    body, writer = Body(sheet, layout), _WRITERS.get(layout.shape)
    cause = hindrance(analysis, listing.first, body)
    if cause or not writer:
        return _of_export(listing, cause)
    first, notes = layout.body_start + 1, [_where(body)]
    if layout.shape is Shape.REVIEWS:
        notes.append(f"In SQL, add GROUP BY for {quoted(body.titles[body.column(Role.ITEM)])}.")
    if layout.shape is Shape.PERCENT and _has_signs(body):
        notes.append("In SQL, it takes 96% to be stored as 96.")
    notes.append("In a database the columns must hold numbers, and NULL where there is none.")
    return Inputs(partial(writer, body), body.titles, tuple(notes), first, sheet.height)


def _of_export(listing: Listing, cause: str) -> Inputs:
    fields = [(each.label, f.key) for each in workbook_columns(listing) for f in each.fields]
    labels, keys = zip(*fields, strict=True)
    count, average = map(keys.index, score_inputs(listing.first))

    def write(language: Language) -> tuple[str, str]:
        return language.value(count), f"{language.value(count)} * {language.factor(average)}"

    places = (f"{quoted(labels[each])} in {column_letter(each)}" for each in (count, average))
    note = (
        f"So it is for the exported ranking. In the workbook it goes in row 2, and expects "
        f"{listed(list(places))}. The SQL takes the columns of the command line’s CSV."
    )
    return Inputs(write, keys, (cause, note))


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
    return language.of_reviews(body.column(Role.ITEM), rating, count, body.layout.scale)


def _of_panel(body: Body, language: Language) -> tuple[str, str]:
    return language.given(body.layout.rated_columns, body.layout.scale)


_WRITERS: dict[Shape | None, Callable[[Body, Language], tuple[str, str]]] = {
    Shape.AVERAGE: _of_average,
    Shape.PERCENT: _of_percent,
    Shape.YES_NO: _of_yes_no,
    Shape.LEVELS: _of_levels,
    Shape.REVIEWS: _of_reviews,
    Shape.PANEL: _of_panel,
}
