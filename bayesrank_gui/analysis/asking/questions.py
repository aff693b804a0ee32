"""The words of a question about how to read the table, and of its choices."""

from collections.abc import Sequence

from bayesrank_gui.analysis.asking.line import measure_text
from bayesrank_gui.analysis.words import capitalised, counted, listed
from bayesrank_gui.core.measures import AVERAGE, CHOICES, amount
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles, short_names
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice, Topic
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role, Shape

_MOST_NAMED = 3
_HOW = {
    Shape.SUMMARY: "Each cell holds a rating and its count",
    Shape.REVIEWS: "Each row is one rating",
    Shape.SURVEY: "Each row is one person’s answers",
    Shape.PANEL: "Each column is one judge",
    Shape.LEVELS: "Each column counts one star or answer",
}


def question_text(project: Project) -> tuple[str, str]:
    """Why there is no ranking yet, and what the user is asked."""
    question, titles = project.questions[0], column_titles(project.sheet, project.layout)
    first, subject = question.choices[0], _named(titles, project.layout.rated_columns)
    match question.topic:
        case Topic.NOT_RATINGS:
            return (
                "This does not look like a table of ratings.",
                "If it is one, what would you like to rank?",
            )
        case Topic.COLUMNS if len(question.choices) == 1:
            return "It is not certain how to read this table.", "Is this what you mean?"
        case Topic.COLUMNS:
            return "This table can be read in more than one way.", "Which ranking do you want?"
        case Topic.TOTAL:
            cells = list(filter(str.strip, project.sheet.row(first.skipped_rows[0])))
            name = quoted(next((cell for cell in cells if not cell[0].isdigit()), cells[0]))
            return (
                f"Is {name} a total?",
                "Its numbers are near the sum of the others, but not equal.",
            )
        case Topic.CODE:
            assert first.no_answers
            code = first.no_answers[-1]
            return f"What does {code} mean in {subject}?", "Some tables use it for “no answer”."
        case Topic.SCALE:
            return (
                f"What is the scale of {subject}?",
                "Its ratings fit no usual scale, or not the one that it names.",
            )
        case Topic.MEASURE:
            return f"What do the numbers in {subject} stand for?", "They fit more than one measure."
        case Topic.WHOLE:
            return (
                f"Is 0.5 in {subject} a half, or half of one percent?",
                "Its cells have no % sign, so it could be either.",
            )
        case Topic.REVERSAL:
            return (
                f"Is it better for {_all_named(first.reversed_criteria or ())} to be low or high?",
                "In the total, high is better for the other criteria.",
            )
        case Topic.DIRECTION:
            return (
                f"Is it better for {subject} to be low or high?",
                "The ranking turns on this, and the header does not say.",
            )


def choice_text(choice: Choice, decided: Project, reading: Reading) -> tuple[str, str]:
    """A title and a line under it, for a choice that leads to this project and reading."""
    layout = decided.layout
    if choice.roles is not None:
        once = "; rows that repeat another exactly count once" * choice.drops_duplicates
        how = _how(layout, reading.titles)
        if reading.given and layout.measure not in (None, AVERAGE.id, amount.CHOICE.id):
            how += f", taking {measure_text(layout, reading.given)}"
        return _ranked(layout, reading), how + once
    if choice.lower_is_better is not None:
        side, end = ("Low", "lowest") if choice.lower_is_better else ("High", "highest")
        return f"{side} is better", f"The {end} comes first"
    if choice.reversed_criteria:
        return "Low is better", "A high rating there lowers the total"
    if choice.reversed_criteria is not None:
        return "High is better", "It counts like the other criteria"
    if choice.no_answers:
        return f"{choice.no_answers[-1]} means no answer", "Those cells are not counted"
    if choice.measure and reading.given:
        title = f"Rank by {measure_text(layout, reading.given)}"
        return title, capitalised(CHOICES[choice.measure].example)
    if choice.scale:
        low, high = choice.scale
        return f"Ratings run from {low:g} to {high:g}", f"So {(low + high) / 2:g} is halfway"
    if choice.whole:
        return (
            ("0.5 is 50%", "They are fractions")
            if choice.whole == 1
            else ("0.5 is 0.5%", "They are percentages")
        )
    if choice.skipped_rows:
        return "It is a total", "It is left out of the ranking"
    return "It is a name like the others", "It is ranked with them"


def _ranked(layout: Layout, reading: Reading) -> str:
    """ "Rank 6 product lines by “Rating”"."""
    titles, rated, names = reading.titles, layout.rated_columns, layout.column(Role.ITEM)
    if layout.shape is Shape.SURVEY:
        return f"Rank {_named(titles, rated)}"
    what = counted(len(reading.names), "row" if names is None else reading.noun)
    if names is not None and len(set(reading.names)) < 0.7 * len(reading.names):
        what = f"{counted(len(reading.names), 'row')} of {quoted(titles[names])}"
    elif names is not None and reading.noun == "item":
        what += f" in {quoted(titles[names])}"
    if layout.shape is Shape.YES_NO:
        return f"Rank {what} by {_share(layout, titles)}"
    return f"Rank {what} by {_named(titles, rated)}"


def _share(layout: Layout, titles: Sequence[str]) -> str:
    good, bad = layout.column(Role.POSITIVE), layout.column(Role.NEGATIVE)
    if good is not None:
        return f"the most {quoted(titles[good])}"
    assert bad is not None
    return f"the fewest {quoted(titles[bad])}"


def _how(layout: Layout, titles: Sequence[str]) -> str:
    assert layout.shape
    count, bad = layout.column(Role.COUNT), layout.column(Role.NEGATIVE)
    if layout.holds_amounts and count is None:
        return (
            "Each row is one value" if layout.shape is Shape.REVIEWS else "Each cell is one value"
        )
    if layout.holds_amounts and count is not None:
        return f"Each row sums up as many values as {quoted(titles[count])} says"
    if count is None and bad is not None:
        text = f"Against {quoted(titles[bad])}"
    elif count is None:
        text = _HOW[layout.shape]
    elif layout.shape is Shape.YES_NO:
        text = f"Out of {quoted(titles[count])}"
    elif layout.shape is Shape.AVERAGE:
        text = f"As an average of as many ratings as {quoted(titles[count])} says"
    elif layout.shape is Shape.PERCENT:
        text = f"As a percentage of {quoted(titles[count])}"
    else:
        text = f"{quoted(titles[count])} says how many ratings each row stands for"
    rated = layout.rated_columns
    if layout.roles[rated[0]] is Role.CRITERION and count is None and len(rated) > 1:
        text = "Those columns are averaged in each row"
    if layout.packing == "list":
        text = "Each cell lists several ratings"
    if (naming := layout.column(Role.CRITERION_NAME)) is not None:
        return f"{text}; {quoted(titles[naming])} names the criterion"
    return f"{text}; rows with the same name are added up" if layout.pooled else text


def _all_named(names: Sequence[str]) -> str:
    return _named(names, range(len(names)))


def _named(titles: Sequence[str], columns: Sequence[int]) -> str:
    names = short_names([titles[column] for column in columns]) if columns else []
    if len(names) <= _MOST_NAMED:
        return listed(list(map(quoted, names)))
    if columns[-1] - columns[0] < len(columns):
        return f"the {len(names):,} columns from {quoted(names[0])} to {quoted(names[-1])}"
    return listed([*map(quoted, names[:2]), f"{len(names) - 2:,} more columns"])
