"""The words of a question about how to read the table, and of its choices."""

from collections.abc import Sequence

from bayesrank_gui.analysis.asking.contests import result_choice, result_question
from bayesrank_gui.analysis.asking.line import measure_text
from bayesrank_gui.analysis.asking.readings import named
from bayesrank_gui.analysis.words import capitalised
from bayesrank_gui.core.measures import CHOICES
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.reading import Reading


def question_text(project: Project) -> tuple[str, str]:
    """Why there is no ranking yet, and what the user is asked."""
    question, titles = project.questions[0], column_titles(project.sheet, project.layout)
    first, subject = question.choices[0], named(titles, project.layout.rated_columns)
    match question.topic:
        case Topic.NOT_RATINGS | Topic.COLUMNS:
            return _about_columns(question, titles)
        case Topic.SHARES:
            return (
                "Each row adds up to 100, so these look like percentages with no count.",
                "Add a column with the number of ratings. Or does each really have 100?",
            )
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
        case Topic.RESULT:
            return result_question(project)
        case Topic.DIRECTION:
            return (
                f"Is it better for {subject} to be low or high?",
                "The ranking turns on this, and the header does not say.",
            )


def _about_columns(question: Question, titles: Sequence[str]) -> tuple[str, str]:
    first, is_unlikely = question.choices[0], question.topic is Topic.NOT_RATINGS
    doubt = "This does not look like a table of ratings." if is_unlikely else ""
    if len(question.choices) == 1:
        return doubt or "It is not certain how to read this table.", "Is this what you mean?"
    if question.is_about_subjects:
        if doubt:
            return doubt, "If it is one, what do you want to rank?"
        return "What do you want to rank?", "This table can be read in more than one way."
    asked = f"Rank {named(titles, first.subject) if first.subject else 'the rows'} by what?"
    return (doubt, asked) if doubt else (asked, "This table can be read in more than one way.")


def choice_text(choice: Choice, decided: Project, reading: Reading) -> tuple[str, str]:
    """A title and a line under it, for a detail that leads to this project and reading."""
    layout = decided.layout
    if choice.code or choice.crossed is not None:
        return result_choice(decided, choice)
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


def _all_named(names: Sequence[str]) -> str:
    return named(names, range(len(names)))
