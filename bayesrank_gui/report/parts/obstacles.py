"""What stands in the way of a ranking, and the cure."""

import numpy as np

from bayesrank_gui.analysis.asking.contests import missing_text
from bayesrank_gui.analysis.asking.questions import question_text
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.plan import row_conditions, weights_in
from bayesrank_gui.analysis.results.filters import filter_text
from bayesrank_gui.analysis.words import counted, first_few, listed, plural
from bayesrank_gui.project.narrowing.filtering import (
    DayOrderUnknown,
    passing_rows,
    unreadable_example,
)
from bayesrank_gui.tables.names import categories_of
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, what_is_missing

_MOST_NAMED = 7
_MOST_VALUES = 8


def obstacle(analysis: Analysis) -> tuple[str, str] | None:
    """Why there is no ranking, and the cure."""
    project, reading, listing = analysis.project, analysis.reading, analysis.listing
    if listing and listing.ranked_count:
        return None
    if blocked := scope_obstacle(analysis):
        return blocked
    if results := listing and listing.first:
        least = results.terms.count(project.settings.min_ratings)
        return f"No {results.noun} has at least {least}.", "Lower the minimum number of ratings."
    if project.sheet.height <= project.layout.body_start:
        return "There are no rows of ratings yet.", "Give each item a name, a rating and a count."
    missing = what_is_missing(project.layout.roles)
    if project.questions and missing == (Role.COUNT,):
        cause, _ = _missing_column(analysis, missing)
        return (
            cause,
            "Add a column with that count, choose the one that has it, or rank another way.",
        )
    if project.questions:
        return question_text(project)
    if reading.obstacle:
        return reading.obstacle
    if reading.needs_order:
        named = [quoted(answer) for answer in reading.answers[:_MOST_NAMED]]
        more = [f"{len(reading.answers) - _MOST_NAMED} more"] * (len(reading.answers) > _MOST_NAMED)
        return "These answers need an order.", f"Which is best: {listed(named + more, 'or')}?"
    if missing:
        return _missing_column(analysis, missing)
    if len(reading.problems):
        return "No row can be ranked yet.", problem_text(analysis, 0)
    return f"None of these {plural(reading.noun)} has any ratings.", "Add ratings to rank them."


def problem_text(analysis: Analysis, index: int) -> str:
    problems = analysis.reading.problems
    row, column = int(problems.rows[index]), int(problems.columns[index])
    cell = "" if analysis.project.is_anonymous else analysis.project.sheet.cell(row, column)
    reason = problems.explain(index, cell)
    return f"{row_name(analysis, row)}, {quoted(analysis.reading.titles[column])}: {reason}"


def row_name(analysis: Analysis, row: int) -> str:
    """As the spreadsheet numbers it. It must not pass for an item that is called "Row 8"."""
    of_what = " of the sheet" if analysis.project.layout.names_lag_rows_by else ""
    return f"Row {row + 1:,}{of_what}"


def _missing_column(analysis: Analysis, missing: tuple[Role, ...]) -> tuple[str, str]:
    layout, titles = analysis.project.layout, analysis.reading.titles
    if layout.is_contest:
        return missing_text(missing)
    for role, what in ((Role.AVERAGE, "averages"), (Role.PERCENT, "percentages")):
        if missing == (Role.COUNT,) and (column := layout.column(role)) is not None:
            return (
                f"{quoted(titles[column])} holds {what}, but no column clearly says how many "
                "ratings each is based on.",
                "Add a column with that count, or choose the one that has it. Without it, one "
                "person’s rating would look as sure as a thousand people’s.",
            )
    if len(missing) > 2:
        return (
            "Which column holds the ratings?",
            "None was recognised by its header. Choose what to rank by: ratings, averages, "
            "percentages, counts of outcomes or of events, or amounts. Amounts need several rows "
            "for each name, or a count and a standard deviation.",
        )
    if missing == (Role.ITEM,):
        return "What are these ratings of?", "Choose the column that names the things to rank."
    if missing == (Role.LEVEL,):
        return "One more column is needed.", "Choose a column for each star or answer."
    if missing == (Role.EVENTS,):
        return "What happened?", "Choose the column that counts the events, such as accidents."
    if Role.EXPOSURE in missing:
        return (
            f"What is {quoted(titles[layout.rated_columns[0]])} compared with?",
            "Choose the column that it is per, such as miles or hours, or the expected count.",
        )
    return (
        f"What is {quoted(titles[layout.rated_columns[0]])} out of?",
        "Choose the column with the total number of cases, or the one with the other outcomes.",
    )


def scope_obstacle(analysis: Analysis) -> tuple[str, str] | None:
    """The cause and the cure."""
    narrowed, project = analysis.narrowed, analysis.project
    if isinstance(narrowed.trouble, DayOrderUnknown):
        return str(narrowed.trouble), "Say which comes first."
    if narrowed.trouble:
        return str(narrowed.trouble), "Change or remove that choice."
    whole, used = narrowed.whole.ratings, narrowed.reading.ratings
    if analysis.listing or project.questions or whole is None or used is None:
        return None
    if not whole.count.any():
        return None
    if used.count.any() and _has_no_weight(analysis):
        return "Only criteria with a weight of 0 have ratings here.", "Give one of them a weight."
    if used.count.any():  # Many groups take a while, and this is shown in the meantime.
        return f"Ranking {counted(len(narrowed.group_names), 'group')}…", ""
    said = filter_text(row_conditions(project), narrowed.whole.titles)
    cause = (
        "The rows that pass the filter have no ratings."
        if len(used)
        else "No row passes the filter."
    )
    cure = _values_met(analysis) or _unreadable(analysis) or "Widen the filter, or remove it."
    return cause, f"{said} {cure}"


def _unreadable(analysis: Analysis) -> str:
    """Where most of the rows that were in question have nothing for a range to go by."""
    project, whole = analysis.project, analysis.narrowed.whole
    assert whole.observations
    is_rated = np.zeros(project.sheet.height, np.bool_)
    is_rated[whole.observations.row] = True
    for column, rows in analysis.narrowed.unjudged.items():
        others = [each for each in row_conditions(project) if each.column != column]
        if 2 * len(rows) > (is_rated & passing_rows(project, others)).sum():
            title, example = quoted(whole.titles[column]), unreadable_example(project, column)
            return (
                f"{title} has no number or date in {counted(len(rows), 'row')}. {example}".strip()
            )
    return ""


def _has_no_weight(analysis: Analysis) -> bool:
    seen = analysis.reading.observations
    project = analysis.project
    weights = np.array(weights_in(project.settings, project.layout, analysis.reading))
    if not seen or seen.criterion is None or not len(weights):
        return False
    return not (weights[seen.criterion] * seen.count).any()


def _values_met(analysis: Analysis) -> str:
    """For a value that is in no row at all, which is likely misspelled."""
    project, start = analysis.project, analysis.project.layout.body_start
    for condition in row_conditions(project):
        if condition.test == "=" and not passing_rows(project, [condition])[start:].any():
            column = project.sheet.columns[condition.column]
            met = categories_of(column, start + np.flatnonzero(column.filled[start:]))
            commonest = met.names[np.argsort(-met.counts, kind="stable")[:_MOST_VALUES]]
            named = first_few([quoted(name) for name in commonest], len(met.names))
            return f"That column holds {named or 'nothing'}."
    return ""
