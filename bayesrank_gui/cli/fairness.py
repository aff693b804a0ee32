"""The options for raters, criteria and time, and why one of them cannot be used."""

from argparse import Namespace
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.stages.narrowing import can_use_dates
from bayesrank_gui.analysis.words import listed
from bayesrank_gui.cli.messages import Refusal
from bayesrank_gui.project.editing.weighing import weights_of
from bayesrank_gui.project.narrowing.dating import has_periods, read_split, split_as_stored
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.cells.answers import answer_key
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.guess.details.orders import scale_of_answers
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import Role, what_is_missing
from bayesrank_gui.tables.shapes.criteria import Criteria
from bayesrank_gui.tables.vocabulary import fold

_ROUNDED_OFF = 1  # Points, so that three weights of 33% will do.


def with_naming_column(
    project: Project, given: dict[int, Role], answers: Sequence[str]
) -> dict[int, Role]:
    """One `--column criterion=` of words that are no answers is the column that names them."""
    criteria = [column for column, role in given.items() if role is Role.CRITERION]
    if len(criteria) != 1:
        return given
    column, body = project.sheet.columns[criteria[0]], slice(project.layout.body_start, None)
    is_text = numbers_of(column).are(State.TEXT)[body]
    words = Counter(column.cells[body][is_text][:1000].tolist())
    is_ordered = set(map(answer_key, answers)) & set(map(answer_key, words))
    if 2 * is_text.sum() <= column.filled[body].sum() or is_ordered or scale_of_answers(words, ()):
        return given
    return given | {criteria[0]: Role.CRITERION_NAME}


def with_fairness(project: Project, arguments: Namespace) -> Project:
    changes: dict[str, object] = {}
    if arguments.raters:
        changes["raters"] = arguments.raters == "on"
    if arguments.repeats:
        changes["repeats"] = arguments.repeats
    if arguments.row_spread:
        changes["row_spread"] = arguments.row_spread == "on"
    if arguments.wild_values:
        changes["wild_values"] = arguments.wild_values == "tame"
    if arguments.half_life:
        changes["half_life"] = None if arguments.half_life == "off" else arguments.half_life
    is_read = not (what_is_missing(project.layout.roles) or project.questions)
    if is_read and (changes.get("half_life") or arguments.change_at):
        if Role.DATE not in project.layout.roles:
            raise Refusal("No column is known to hold dates. Name it with --column date=HEADER.")
        if changes.get("half_life") and has_periods(project):
            raise Refusal("--half-life needs dates, and this table has only numbered periods.")
        if arguments.change_at:
            changes["change_at"] = split_as_stored(
                project, read_split(project, arguments.change_at)
            )
    return replace(project, settings=project.settings.changed(**changes))


def with_weights(project: Project, reading: Reading, typed: Mapping[str, str]) -> Project:
    if not typed or reading.observations is None or project.questions:
        return project
    criteria = _criteria_for("--weight", reading)
    given = {_find_criterion(criteria, name): _weight(weight) for name, weight in typed.items()}
    signs = {weight.strip().endswith("%") for weight in typed.values() if _weight(weight)}
    if len(signs) > 1:
        raise Refusal("Write every weight with a % sign, or none of them.")
    # A bare 2 means twice as much as the others, so beside it they do not keep their points.
    layout = project.layout.changed(adds_points=False) if False in signs else project.layout
    weights = weights_of(project.settings, layout, criteria.names) | given
    if True in signs:
        weights = _as_percentages(weights, criteria.names, set(given))
    if not any(weights.values()):
        raise Refusal("At least one criterion needs a weight above 0.")
    return replace(
        project, settings=project.settings.changed(weights=project.settings.weights | weights)
    )


def with_reversed(project: Project, typed: Sequence[str]) -> Project:
    if not typed or (reading := read(project.sheet, project.layout)).observations is None:
        return project
    names = (_find_criterion(_criteria_for("--reverse", reading), name) for name in typed)
    return decide(project, Choice(reversed_criteria=tuple(names)))


def check_fairness(analysis: Analysis, listing: Listing, arguments: Namespace) -> None:
    assert analysis.adjusted
    asked = "--raters on" if arguments.raters == "on" else ""
    asked = asked or (f"--repeats {arguments.repeats}" if arguments.repeats else "")
    if asked and analysis.adjusted.seen.rater is None:
        raise Refusal(
            f"{asked} needs single ratings and who gave each. Name that column with "
            "--column rater=HEADER."
        )
    is_named = Role.DATE in dict(arguments.column)
    if arguments.half_life not in (None, "off") and not (
        is_named or can_use_dates(analysis.project, analysis.narrowed.whole)
    ):
        raise Refusal(
            f"Each {listing.first.noun} has one row, so its date may not say when it was rated. "
            "If it does, name it with --column date=HEADER."
        )
    every = [group.results.periods for group in listing.groups]
    if arguments.change_at and all(p and np.isnan(p.change.p_improved).all() for p in every):
        when = quoted(arguments.change_at)
        raise Refusal(f"No {listing.first.noun} was rated both before {when} and from then on.")


def _criteria_for(option: str, reading: Reading) -> Criteria:
    if not (criteria := reading.criteria):
        raise Refusal(f"{option} needs several criteria. Name each with --column criterion=HEADER.")
    if criteria.beside:
        raise Refusal(
            f"This table is ranked by its own overall rating, so {option} would change nothing. "
            "Set that aside with --column ignored=HEADER."
        )
    return criteria


def _find_criterion(criteria: Criteria, typed: str) -> str:
    keys = map(fold, criteria.labels + criteria.names)
    if (name := dict(zip(keys, criteria.names * 2, strict=True)).get(fold(typed))) is None:
        known = listed(list(map(quoted, criteria.labels)))
        raise Refusal(f"There is no criterion {quoted(typed)}. The criteria are {known}.")
    return name


def _as_percentages(
    weights: Mapping[str, float], names: Sequence[str], typed: set[str]
) -> dict[str, float]:
    """The other criteria share what is left, in the proportions that they had."""
    given = {name: weights[name] for name in names if name in typed}
    rest = {name: weights[name] for name in names if name not in typed}
    left, others = 100 - sum(given.values()), sum(rest.values())
    if left < -_ROUNDED_OFF or (left > _ROUNDED_OFF and not others):
        raise Refusal(f"The weights add up to {100 - left:g}%, not to 100%.")
    return given | {name: max(left, 0) * each / (others or 1) for name, each in rest.items()}


def _weight(text: str) -> float:
    try:
        return float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise Refusal(f"The weight {quoted(text)} is not a number.") from None
