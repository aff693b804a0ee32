"""The options that say which rows to rank, in which groups, and what to carry along."""

import re
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace

from bayesrank_gui.cli.messages import Refusal, find_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition, Scope
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import fold, meaning

_TEST = re.compile("!=|<>|<=|>=|==|[=<>]")
_SPELLINGS = {"<>": "!=", "==": "="}


def without_unasked_columns(project: Project, given: Mapping[int, Role]) -> Project:
    """The window shows a likely price or category by itself. A program expects no such column."""
    layout, unasked = project.layout, {Role.GROUP, Role.SHOWN}
    if layout.rated_columns != layout.columns(Role.CRITERION):
        unasked.add(Role.CRITERION)
    titles, shown = column_titles(project.sheet, layout), set(layout.columns(Role.SHOWN))
    prices = (c for c in shown - given.keys() if "price" in meaning(titles[c]).concepts)
    price = min(prices, default=None)
    roles = [
        Role.IGNORED if role in unasked and column not in (*given, price) else role
        for column, role in enumerate(layout.roles)
    ]
    return replace(project, layout=layout.changed(roles=roles), unasked_price=price)


def with_scope(project: Project, arguments: Namespace, given: Mapping[int, Role]) -> Project:
    """A saved project keeps its filter, and `--where` narrows that further."""
    scope, titles = project.scope, column_titles(project.sheet, project.layout)
    conditions = _merged([_condition(text, titles) for text in arguments.where])
    scope = scope.changed(filters=[*scope.filters, *conditions])
    if Role.GROUP in given.values():
        scope = scope.changed(within=True, opened=None)
    if arguments.source_row:
        scope = scope.changed(source_row=True)
    project = replace(project, scope=scope)
    header = arguments.value_by or arguments.value_by_more
    return (
        _with_value(project, find_column(titles, header), bool(arguments.value_by_more))
        if header
        else project
    )


def with_question(project: Project, arguments: Namespace) -> Project:
    """A target, a cut and a change apply together, and beside those in force in a saved file."""
    settings = project.settings
    if arguments.target or arguments.top or arguments.change_at:
        return replace(project, settings=settings.in_force().changed(ask=None))
    return replace(project, settings=settings.changed(ask=arguments.ask or settings.ask))


def _with_value(project: Project, column: int, wants_more: bool) -> Project:
    roles = list(project.layout.roles)
    if roles[column] not in (Role.IGNORED, Role.SHOWN, Role.DATE):
        raise Refusal(f"Value cannot be judged by the column that is in use as {roles[column]}.")
    roles[column] = Role.SHOWN
    scope: Scope = project.scope.changed(against=column, wants_more=wants_more)
    price = None if project.unasked_price == column else project.unasked_price
    return replace(
        project, layout=project.layout.changed(roles=roles), scope=scope, unasked_price=price
    )


def _condition(text: str, titles: list[str]) -> Condition:
    """A header may itself hold one of the signs, as "Price <5" does."""
    splits = list(_TEST.finditer(text))
    if not splits:
        raise Refusal(f"Write --where {quoted(text)} as HEADER=VALUE, or with != < <= > or >=.")
    known = set(map(fold, titles))
    sign = next((each for each in splits if fold(text[: each.start()]) in known), splits[0])
    return Condition.model_validate(
        {
            "column": find_column(titles, text[: sign.start()]),
            "test": _SPELLINGS.get(sign[0], sign[0]),
            "values": [text[sign.end() :].strip()],
        }
    )


def _merged(conditions: list[Condition]) -> list[Condition]:
    """Several values for one column mean any of them, as ticks in a spreadsheet's filter do."""
    merged: dict[object, Condition] = {}
    for place, each in enumerate(conditions):
        key = (each.column, each.test) if each.test in ("=", "!=") else place
        earlier = merged[key].values if key in merged else ()
        merged[key] = each.model_copy(update={"values": earlier + each.values})
    return list(merged.values())
