"""Sentences about the table: what was read, or what stands in the way of a ranking."""

from collections.abc import Iterator

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.questions import question_text
from bayesrank_gui.analysis.text.scope import scope_obstacle
from bayesrank_gui.analysis.text.update import update_notes
from bayesrank_gui.analysis.text.words import counted, listed, plural
from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing

ROLE_LABELS = {
    Role.ITEM: "Name",
    Role.AVERAGE: "Average",
    Role.PERCENT: "Percentage",
    Role.COUNT: "Count",
    Role.POSITIVE: "Positive",
    Role.NEGATIVE: "Negative",
    Role.LEVEL: "Level",
    Role.SUMMARY: "Rating + count",
    Role.RATING: "One rating",
    Role.ANSWERS: "Answers",
    Role.JUDGE: "Judge",
    Role.CRITERION: "Criterion",
    Role.CRITERION_NAME: "Which criterion",
    Role.SD: "Deviation",
    Role.RATER: "Rater",
    Role.DATE: "Date",
    Role.GROUP: "Group",
    Role.SHOWN: "Extra",
    Role.IGNORED: "Not used",
}
ROLE_MEANINGS = {
    Role.ITEM: "what was rated",
    Role.AVERAGE: "the average rating, such as 4.6",
    Role.PERCENT: "the share of positive ratings",
    Role.COUNT: "the number of ratings",
    Role.POSITIVE: "the number of positive ratings",
    Role.NEGATIVE: "the number of negative ratings",
    Role.LEVEL: "how many gave this star or answer",
    Role.SUMMARY: "both in one cell, such as 4.5 (120)",
    Role.RATING: "one review in each row",
    Role.ANSWERS: "a survey's answers about one item",
    Role.JUDGE: "one judge's scores for the items in the rows",
    Role.CRITERION: "one of several ratings that make up a total",
    Role.CRITERION_NAME: "which of several criteria the row's rating is for",
    Role.SD: "the standard deviation of the ratings",
    Role.RATER: "who gave the rating",
    Role.DATE: "when it was given",
    Role.GROUP: "a category that the item belongs to",
    Role.SHOWN: "a fact about the item, such as its price",
    Role.IGNORED: "keep the column but do not rank by it",
}
_MOST_NAMED = 7
_SHAPES = {
    Shape.YES_NO: "yes/no counts",
    Shape.PERCENT: "a percentage and a count",
    Shape.AVERAGE: "an average and a count",
    Shape.LEVELS: "counts for each level",
    Shape.SUMMARY: "a rating and a count in one cell",
    Shape.REVIEWS: "one row for each review",
    Shape.SURVEY: "a survey with a column for each item",
    Shape.PANEL: "a column for each judge",
}


def what_was_read(analysis: Analysis) -> str:
    reading, layout, sheet = (
        analysis.narrowed.whole,
        analysis.project.layout,
        analysis.project.sheet,
    )
    if reading.ratings is None or layout.shape is None or not analysis.listing:
        rows = counted(sheet.height - layout.body_start, "row")
        return f"Read {rows} and {counted(sheet.width, 'column')}."
    measure, terms = reading.ratings.measure, analysis.listing.first.terms
    shape = _SHAPES[layout.shape]
    if layout.shape is Shape.LEVELS and Role.COUNT in layout.roles:
        shape = "shares for each level and a count"
    if terms.bad:
        shape = f"counts of {terms.bad}"
    if layout.packing == "list":
        shape = "lists of ratings"
    if reading.criteria and not reading.criteria.beside:
        shape += f", with {len(reading.criteria.names)} criteria combined"
    ends = "" if measure.yes_no else f", on a scale of {measure.low:g} to {measure.high:g}"
    if measure.words and not known_scale(dict.fromkeys(map(answer_key, measure.words), 1)):
        ends += f", from {quoted(measure.words[0])} up to {quoted(measure.words[-1])}"
    direction = f", where {terms.reversal}" if analysis.project.settings.lower_is_better else ""
    items = counted(len(reading.names), reading.noun)
    ratings = terms.count(reading.ratings.count.sum())
    text = f"Read {items} and {ratings}, as {shape}{ends}{direction}."
    if analysis.narrowed.passes is not None and (used := analysis.reading.ratings):
        text += f" In use: {terms.count(used.count.sum())}."
    return text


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
    if reading.needs_order:
        named = [quoted(answer) for answer in reading.answers[:_MOST_NAMED]]
        more = [f"{len(reading.answers) - _MOST_NAMED} more"] * (len(reading.answers) > _MOST_NAMED)
        return "These answers need an order.", f"Which is best: {listed(named + more, 'or')}?"
    if missing:
        return _missing_column(analysis, missing)
    if len(reading.problems):
        return "No row can be ranked yet.", problem_text(analysis, 0)
    return f"None of these {plural(reading.noun)} has any ratings.", "Add ratings to rank them."


