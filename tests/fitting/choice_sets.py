"""What a labelled table teaches: the guesser's rival choices, and which of them are right."""

import math
import re
import shlex
from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.cli.messages import find_column
from bayesrank_gui.cli.questions import why_unranked
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import Score, weights
from bayesrank_gui.tables.guess.contests.places import placings_in
from bayesrank_gui.tables.guess.orientation import unassigned_layout
from bayesrank_gui.tables.guess.readings.namings import namings
from bayesrank_gui.tables.guess.readings.options import Option, candidates, merged, options_of
from bayesrank_gui.tables.guess.sheets import sheet_scores
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.roles import Role, shape_of, what_is_missing
from bayesrank_gui.tables.sources.workbook.book import Workbook

_MOST_RIVALS, _MOST_READ = 250, 10
_ALSO_FAIR, _OTHER_LABELS = 0.5, 0.1


@dataclass
class ChoiceSet:
    case: str
    kind: str
    terms: list
    """For each rival, the names of its tables of weights, each with its features."""
    offsets: list
    ceilings: list
    merits: list
    """1 for the right one, less for one that is also fair, and 0 for the rest."""


def choice_set(case, kind, scores, merits, ceilings=None):
    terms = [[(table.name, features) for table, features in each.terms] for each in scores]
    offsets = [each - sum(table.score(f) for table, f in each.terms) for each in scores]
    return ChoiceSet(case, kind, terms, offsets, ceilings or [math.inf] * len(scores), merits)


def value_of(options, name):
    return options[options.index(name) + 1] if name in options else None


def choice_sets(name, case, data):
    sheet = value_of(case.get("by_hand", []), "--sheet")
    project = (opened := open_data(data, "table", sheet)).project
    table = ProfiledTable(project.sheet, project.layout, {})
    if len(opened.sheet_names) > 1 and not case.get("refused"):
        yield _of_sheets(name, case, data, sheet or project.source.sheet)
    found = sorted(candidates(table), key=lambda each: -each.total)
    is_hopeless = case.get("refused") and not ("text" in case and "says" in case)
    right = [] if is_hopeless else _right_options(case, project, table, sheet)
    merits = [_merit(table, each, right, place < _MOST_READ) for place, each in enumerate(found)]
    kept = [
        place for place, merit in enumerate(merits) if place < _MOST_RIVALS or (merit and right)
    ]
    if right or case.get("refused"):
        yield choice_set(
            name,
            "reading",
            [Score(0), *(found[place].total + found[place].extent for place in kept)],
            [float(not right), *(merits[place] for place in kept)],
            [math.inf, *(weights("shape", found[place].shape).most for place in kept)],
        )
    if of_rows := [
        (o, merit)
        for o, merit in right
        if Role.ITEM not in o.candidate.roles.values() and o.subject == o.names
    ]:
        ways = namings(table)
        merits = [
            max(merit * _fairness(table, way, option) for option, merit in of_rows) for way in ways
        ]
        yield choice_set(name, "naming", [way.score for way in ways], merits)


def _of_sheets(name, case, data, right):
    book, fair = Workbook(data), [value_of(each, "--sheet") for each in case.get("also", [])]
    samples = [book.sample(each, 200) for each in book.names]
    scores = sheet_scores([ProfiledTable(each, unassigned_layout(each), {}) for each in samples])
    merits = [1.0 if each == right else _ALSO_FAIR * (each in fair) for each in book.names]
    return choice_set(name, "sheet", scores, merits)


def _fairness(table, naming, right):
    other = Option(table, right.candidate, naming.columns, naming.rows, 0)
    return (
        1.0
        if (other.names, other.rows) == (right.names, right.rows)
        else _OTHER_LABELS * (other.key == right.key)
    )


def _merit(table, candidate, right, is_read):
    if what_is_missing(list(candidate.roles.values())):
        return float(not right)
    own = tuple(index for index, role in candidate.roles.items() if role is Role.ITEM)
    if not right:  # A reading that is then refused is right too.
        return float(is_read and Option(table, candidate, own, "apart", 0).reading.ratings is None)
    for option, merit in right:
        takes_names = not own and Role.ANSWERS not in candidate.roles.values()
        names, rows = (option.names, option.rows) if takes_names else (own, "apart")
        other = Option(table, candidate, names, rows, 0)
        is_free = not takes_names or candidate.roles.keys().isdisjoint(names)
        if is_free and (other.key == option.key or (is_read and other.gives_same_as(option))):
            return merit
    return 0.0


def _right_options(case, project, table, sheet):
    said = [
        (each, _ALSO_FAIR) for each in case.get("also", []) if value_of(each, "--sheet") == sheet
    ]
    case = {"by_hand": shlex.split(case.get("asks", [("", "")])[0][1]), **case}
    if "--column" in case["by_hand"]:
        return [
            (_option(project, table, each), merit) for each, merit in [(case["by_hand"], 1), *said]
        ]
    # The label gives only the result, or the options that answer a question.
    for option in merged(options_of(table).whole)[:_MOST_READ]:
        if _gives(case, decide(project, option.choice)):
            shape = shape_of(option.choice.roles)
            roles = {
                i: r
                for i, r in option.candidate.roles.items()
                if r is not Role.ITEM or not shape.has_row_per_item
            }
            return [(replace(option, candidate=replace(option.candidate, roles=roles)), 1)]
    return []


def _option(project, table, options):
    titles = column_titles(project.sheet, project.layout)
    pairs = [options[at + 1].split("=", 1) for at, word in enumerate(options) if word == "--column"]
    said = [role for role, _ in pairs]
    amounts = "average" if "count" in said else "rating"
    amounts = amounts if said.count("amount") < 2 else "judge" if "item" in said else "answers"
    roles = {
        find_column(titles, header): Role(amounts if role == "amount" else role)
        for role, header in pairs
    }
    if "--lower-is-better" in options:  # Then a grid of ranks means what one of places does.
        grid = {i: Role.PLACE for i in sorted(roles) if roles[i] in (Role.ANSWERS, Role.JUDGE)}
        roles |= grid if grid and placings_in([table.columns[i] for i in grid]) else {}
    names = tuple(sorted(index for index, role in roles.items() if role is Role.ITEM))
    if shape_of(list(roles.values())).has_row_per_item:
        roles = {index: role for index, role in roles.items() if role is not Role.ITEM}
    rows = "pooled" if "--pool" in options and Role.ITEM not in roles.values() else "apart"
    rows = "once" if "--drop-duplicates" in options else rows
    return Option(table, Candidate("", roles, Score(0), frozenset()), names, rows, 0)


def _gives(case, project):
    if said := case["asks"][0][0] if "asks" in case else case.get("refused") and case["says"]:
        analysis = analyse(project)
        return not analysis.results and bool(re.search(said, why_unranked(analysis), re.IGNORECASE))
    results = analyse(replace(project, questions=())).results
    if not results or len(results.ranked) != case.get("ranked"):
        return False
    found = [
        (results.names[i], results.value("ratings", i), results.value("average", i))
        for i in results.ranked
    ]
    return all(
        any(
            name.removeprefix("*") in " ".join(own.split())
            and np.allclose(figures, wanted, atol=1e-4)
            for own, *figures in found
        )
        for name, wanted in case.get("items", {}).items()
    )
