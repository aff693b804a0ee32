"""From the arguments to an analysis, or to a refusal that names the cause and the cure."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from bayesrank_gui.analysis.pipeline import Analysis, Results, analyse
from bayesrank_gui.analysis.text.table import describe_choice, obstacle, omissions
from bayesrank_gui.core.methods.base import OptionValue
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project import saved_file, storage
from bayesrank_gui.project.interpret import set_role, with_roles_guessed
from bayesrank_gui.project.project import Project, ReportOptions
from bayesrank_gui.tables.guess import Roles
from bayesrank_gui.tables.headers import column_letter, column_titles
from bayesrank_gui.tables.layout import Role, repeats_a_role, shape_of, what_is_missing
from bayesrank_gui.tables.limits import MOST_BYTES
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.vocabulary import fold

_MOST_TITLES = 30


class Refusal(Exception):
    """Its message is for the user."""


def load_analysis(arguments: Namespace) -> tuple[Analysis, Results]:
    try:
        project = _with_choices(_read_project(arguments), arguments)
    except ValidationError as error:
        first = error.errors()[0]
        message = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Refusal(f"The value of {first['loc'][0]} cannot be used: {message}.") from error
    analysis = analyse(project)
    if analysis.results is None or obstacle(analysis):
        raise Refusal(_why_unranked(analysis))
    _check_fit(project.settings, analysis.results, dict(arguments.set))
    return analysis, analysis.results


def _read_project(arguments: Namespace) -> Project:
    path = Path(arguments.file)
    try:
        piped = arguments.file == "-"
        data = sys.stdin.buffer.read(MOST_BYTES + 1) if piped else storage.read_bytes(path)
    except OSError as error:
        raise Refusal(f"Could not read {path}. {storage.explain(error)}") from error
    is_saved = storage.is_project(data, path.name)
    if is_saved:
        project = saved_file.decode(data)
    else:
        project, _ = storage.load_table(data, "" if piped else path.name, arguments.sheet)
    project = replace(project, layout=project.layout.changed(**_layout_changes(project, arguments)))
    given = _given_roles(project, arguments.column)
    if not is_saved:
        return with_roles_guessed(project, given)
    for role in dict.fromkeys(given.values()):
        project = set_role(project, [column for column in given if given[column] is role], role)
    return project


def _layout_changes(project: Project, arguments: Namespace) -> dict[str, object]:
    changes: dict[str, object] = {
        "decimal": arguments.decimal,
        "answer_order": arguments.answer or None,
        "no_answers": arguments.no_answer or None,
    }
    if (row := arguments.header_row) is not None:
        if not 0 <= row <= project.sheet.height:
            raise Refusal(f"--header-row must be from 0 to {project.sheet.height}.")
        changes |= {"body_start": row, "header_rows": min(row, 1)}
    return {key: value for key, value in changes.items() if value is not None}


def _given_roles(project: Project, pairs: Sequence[tuple[str, str]]) -> dict[int, Role]:
    titles = column_titles(project.sheet, project.layout)
    given: dict[int, Role] = {}
    for name, header in pairs:
        if name not in list(Role):
            raise Refusal(f"There is no role {quoted(name)}. The roles are {', '.join(Role)}.")
        column, role = _find_column(titles, header), Role(name)
        if column in given or repeats_a_role([*given.values(), role]):
            raise Refusal(f"--column {role}={header} repeats a role or a column.")
        given[column] = role
    if not shape_of(list(given.values())):
        roles = " and ".join(dict.fromkeys(given.values()))
        raise Refusal(f"The roles {roles} do not belong to one kind of table. Leave one out.")
    return given


def _find_column(titles: Sequence[str], header: str) -> int:
    """By its header, or else by its letter or number."""
    for names in (
        [fold(title) for title in titles],
        [column_letter(index).lower() for index in range(len(titles))],
        [str(index + 1) for index in range(len(titles))],
    ):
        if fold(header) in names:
            return names.index(fold(header))
    raise Refusal(f"No column is headed {quoted(header)}. {_list_titles(titles)}")


def _list_titles(titles: Sequence[str]) -> str:
    more = ", …" * (len(titles) > _MOST_TITLES)
    return f"The columns are {', '.join(map(quoted, titles[:_MOST_TITLES]))}{more}."


def _with_choices(project: Project, arguments: Namespace) -> Project:
    def given(**names: str) -> dict[str, object]:
        values = {field: getattr(arguments, name, None) for field, name in names.items()}
        return {field: value for field, value in values.items() if value is not None}

    settings = project.settings.changed(
        **given(method_id="method", lower_is_better="lower_is_better"),
        **given(min_ratings="min_ratings", level="level", top="top"),
    )
    options = {key: _option_value(value) for key, value in arguments.set}
    if "disagreement" in options:
        settings = settings.changed(disagreement=options.pop("disagreement"))
    known = [*settings.method.options.model_fields, "disagreement"]
    if unknown := [key for key in options if key not in known]:
        method = settings.method_id
        raise Refusal(f"{method} has no option {quoted(unknown[0])}. It has {', '.join(known)}.")
    report = {**dict(project.report), **given(title="title", note="note", items="items")}
    return replace(
        project,
        layout=project.layout.changed(**given(scale="scale")),
        settings=settings.with_options(options),
        report=ReportOptions.model_validate(report),
    )


def _option_value(text: str) -> OptionValue:
    text = text.strip().lower()
    if text.endswith("%") and text[:-1].replace(".", "", 1).isdecimal():
        return float(text[:-1]) / 100
    return None if text in ("", "none") else text


def _check_fit(settings: Settings, results: Results, options: dict[str, str]) -> None:
    scale = results.scale
    if reason := settings.method.unsuitable(scale):
        raise Refusal(f"{reason}. Choose another with --method.")
    for name, control in settings.method.options.controls().items():
        value = getattr(settings.options, name)
        unbounded = results.ranking.scored.prior.origin in ("normal", "flat")
        if name in options and control.kind == "rating" and value is not None and not unbounded:  # noqa: SIM102
            if not scale.low <= value <= scale.high:
                raise Refusal(f"{name} must be on the scale of {scale.low:g} to {scale.high:g}.")


def _why_unranked(analysis: Analysis) -> str:
    project, reading = analysis.project, analysis.reading
    cause, cure = obstacle(analysis) or ("", "")
    if project.choices:
        lines = [
            f"  {describe_choice(analysis, roles)}:\n    {_flags(reading.titles, roles)}"
            for roles in project.choices
        ]
        return "\n".join([f"{cause} Choose one:", *lines])
    if reading.needs_order:
        flags = " ".join(f"--answer {shlex.quote(answer)}" for answer in reading.answers)
        return f"{cause} Put these from worst to best, or change one to --no-answer:\n  {flags}"
    if (missing := what_is_missing(project.layout.roles)) and project.sheet.height > 1:
        flags = " or ".join(f"--column {role}=HEADER" for role in missing)
        return f"{cause} {cure}\nName a column with {flags}. {_list_titles(reading.titles)}"
    return "\n".join([f"{cause} {cure}", *omissions(analysis, 10)])


def _flags(titles: Sequence[str], roles: Roles) -> str:
    pairs = [f"{role}={titles[i]}" for i, role in enumerate(roles) if role is not Role.IGNORED]
    return " ".join(f"--column {shlex.quote(pair)}" for pair in pairs)