def notes_summary(analysis: Analysis) -> str:
    problems = analysis.reading.problems
    if not len(problems):
        return "No cell needs correcting."
    cells = f"{counted(len(problems), 'cell')} cannot be used"
    lost = len(problems.costly_rows)
    if analysis.project.layout.shape in (Shape.SURVEY, Shape.PANEL) or not lost:
        return f"{cells}. The other answers in each row still count."
    return f"{cells}, which leaves out {counted(lost, 'row')}. Click one to correct it."


def problem_text(analysis: Analysis, index: int) -> str:
    problems = analysis.reading.problems
    row, column = int(problems.rows[index]), int(problems.columns[index])
    cell = "" if analysis.project.is_anonymous else analysis.project.sheet.cell(row, column)
    reason = problems.explain(index, cell)
    return f"{_row_name(analysis, row)}, {quoted(analysis.reading.titles[column])}: {reason}"


def remark_text(analysis: Analysis, index: int) -> str:
    remark = analysis.reading.remarks[index]
    text = remark.unquoted if analysis.project.is_anonymous and remark.unquoted else remark.text
    return text if remark.row is None else f"{_row_name(analysis, remark.row)}: {text}"


def omissions(analysis: Analysis, most_problems: int) -> Iterator[str]:
    """Everything that was left out or is worth a second look."""
    reading = analysis.reading
    yield from (problem_text(analysis, i) for i in range(min(len(reading.problems), most_problems)))
    if (more := len(reading.problems) - most_problems) > 0:
        yield f"{counted(more, 'more cell')} cannot be used."
    yield from (remark_text(analysis, index) for index in range(len(reading.remarks)))
    yield from unranked(analysis)


def unranked(analysis: Analysis) -> Iterator[str]:
    if listing := analysis.listing:
        results, rated = listing.first, sum(len(group.results.rated) for group in listing.groups)
        if few := rated - listing.ranked_count:
            least = results.terms.count(results.settings.min_ratings)
            yield f"Not ranked, with fewer than {least}: {counted(few, results.noun)}."
        if unrated := len(listing.names) - rated:
            yield f"Not ranked, with no {results.terms.units}: {counted(unrated, results.noun)}."
        yield from update_notes(listing)


def _row_name(analysis: Analysis, row: int) -> str:
    """As the window numbers it, and as the spreadsheet does where that differs."""
    number = analysis.project.layout.row_number(row)
    if number < 1:
        return f"Line {row + 1:,} of the sheet"
    return f"Row {number:,}" + (f" (line {row + 1:,} of the sheet)" if number != row + 1 else "")


def _missing_column(analysis: Analysis, missing: tuple[Role, ...]) -> tuple[str, str]:
    layout, titles = analysis.project.layout, analysis.reading.titles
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
            "percentages, or counts of good or bad outcomes.",
        )
    if missing == (Role.ITEM,):
        return "What are these ratings of?", "Choose the column that names the things to rank."
    if missing == (Role.LEVEL,):
        return "One more column is needed.", "Choose a column for each star or answer."
    return (
        f"What is {quoted(titles[layout.rated_columns[0]])} out of?",
        "Choose the column with the total number of cases, or the one with the other outcomes.",
    )
