"""The words of the line that says what is ranked by what."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bayesrank_gui.analysis.asking.contests import games_sentence
from bayesrank_gui.analysis.words import listed, shortened
from bayesrank_gui.core.measures import AVERAGE, CHOICES, amount
from bayesrank_gui.core.measures.choice import Given
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.parts import OPPOSITE, Parts, parts_of
from bayesrank_gui.tables.headers import column_titles, short_names
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape

ROLE_LABELS = {
    Role.ITEM: "Name",
    Role.AVERAGE: "Average",
    Role.PERCENT: "Percentage",
    Role.COUNT: "Count",
    Role.POSITIVE: "Positive",
    Role.NEGATIVE: "Negative",
    Role.EVENTS: "Events",
    Role.EXPOSURE: "Exposure",
    Role.EXPECTED: "Expected",
    Role.LEVEL: "Level",
    Role.SUMMARY: "Rating + count",
    Role.RATING: "One rating",
    Role.ANSWERS: "Answers",
    Role.JUDGE: "Judge",
    Role.CRITERION: "Criterion",
    Role.CRITERION_NAME: "Which criterion",
    Role.WINNER: "Winner",
    Role.LOSER: "Loser",
    Role.SIDE: "Side",
    Role.OPPONENT: "Opponent",
    Role.POINTS: "Points",
    Role.WINS: "Wins",
    Role.DRAWS: "Draws",
    Role.OUTCOME: "Result",
    Role.BEAT: "Rival",
    Role.VENUE: "Ground",
    Role.PLACE: "Place",
    Role.CHOICE: "Choice",
    Role.SD: "Deviation",
    Role.RATER: "Rater",
    Role.DATE: "Date",
    Role.GROUP: "Group",
    Role.SHOWN: "Extra",
    Role.ALLOWED_FOR: "Allowed for",
    Role.IGNORED: "Not used",
}
ROLE_MEANINGS = {
    Role.ITEM: "what was rated",
    Role.AVERAGE: "the average rating, such as 4.6",
    Role.PERCENT: "the share of positive ratings",
    Role.COUNT: "the number of ratings",
    Role.POSITIVE: "the number of positive ratings",
    Role.NEGATIVE: "the number of negative ratings",
    Role.EVENTS: "how often something happened, such as accidents",
    Role.EXPOSURE: "what the events are per, such as miles or hours",
    Role.EXPECTED: "the count or the chance that was expected, given the cases",
    Role.LEVEL: "how many gave this star or answer",
    Role.SUMMARY: "both in one cell, such as 4.5 (120)",
    Role.RATING: "one review in each row",
    Role.ANSWERS: "a survey's answers about one item",
    Role.JUDGE: "one judge's scores for the items in the rows",
    Role.CRITERION: "one of several ratings that make up a total",
    Role.CRITERION_NAME: "which of several criteria the row's rating is for",
    Role.WINNER: "who won the game",
    Role.LOSER: "who lost it",
    Role.SIDE: "one of the two who met",
    Role.OPPONENT: "whom the row's own name met",
    Role.POINTS: "what one of the two scored",
    Role.WINS: "how often one of the two won",
    Role.DRAWS: "how often they drew",
    Role.OUTCOME: "who won, as a name, a word or a score such as 2-1",
    Role.BEAT: "the wins of each row over the one in the header",
    Role.VENUE: "whether it was at home, away or on a neutral ground",
    Role.PLACE: "a finishing place, with 1 the best",
    Role.CHOICE: "a voter's first, second or later choice",
    Role.SD: "the standard deviation of the ratings",
    Role.RATER: "who gave the rating",
    Role.DATE: "when it was given",
    Role.GROUP: "a category that the item belongs to",
    Role.SHOWN: "a fact about the item, such as its price",
    Role.ALLOWED_FOR: "a kind of case that may be harder for everyone, such as a risk or a topic",
    Role.IGNORED: "keep the column but do not rank by it",
}
KINDS = {
    Role.RATING: ("one rating in each row", "4 stars, or “Good”, as one person gave it"),
    Role.AVERAGE: ("an average", "4.6, from a number of ratings"),
    Role.PERCENT: ("a percentage", "96%, of a number of ratings or cases"),
    Role.POSITIVE: ("good outcomes", "a count, such as 48 likes or wins"),
    Role.NEGATIVE: ("bad outcomes", "a count, such as 2 defects or deaths"),
    Role.EVENTS: ("events", "a count, such as 3 accidents, per miles or hours"),
    Role.SUMMARY: ("a rating and its count", "both in one cell: 4.5 (120)"),
    Role.JUDGE: ("judges’ scores", "each column is one judge"),
    Role.CRITERION: ("criteria", "each column is one side of a rating, such as taste"),
    Role.LEVEL: ("counts of each answer", "each column says how many gave one star or answer"),
    Role.ANSWERS: ("the things to rank", "each row is one person’s answers, as in a survey"),
    Role.WINNER: ("the winner", "the other name in the row lost"),
    Role.OUTCOME: ("the result", "a name, a word such as Home, or a score such as 2-1"),
    Role.POINTS: ("each side’s points", "goals or points, in one game"),
    Role.WINS: ("each side’s wins", "how many of their games each has won"),
    Role.BEAT: ("a square table of games", "each column is one rival"),
    Role.PLACE: ("places", "1st, 2nd and 3rd, in a race or on a ballot"),
    Role.CHOICE: ("choices in order", "each row is a ballot, and each cell names an item"),
}
"""What rated columns can hold, each with an example."""
TURNED = "The table is turned round: its rows and columns are swapped."
_AS_AMOUNTS = {Role.RATING: "one value in each row", Role.JUDGE: "one value in each cell"}
_SAMPLE_ROWS, _SAMPLE_VALUES, _LONGEST_VALUE = 200, 4, 24
_LONGEST_LIST = 36  # Letters, which is about what a control of the line has room for.


def kind_text(parts: Parts, layout: Layout) -> str:
    assert parts.holds
    if parts.holds is Role.RATING and layout.is_either_or:
        return "one outcome in each row"
    if layout.holds_amounts and parts.holds in _AS_AMOUNTS:
        return _AS_AMOUNTS[parts.holds]
    if parts.holds is Role.LEVEL and parts.partner is not None:
        return "shares of each answer"
    return KINDS[parts.holds][0]


def partner_words(parts: Parts) -> tuple[str, str]:
    """The word before the column that counts, and what stands there in place of a column."""
    if parts.holds is Role.LEVEL:
        return "out of", "their sum"
    if parts.holds in (Role.RATING, Role.CRITERION) or parts.is_contest:
        return "counted" if parts.partner is None else "counted by", "once"
    return "per" if parts.holds is Role.EVENTS else "of", ""


def directions(parts: Parts) -> tuple[str, str]:
    """Without and with `lower_is_better`. Bad outcomes are ranked by the share of good ones."""
    both = ("highest first", "lowest first")
    return both[::-1] if parts.holds is Role.NEGATIVE else both


def measure_text(layout: Layout, given: Given) -> str:
    return CHOICES[layout.measure or AVERAGE.id].label(replace(given, threshold=layout.good_from))


def ranked_by(project: Project, given: Given | None, most_columns: int) -> str:
    """The line as a sentence, for a report. The table must have a ranking."""
    if project.layout.shape is Shape.GAMES:
        return games_sentence(project)
    parts, titles = parts_of(project.layout.roles), column_titles(project.sheet, project.layout)
    names = [titles[column] for column in parts.rated]
    is_whole = len(names) == 1 or parts.holds in (Role.LEVEL, Role.CHOICE)  # “5” names no column.
    named = list(map(quoted, names if is_whole else short_names(names)))
    if len(named) > most_columns:
        named[most_columns - 1 :] = [f"{len(named) - most_columns + 1:,} more columns"]
    order = directions(parts)[project.settings.lower_is_better]
    if given and project.layout.measure not in (None, AVERAGE.id, amount.CHOICE.id):
        order = f"taking {measure_text(project.layout, given)}, {order}"
    if parts.holds is Role.ANSWERS:
        return f"Ranks the columns {listed(named)} by their answers, {order}."
    if parts.holds is Role.CHOICE:
        return f"Ranks what is named in {listed(named)} by its mean place on the ballots, {order}."
    if parts.holds is Role.PLACE and not parts.names:
        return f"Ranks the columns {listed(named)} by their mean place, {order}."
    kind = kind_text(parts, project.layout)
    what = listed([quoted(titles[column]) for column in parts.names]) if parts.names else "each row"
    text = f"Ranks {what} by {listed(named)} as {kind}"
    if parts.partner is not None:
        joint = "out of" if parts.holds in OPPOSITE else partner_words(parts)[0]
        text += f" {'against' if parts.is_against else joint} {quoted(titles[parts.partner])}"
    if (expected := project.layout.column(Role.EXPECTED)) is not None:
        text += f", compared with {quoted(titles[expected])}"
    return f"{text}, {order}."


def columns_text(titles: Sequence[str], columns: Sequence[int]) -> str:
    """One header, a few short ones, or the first of many."""
    names = [titles[column] for column in columns]
    if len(names) < 2:
        return "".join(names)
    names = short_names(names)
    if len(text := listed(names)) <= _LONGEST_LIST:
        return text
    return f"{_cut(names[0])} and {len(names) - 1:,} more"


def sample_text(project: Project, column: int) -> str:
    """A column's first few different values."""
    start = project.layout.body_start
    cells = project.sheet.columns[column].at(slice(start, start + _SAMPLE_ROWS))
    values = islice(filter(str.strip, dict.fromkeys(cells)), _SAMPLE_VALUES)
    return " · ".join(map(_cut, values)) or "empty"


def _cut(text: str) -> str:
    return shortened(text, _LONGEST_VALUE)
