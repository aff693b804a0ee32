"""From the arguments to an analysis, or to a refusal that names the cause and the cure."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from math import isnan
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from bayesrank_gui.analysis.asking.line import TURNED
from bayesrank_gui.analysis.mirroring import turns_direction
from bayesrank_gui.analysis.pipeline import Analysis, analyse, read_only
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.cli.arguments import AMOUNT
from bayesrank_gui.cli.asking import with_question, with_scope, without_unasked_columns
from bayesrank_gui.cli.fairness import (
    check_fairness,
    with_fairness,
    with_naming_column,
    with_reversed,
    with_weights,
)
from bayesrank_gui.cli.games import with_game_options
from bayesrank_gui.cli.inputs import with_more_files
from bayesrank_gui.cli.messages import TURN_BACK, Refusal, find_column
from bayesrank_gui.cli.questions import why_unranked
from bayesrank_gui.core.estimate.methods.base import OptionValue
from bayesrank_gui.core.measures import AVERAGE, amount, top_boxes
from bayesrank_gui.core.measures.amount import Duration
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.chosen import Detail
from bayesrank_gui.project.editing.copies import drop_duplicates
from bayesrank_gui.project.project import Project, ReportOptions
from bayesrank_gui.project.reading.details import with_measure
from bayesrank_gui.project.reading.interpret import (
    decide,
    guessed_again,
    set_role,
    with_roles_guessed,
)
from bayesrank_gui.project.reading.keeping import noting
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.tables.cells.amounts import read_typed_rating
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.cells.quantities import holds_durations, quantities_of, read_quantity
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.measuring import read_threshold
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import MEASURES, Role, repeats_a_role, shape_of

_FEW_CASES = 20  # So few rows with no count above 1 may still be one for each item.


def load_analysis(data: list[bytes], arguments: Namespace) -> tuple[Analysis, Listing]:
    """It empties `data`, to make room for the analysis."""
    try:
        project = with_question(_read_project(data, arguments), arguments)
        project = with_fairness(_with_choices(project, arguments), arguments)
        data.clear()
        read = read_only(project)
        project = with_weights(project, read.narrowed.whole, dict(arguments.weight))
    except ValidationError as error:
        first = error.errors()[0]
        message = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Refusal(f"The value of {first['loc'][0]} cannot be used: {message}.") from error
    analysis = analyse(project, read)
    if analysis.listing is None or obstacle(analysis):
        turned = f"\n{TURNED} {TURN_BACK}" if project.source.is_turned else ""
        raise Refusal(why_unranked(analysis) + turned)
    results = analysis.listing.first
    _check_fit(project.settings, results, dict(arguments.set))
    if arguments.target is not None:
        _check_target("%" in arguments.target, project.settings.target or 0, results)
    if (arguments.value_by or arguments.value_by_more) and not (
        results.against and results.against.is_chosen
    ):
        raise Refusal("Value is judged by a column of numbers that differ from item to item.")
    check_fairness(analysis, analysis.listing, arguments)
    return analysis, analysis.listing


def _read_project(data: Sequence[bytes], arguments: Namespace) -> Project:
    name = "" if arguments.file == "-" else Path(arguments.file).name
    opened = open_data(data[0], name, arguments.sheet, arguments.encoding, turn=arguments.turn)
    project = opened.project
    project = replace(project, layout=project.layout.changed(**_header(project, arguments)))
    allowed = [(Role.ALLOWED_FOR.value, arguments.allow_for)] if arguments.allow_for else []
    given = _given_roles(project, [*arguments.column, *allowed], arguments.answer)
    details = _details(arguments)
    if opened.is_saved:
        for role in dict.fromkeys(given.values()):
            project = set_role(project, [column for column in given if given[column] is role], role)
        if (measure := _measure(arguments)) and not project.layout.is_contest:
            project = with_measure(project, measure)
    project = replace(project, layout=project.layout.changed(**details))
    if not opened.is_saved:
        project = without_unasked_columns(with_roles_guessed(project, given), given)
        is_rated = not dict(arguments.column).keys().isdisjoint(MEASURES)
        has_scale = not any(
            holds_durations(project.sheet.columns[c]) for c in project.layout.rated_columns
        )
        if is_rated and has_scale and project.layout.holds_amounts and not _measure(arguments):
            project = with_measure(project, AVERAGE.id)  # The user has called them ratings.
    elif details.keys() & {"answers", "no_answers"}:
        project = guessed_again(project)
    project = noting(project, *(each for each in get_args(Detail) if each in details))
    project = with_game_options(project, arguments, given)
    project = with_more_files(project, data[1:], arguments, given)
    project = with_scope(decide(project, _answers(project, arguments)), arguments, given)
    project = with_reversed(_with_good_from(project, arguments.good_from), arguments.reverse)
    return drop_duplicates(project) if arguments.drop_duplicates else project


def _with_good_from(project: Project, typed: str | None) -> Project:
    if typed is None or not (given := read(project.sheet, project.layout).given):
        return project
    return with_measure(project, top_boxes.CHOICE.id, read_threshold(given, typed))


def _header(project: Project, arguments: Namespace) -> dict[str, object]:
    if (row := arguments.header_row) is None:
        return {}
    if not 0 <= row <= project.sheet.height:
        raise Refusal(f"--header-row must be from 0 to {project.sheet.height}.")
    return {"body_start": row, "header_rows": min(row, 1)}


def _details(arguments: Namespace) -> dict[str, object]:
    """What the guesser is told before it starts."""
    details = {
        "decimal": arguments.decimal,
        "answers": [[answer] for answer in arguments.answer],
        "no_answers": arguments.no_answer,
        "scale": arguments.scale,
        "whole": arguments.out_of,
        "pooled": arguments.pool,
        "measure": _measure(arguments),
    }
    either_way = {} if arguments.day_first is None else {"day_first": arguments.day_first}
    if arguments.copies:
        either_way["counts_copies"] = arguments.copies == "count"
    if arguments.placeholders:
        either_way["placeholders_are_raters"] = arguments.placeholders == "raters"
    return {key: value for key, value in details.items() if value} | either_way


def _answers(project: Project, arguments: Namespace) -> Choice:
    for row in (*arguments.skip_row, *arguments.keep_row):
        if not project.layout.body_start < row <= project.sheet.height:
            ends = f"{project.layout.body_start + 1} to {project.sheet.height}"
            raise Refusal(f"There is no row {row} of data. The rows are {ends}.")
    is_lower = arguments.lower_is_better
    return Choice(
        skipped_rows=tuple(row - 1 for row in arguments.skip_row),
        kept_rows=tuple(row - 1 for row in arguments.keep_row),
        scale=arguments.scale,
        whole=arguments.out_of,
        measure=_measure(arguments),
        lower_is_better=None if is_lower is None else is_lower != turns_direction(project),
    )


def _given_roles(
    project: Project, pairs: Sequence[tuple[str, str]], answers: Sequence[str]
) -> dict[int, Role]:
    titles, pairs = column_titles(project.sheet, project.layout), list(dict.fromkeys(pairs))
    given: dict[int, Role] = {}
    for name, header in pairs:
        if name == AMOUNT:
            name = _role_of_amounts(pairs)
        if name not in list(Role):
            known = ", ".join([*Role, AMOUNT])
            raise Refusal(f"There is no role {quoted(name)}. The roles are {known}.")
        column, role = find_column(titles, header), Role(name)
        if given.get(column) is role:  # An answer to a question may name it again.
            continue
        if column in given or repeats_a_role([*given.values(), role]):
            raise Refusal(f"--column {role}={header} repeats a role or a column.")
        given[column] = role
    given = _with_single_cases(project, with_naming_column(project, given, answers))
    if not shape_of(list(given.values())):
        roles = " and ".join(dict.fromkeys(given.values()))
        raise Refusal(f"The roles {roles} do not belong to one kind of table. Leave one out.")
    return given


def _with_single_cases(project: Project, given: dict[int, Role]) -> dict[int, Role]:
    """Events that are a yes or a no, with no exposure, are a row for each case."""
    if Role.EXPOSURE in given.values() or Role.EVENTS not in given.values():
        return given
    column = next(column for column, role in given.items() if role is Role.EVENTS)
    numbers = numbers_of(project.sheet.columns[column])[project.layout.body_start :]
    is_count = numbers.counts() >= 0
    is_single = (
        2 * is_count.sum() < numbers.are(State.TEXT).sum() or not (numbers.counts() > 1).any()
    )
    return given | {column: Role.RATING} if is_single and len(is_count) > _FEW_CASES else given


def _role_of_amounts(pairs: Sequence[tuple[str, str]]) -> Role:
    names = [name for name, _ in pairs]
    if names.count(AMOUNT) > 1:  # Each column is a run or a day of the named rows, or else an item.
        return Role.JUDGE if Role.ITEM in names else Role.ANSWERS
    return Role.AVERAGE if Role.COUNT in names or Role.SD in names else Role.RATING


def _measure(arguments: Namespace) -> str | None:
    if AMOUNT not in dict(arguments.column):
        return arguments.measure or None
    if arguments.measure or arguments.good_from or arguments.scale:
        raise Refusal("Amounts have no scale, so leave out --measure, --good-from and --scale.")
    return amount.CHOICE.id


def _with_choices(project: Project, arguments: Namespace) -> Project:
    def given(**names: str) -> dict[str, object]:
        values = {field: getattr(arguments, name, None) for field, name in names.items()}
        return {field: value for field, value in values.items() if value is not None}

    settings = project.settings.changed(
        **given(method_id="method", min_ratings="min_ratings", level="level", top="top"),
    )
    if arguments.target is not None:
        settings = settings.changed(target=_target(arguments.target, project))
    options = {key: _option_value(value) for key, value in arguments.set}
    if "disagreement" in options:
        settings = settings.changed(disagreement=options.pop("disagreement"))
    known = [*settings.method.options.model_fields, "disagreement"]
    if unknown := [key for key in options if key not in known]:
        method = settings.method_id
        raise Refusal(f"{method} has no option {quoted(unknown[0])}. It has {', '.join(known)}.")
    report = {
        **dict(project.report),
        **given(title="title", note="note", items="items", names_raters="name_raters"),
        **given(appendix="appendix"),
    }
    return replace(
        project,
        settings=settings.with_options(options),
        report=ReportOptions.model_validate(report),
    )


def _option_value(text: str) -> OptionValue:
    text = text.strip().lower()
    if text.endswith("%") and text[:-1].replace(".", "", 1).isdecimal():
        return float(text[:-1]) / 100
    return None if text in ("", "none") else text


def _target(typed: str, project: Project) -> float:
    if project.layout.holds_amounts:
        unit = quantities_of(
            project.sheet.columns[project.layout.rated_columns[0]], project.layout.decimal
        ).measure
        if isnan(number := read_quantity(typed, unit)) and isinstance(unit, Duration):
            raise Refusal(f"Write the target as a time such as 0:04:31, not as {quoted(typed)}.")
    else:
        number = read_typed_rating(typed)
        number = round(number / 100, 14) if "%" in typed else number
    if isnan(number):
        raise Refusal(f"Write the target as a number, or with %, not as {quoted(typed)}.")
    return number


def _check_target(has_sign: bool, target: float, results: Results) -> None:
    measure = results.measure
    is_share = measure.sign == "%"
    if has_sign and measure.is_bounded and not is_share:  # On 0 to 100, 90% would pass for 0.9.
        raise Refusal(f"Give a target from {measure.low:g} to {measure.high:g}, with no % sign.")
    if is_share and not has_sign and 1 < target <= 100:
        raise Refusal(f"Write the target as {target:g}%, or as {target / 100:g}.")
    if results.target_trouble and results.terms.is_mirrored and 0 <= target <= 1:
        raise Refusal(
            f"--target is the share of good outcomes. For at most "
            f"{results.terms.labelled(measure.exact(target))}, write {measure.exact(1 - target)}."
        )
    if results.target_trouble:
        raise Refusal(results.target_trouble)


def _check_fit(settings: Settings, results: Results, options: dict[str, str]) -> None:
    measure = results.measure
    if reason := settings.method.unsuitable(measure):
        raise Refusal(f"{reason}. Choose another with --method.")
    for name, control in settings.method.options.controls().items():
        value = getattr(settings.options, name)
        unbounded = results.prior.origin in ("normal", "flat")
        if name in options and control.kind == "rating" and value is not None and not unbounded:  # noqa: SIM102
            if not measure.low <= value <= measure.high:
                raise Refusal(
                    f"{name} must be on the scale of {measure.low:g} to {measure.high:g}."
                )
