"""When each row was rated, for the choices that need to know."""

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.project.narrowing.filtering import days_in, passing_rows, typed_period
from bayesrank_gui.project.narrowing.periods import period_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.cells.date_fields import SECONDS_A_DAY
from bayesrank_gui.tables.cells.dates import (
    has_seasons,
    iso_moment,
    read_period,
    season_name,
    time_of,
    written_day,
)
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role


def has_periods(project: Project) -> bool:
    """Whether its "days" are the numbers of periods."""
    return period_column(project) is not None


def weighs_by_age(project: Project) -> bool:
    is_dated = Role.DATE in project.layout.roles
    return project.settings.half_life is not None and is_dated and not has_periods(project)


def compares_periods(project: Project) -> bool:
    """A date that was chosen for another kind of column is passed over."""
    text = project.settings.in_force().change_at
    if text is None or Role.DATE not in project.layout.roles:
        return False
    return text.isdecimal() if has_periods(project) else "-" in text


def uses_dates(project: Project) -> bool:
    return weighs_by_age(project) or compares_periods(project)


def row_days(project: Project) -> Floats:
    """NaN where a row has no date. The table must have a date column."""
    column = project.layout.columns(Role.DATE)[0]
    if has_periods(project):
        return numbers_of(project.sheet.columns[column]).counts()
    return days_in(project, column)


def last_day(project: Project, days: Floats) -> float:
    """Ages are counted from the last date that a filter on the dates leaves."""
    own = project.scope.filters_on(project.layout.columns(Role.DATE)[0])
    return float(np.nanmax(days, where=passing_rows(project, own), initial=-np.inf))


def read_split(project: Project, text: str) -> float:
    """When the later period starts."""
    if has_periods(project):
        if text.strip().isdecimal() and len(text.strip()) < 5:
            return float(text)
        raise TableError(f"This table has numbered periods, and {quoted(text)} is none of them.")
    if period := typed_period(project, project.layout.columns(Role.DATE)[0], text):
        return period[0]
    if read_period(text, True):
        raise TableError(
            f"{quoted(text)} could have the day or the month first. Write it as 2026-07-01."
        )
    raise TableError(f"{quoted(text)} is not a date. Write it as 2026-07-01 or as 2026-Q3.")


def split_in_use(project: Project) -> float | None:
    text = project.settings.in_force().change_at
    if text is None or not compares_periods(project):
        return None
    if text.isdecimal():
        return float(text)
    return int(np.datetime64(text, "s").astype(np.int64)) / SECONDS_A_DAY


def split_as_stored(project: Project, day: float) -> str:
    return f"{day:.0f}" if has_periods(project) else iso_moment(day)


def split_name(project: Project, day: float) -> str:
    if has_periods(project):
        return f"period {day:.0f}"
    column = project.sheet.columns[project.layout.columns(Role.DATE)[0]]
    if has_seasons(column) and iso_moment(day).endswith("-01-01"):
        return season_name(day)
    return ", ".join(filter(None, (written_day(day), time_of(day))))
