"""The words on a choice of what to rank, or of what to rank it by."""

from collections.abc import Sequence

from bayesrank_gui.analysis.asking.contests import how_text
from bayesrank_gui.analysis.asking.line import measure_text
from bayesrank_gui.analysis.words import counted, listed, shortened
from bayesrank_gui.core.measures import AVERAGE, amount
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import fold

_MOST_NAMED, _LONGEST_HEADER = 3, 60
_HOW = {
    Shape.SUMMARY: "Each cell holds a rating and its count",
    Shape.REVIEWS: "Each row is one rating",
    Shape.SURVEY: "Each row is one person’s answers",
    Shape.PANEL: "Each column is one judge",
    Shape.LEVELS: "Each column counts one star or answer",
}


def reading_text(
    choice: Choice, decided: Project, reading: Reading, is_ordered: bool, is_first_step: bool
) -> tuple[str, str]:
    """A title and a line under it, for a choice that leads to this project and reading."""
    layout, titles = decided.layout, reading.titles
    if layout.is_contest:
        return _contest_text(choice, layout, reading, is_first_step)
    order = ", lowest first" if decided.settings.lower_is_better else ", highest first"
    order = order if is_ordered else ". You say next which end is best"
    if layout.shape is Shape.YES_NO:
        by, order = _share(layout, titles), ""
    else:
        by = named(titles, layout.rated_columns)
    how = _how(layout, titles)
    if (expected := layout.column(Role.EXPECTED)) is not None:
        how += f", compared with {quoted(titles[expected])}"
    if reading.given and layout.measure not in (None, AVERAGE.id, amount.CHOICE.id):
        how += f", taking {measure_text(layout, reading.given)}"
    if choice.drops_duplicates:
        how += "; rows that repeat another exactly count once"
    if layout.shape is Shape.SURVEY:
        return f"Rank {by}", how + _as_under(titles, layout.rated_columns) + order
    if not is_first_step:
        return f"By {by}", how + order
    what = f"Rank {what_is_ranked(layout, reading)}"
    if choice.only_names:
        return what, f"For example by {by}{order}"
    return what, f"By {by}{order}. {how}"


def _contest_text(
    choice: Choice, layout: Layout, reading: Reading, is_first_step: bool
) -> tuple[str, str]:
    titles, how = reading.titles, how_text(layout, reading.titles)
    by = named(titles, layout.rated_columns)
    if (winner := layout.column(Role.WINNER)) is not None:
        by = f"who beat whom, with {quoted(titles[winner])} the winner"
    elif layout.shape is Shape.GAMES:
        by = f"who beat whom in {by}"
    else:
        by = f"mean place in {by}" if Role.ITEM in layout.roles else "mean place"
    if not is_first_step:
        return f"By {by}", how
    if Role.ITEM in layout.roles:
        what = what_is_ranked(layout, reading)
    elif layout.shape is Shape.PLACES:
        what = named(titles, choice.subject)
    elif layout.shape is Shape.BALLOTS:
        first = quoted(shortened(titles[choice.subject[0]], _LONGEST_HEADER))
        what = f"{counted(len(reading.names), reading.noun)} in {first} and the other choices"
    else:
        what = f"{counted(len(reading.names), reading.noun)} in {named(titles, choice.subject)}"
    return f"Rank {what}", f"For example by {by}" if choice.only_names else f"By {by}. {how}"


def _as_under(titles: Sequence[str], columns: Sequence[int]) -> str:
    """The same things may be rated in several ways, which their names alone would not show."""
    name = short_names([titles[column] for column in columns])[0]
    alike = [title for title in titles if name in title]
    first = shortened(titles[columns[0]], _LONGEST_HEADER)
    return f", as under {quoted(first)}" if len(alike) > 1 and name != titles[columns[0]] else ""


def what_is_ranked(layout: Layout, reading: Reading) -> str:
    """ "6 product lines"."""
    names, size = layout.columns(Role.ITEM), len(reading.names)
    headers = listed([quoted(reading.titles[column]) for column in names])
    if not names:
        return counted(size, "row")
    if len(set(reading.names)) < 0.7 * size:
        return f"{counted(size, 'row')} of {headers}"
    is_plain = len(names) == 1 and fold(reading.titles[names[0]]).removesuffix("s") == reading.noun
    return counted(size, reading.noun) + ("" if is_plain else f" in {headers}")


def _share(layout: Layout, titles: Sequence[str]) -> str:
    good, bad = layout.column(Role.POSITIVE), layout.column(Role.NEGATIVE)
    if good is not None:
        return f"the highest share of {quoted(titles[good])}"
    assert bad is not None
    return f"the lowest share of {quoted(titles[bad])}"


def _how(layout: Layout, titles: Sequence[str]) -> str:
    assert layout.shape
    count, bad = layout.column(Role.COUNT), layout.column(Role.NEGATIVE)
    if layout.shape is Shape.RATE:
        exposure = layout.column(Role.EXPOSURE)
        text = "As events" if exposure is None else f"Per {quoted(titles[exposure])}"
        return f"{text}; rows with the same name are added up" if layout.pooled else text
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


def named(titles: Sequence[str], columns: Sequence[int]) -> str:
    names = short_names([titles[column] for column in columns]) if columns else []
    if len(names) <= _MOST_NAMED:
        return listed(list(map(quoted, names)))
    if columns[-1] - columns[0] < len(columns):
        return f"the {len(names):,} columns from {quoted(names[0])} to {quoted(names[-1])}"
    return listed([*map(quoted, names[:2]), f"{len(names) - 2:,} more columns"])
