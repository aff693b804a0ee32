"""A filter in words."""

from collections.abc import Mapping, Sequence

from bayesrank_gui.analysis.words import counted, listed, shortened
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.cells.dates import looks_like_date
from bayesrank_gui.tables.display import isolated
from bayesrank_gui.tables.problems import quoted

_OF_NUMBERS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
_OF_DATES = {"<": "before", "<=": "no later than", ">": "after", ">=": "no earlier than"}
_MOST_LISTED, _LONGEST_VALUE, _LONGEST_BRIEF = 8, 30, 38


def filter_text(conditions: Sequence[Condition], titles: Sequence[str]) -> str:
    """ "Only rows where “Channel” is “Email”, and “Price” is at most 20." Or nothing."""
    columns = dict.fromkeys(condition.column for condition in conditions)
    parts = [
        f"{quoted(titles[column])} is "
        + column_text([c for c in conditions if c.column == column], quotes=True)
        for column in columns
    ]
    return f"Only rows where {', and '.join(parts)}." if parts else ""


def brief_filter(conditions: Sequence[Condition], titles: Sequence[str]) -> str:
    """ "Channel: Email · Price: at most 20"."""
    columns = dict.fromkeys(condition.column for condition in conditions)
    text = " · ".join(
        f"{_bare(titles[column])}: "
        + column_text([c for c in conditions if c.column == column], most=2)
        for column in columns
    )
    if len(text) > _LONGEST_BRIEF and len(columns) > 1:
        return f"some rows, by {listed([_bare(titles[column]) for column in columns])}"
    return text


def column_text(
    conditions: Sequence[Condition], *, quotes: bool = False, most: int = _MOST_LISTED
) -> str:
    """What the conditions on one column let through: "Email or Chat", "from 10 to 20"."""
    if sorted(condition.test for condition in conditions) == ["<=", ">="]:
        high, low = (_bare(c.values[0]) for c in sorted(conditions, key=lambda c: c.test))
        return f"from {low} to {high}"
    return " and ".join(_condition_text(each, quotes, most) for each in conditions)


def _condition_text(condition: Condition, quotes: bool, most: int) -> str:
    test, values = condition.test, condition.values
    if test in _OF_NUMBERS:
        is_date = not values[0].strip().isdecimal() and looks_like_date(values[0])
        return f"{(_OF_DATES if is_date else _OF_NUMBERS)[test]} {_bare(values[0])}"
    write = quoted if quotes else _bare
    named = [write(value) if value.strip() else "blank" for value in values[:most]]
    if len(values) > most:
        named[-1] = f"{len(values) - most + 1:,} others"
    return listed(named, "or") if test == "=" else f"not {listed(named, 'or')}"


def _bare(value: str) -> str:
    return isolated(shortened(value, _LONGEST_VALUE))


def unjudged_text(counts: Mapping[str, int]) -> str:
    """By header, how many rows a range on that column could not judge."""
    parts = [
        f"{counted(count, 'row')} with no usable {quoted(title)}" for title, count in counts.items()
    ]
    verb = "is" if sum(counts.values()) == 1 else "are"
    return f"{listed(parts)} {verb} left out too." if parts else ""
