"""Every choice, resolved once from a project. Each stage has a key, and equal keys mean reuse."""

from dataclasses import dataclass, replace
from typing import Literal

from bayesrank_gui.analysis.mirroring import settings_in_force
from bayesrank_gui.core.settings import Counting, Settings
from bayesrank_gui.project.editing.weighing import weights_of
from bayesrank_gui.project.narrowing.dating import uses_dates, weighs_by_age
from bayesrank_gui.project.project import Earlier, Project
from bayesrank_gui.project.scope import Condition, Scope
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import UNREAD, Role
from bayesrank_gui.tables.sheet import Sheet


@dataclass(frozen=True)
class ReadingKey:
    sheet: Sheet
    layout: Layout
    """Without what only later stages look at."""


@dataclass(frozen=True)
class RowsKey:
    reading: ReadingKey
    layout: Layout
    conditions: tuple[Condition, ...]
    group_column: int | None
    uses_dates: bool
    weighs_by_age: bool
    has_questions: bool


@dataclass(frozen=True)
class Independence:
    """The choices about ratings that are not independent, as far as they bear on a table."""

    counting: Counting | None = None
    allows_for_row_spread: bool = False
    chosen_phi: float | None = None
    day_first: bool | None = None
    tames_wild_values: bool = False


@dataclass(frozen=True)
class AdjustingKey:
    """What is learned under it comes from the whole table, so the filter is no part of it."""

    whole: Reading
    layout: Layout
    weights: tuple[float, ...]
    independence: Independence
    allows_for_raters: bool
    half_life: float | Literal["auto"] | None
    mix_conditions: tuple[Condition, ...]
    """Those on the column that is allowed for."""


@dataclass(frozen=True)
class Plan:
    """As a whole, it is the key of the results."""

    rows: RowsKey
    settings: Settings
    scope: Scope
    earlier: Earlier | None

    @classmethod
    def of(cls, project: Project) -> "Plan":
        layout = project.layout
        roles = tuple(Role.IGNORED if role in UNREAD else role for role in layout.roles)
        as_read = layout.model_copy(update={"roles": roles, "day_first": None})
        rows = RowsKey(
            ReadingKey(project.sheet, as_read),
            layout,
            tuple(row_conditions(project)),
            project.group_column,
            uses_dates(project),
            weighs_by_age(project),
            bool(project.questions),
        )
        return cls(rows, settings_in_force(project), project.scope, project.earlier)

    @property
    def reading(self) -> ReadingKey:
        return self.rows.reading

    @property
    def judging(self) -> tuple[float, bool, float | None]:
        """The key of a change, on which no method or prior bears."""
        return self.settings.level, self.settings.lower_is_better, self.settings.disagreement

    def adjusting(self, whole: Reading) -> AdjustingKey:
        """A choice that the table has no use for makes no difference to it."""
        assert whole.observations
        settings, layout = self.settings.suited_to(whole.observations.measure), self.rows.layout
        has_raters, independence = whole.observations.rater is not None, Independence()
        if layout.adds_up_rows:
            independence = Independence(None, settings.allows_for_row_spread, settings.disagreement)
        elif has_raters:
            independence = Independence(settings.repeat_counting, day_first=layout.day_first)
        if whole.observations.tamed is not None:
            independence = replace(independence, tames_wild_values=settings.tames_wild_values)
        return AdjustingKey(
            whole,
            layout,
            weights_in(settings, layout, whole),
            independence,
            settings.allows_for_raters and has_raters,
            settings.half_life if self.rows.weighs_by_age else None,
            tuple(c for c in self.rows.conditions if layout.roles[c.column] is Role.ALLOWED_FOR),
        )


def row_conditions(project: Project) -> list[Condition]:
    """The filter, and the group that is open."""
    conditions, column = list(project.scope.filters), project.group_column
    if column is not None and project.scope.opened is not None:
        conditions.append(Condition(column=column, test="=", values=(project.scope.opened,)))
    return conditions


def weights_in(settings: Settings, layout: Layout, reading: Reading) -> tuple[float, ...]:
    """The default ones, where none would count at all."""
    names = reading.criteria.names if reading.criteria and not reading.criteria.beside else []
    return tuple(weights_of(settings, layout, names).values())
