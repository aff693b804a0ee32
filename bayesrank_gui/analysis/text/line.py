"""The words of the line that says what is ranked by what."""

from collections.abc import Sequence
from itertools import islice

from bayesrank_gui.analysis.text.words import listed
from bayesrank_gui.project.parts import Parts
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.display import one_line
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.roles import Role

KINDS = {
    Role.RATING: ("one rating in each row", "4 stars, or “Good”, as one person gave it"),
    Role.AVERAGE: ("an average", "4.6, from a number of ratings"),
    Role.PERCENT: ("a percentage", "96%, of a number of ratings or cases"),
    Role.POSITIVE: ("good outcomes", "a count, such as 48 likes or wins"),
    Role.NEGATIVE: ("bad outcomes", "a count, such as 2 defects or deaths"),
    Role.SUMMARY: ("a rating and its count", "both in one cell: 4.5 (120)"),
    Role.JUDGE: ("judges’ scores", "each column is one judge"),
    Role.CRITERION: ("criteria to average", "each column is one side of a rating, such as taste"),
    Role.LEVEL: ("counts of each answer", "each column says how many gave one star or answer"),
    Role.ANSWERS: ("the things to rank", "each row is one person’s answers, as in a survey"),
}
"""What rated columns can hold, each with an example."""
_SAMPLE_ROWS, _SAMPLE_VALUES, _LONGEST_VALUE = 200, 4, 24
_LONGEST_LIST = 36  # Letters, which is about what a control of the line has room for.


def kind_text(parts: Parts) -> str:
    assert parts.holds
    if parts.holds is Role.LEVEL and parts.partner is not None:
        return "shares of each answer"
    return KINDS[parts.holds][0]


def partner_words(parts: Parts) -> tuple[str, str]:
    """The word before the column that counts, and what stands there in place of a column."""
    if parts.holds is Role.LEVEL:
        return "out of", "their sum"
    if parts.holds in (Role.RATING, Role.CRITERION):
        return "counted" if parts.partner is None else "counted by", "once"
    return "of", ""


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
    cells = project.sheet.columns[column].cells[start : start + _SAMPLE_ROWS]
    values = islice(filter(str.strip, dict.fromkeys(cells)), _SAMPLE_VALUES)
    return " · ".join(map(_cut, values)) or "empty"


def _cut(text: str) -> str:
    start = one_line(text[:_LONGEST_VALUE])
    return start if len(text) <= _LONGEST_VALUE else f"{start}…"
