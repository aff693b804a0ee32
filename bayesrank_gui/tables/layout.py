"""How a sheet is to be read: where its header is, and what each column holds."""

from collections.abc import Collection
from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field, field_validator

from bayesrank_gui.tables.cells.numbers import DecimalMark


class Role(StrEnum):
    IGNORED = "ignored"
    ITEM = "item"
    AVERAGE = "average"
    PERCENT = "percent"
    COUNT = "count"
    POSITIVE = "positive"
    NEGATIVE = "negative"
    SD = "sd"
    LEVEL = "level"
    SUMMARY = "summary"
    RATING = "rating"
    ANSWERS = "answers"


REPEATABLE = frozenset({Role.IGNORED, Role.LEVEL, Role.ANSWERS})


class Shape(StrEnum):
    YES_NO = "yes_no"
    PERCENT = "percent"
    AVERAGE = "average"
    LEVELS = "levels"
    SUMMARY = "summary"
    REVIEWS = "reviews"
    SURVEY = "survey"

    @property
    def has_row_per_item(self) -> bool:
        return self not in (Shape.REVIEWS, Shape.SURVEY)


# The first shape whose roles include all those in use is the table's shape.
_ROLES_OF_SHAPE = {
    Shape.AVERAGE: {Role.ITEM, Role.AVERAGE, Role.COUNT, Role.SD},
    Shape.YES_NO: {Role.ITEM, Role.POSITIVE, Role.NEGATIVE, Role.COUNT},
    Shape.PERCENT: {Role.ITEM, Role.PERCENT, Role.COUNT},
    Shape.LEVELS: {Role.ITEM, Role.LEVEL, Role.COUNT},
    Shape.SUMMARY: {Role.ITEM, Role.SUMMARY},
    Shape.REVIEWS: {Role.ITEM, Role.RATING, Role.COUNT},
    Shape.SURVEY: {Role.ANSWERS},
}


def shape_of(roles: Collection[Role]) -> Shape | None:
    """None if the roles do not belong together."""
    used = set(roles) - {Role.IGNORED}
    return next((shape for shape, allowed in _ROLES_OF_SHAPE.items() if used <= allowed), None)


def repeats_a_role(roles: Collection[Role]) -> bool:
    """Whether a role that only one column can have is given to several."""
    single = [role for role in roles if role not in REPEATABLE]
    return len(single) != len(set(single))


def what_is_missing(roles: Collection[Role]) -> tuple[Role, ...]:
    """Roles of which the table needs one more before it can be ranked."""
    used, shape = set(roles), shape_of(roles)
    if shape is None or used <= {Role.IGNORED, Role.ITEM, Role.COUNT, Role.SD}:
        return (Role.AVERAGE, Role.PERCENT, Role.POSITIVE, Role.RATING)
    if shape in (Shape.AVERAGE, Shape.PERCENT) and Role.COUNT not in used:
        return (Role.COUNT,)
    if shape is Shape.YES_NO and len(used & {Role.POSITIVE, Role.NEGATIVE, Role.COUNT}) < 2:
        return (Role.COUNT, Role.NEGATIVE if Role.POSITIVE in used else Role.POSITIVE)
    if shape is Shape.REVIEWS and Role.ITEM not in used:
        return (Role.ITEM,)
    if shape is Shape.LEVELS and list(roles).count(Role.LEVEL) < 2:
        return (Role.LEVEL,)
    return ()


class Layout(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    roles: tuple[Role, ...] = ()
    body_start: int = Field(0, ge=0)
    """The first row of data. Above it come the header rows, and above those any title."""
    header_rows: int = Field(0, ge=0)
    decimal: DecimalMark | None = None
    """None lets each column's values decide."""
    scale: tuple[float, float] | None = None
    """None lets the values decide."""
    answer_order: tuple[str, ...] = ()
    """Answers in words from worst to best, where they are not a known scale."""
    no_answers: tuple[str, ...] = ()
    settled: bool = False
    """False while the roles are to be guessed again after each edit."""

    @field_validator("scale")
    @classmethod
    def _runs_upward(cls, scale: tuple[float, float] | None) -> tuple[float, float] | None:
        if scale and not -1e6 <= scale[0] < scale[1] <= 1e6:
            raise ValueError("a scale runs from a lower number to a higher one, within ±1,000,000")
        return scale

    @property
    def shape(self) -> Shape | None:
        return shape_of(self.roles)

    def columns(self, role: Role) -> list[int]:
        return [index for index, given in enumerate(self.roles) if given is role]

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns(role)), None)

    def changed(self, **changes: object) -> "Layout":
        """A validated copy."""
        return self.model_validate({**dict(self), **changes})

    def with_role(self, columns: Collection[int], role: Role) -> "Layout":
        """Columns whose roles cannot go with the new one are no longer used."""

        def kept(old: Role) -> Role:
            clashes = (old is role and role not in REPEATABLE) or not shape_of({old, role})
            return Role.IGNORED if clashes else old

        chosen = set(columns) if role in REPEATABLE else {min(columns)}
        roles = [role if index in chosen else kept(old) for index, old in enumerate(self.roles)]
        return self.changed(roles=tuple(roles))
