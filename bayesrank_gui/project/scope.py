"""Which rows are ranked, in which groups, and what stands beside the ranking."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Test = Literal["=", "!=", "<", "<=", ">", ">="]


class Condition(BaseModel):
    """A cell passes `=` if it is any of the values, and `!=` if it is none. Others have one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    column: int = Field(ge=0)
    test: Test
    values: tuple[str, ...] = Field(min_length=1)

    @property
    def is_range(self) -> bool:
        return self.test not in ("=", "!=")


class Scope(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    filters: tuple[Condition, ...] = ()
    """A row must pass them all."""
    within: bool = False
    """Whether each value of the group column has a ranking of its own."""
    opened: str | None = None
    """The one group that is looked at."""
    against: int | None = Field(None, ge=0)
    """The carried column that value for money is judged by. None takes a price, if there is one."""
    wants_more: bool = False
    """Whether more of that column is better, as it is not of a price."""
    source_row: bool | None = None
    """Whether each item's row number is carried. With None it comes with any carried column."""

    def changed(self, **changes: object) -> "Scope":
        """A validated copy."""
        return self.model_validate({**dict(self), **changes})

    @property
    def columns(self) -> list[int]:
        against = [] if self.against is None else [self.against]
        return [condition.column for condition in self.filters] + against

    def filters_on(self, column: int) -> list[Condition]:
        return [condition for condition in self.filters if condition.column == column]

    def filtered(self, column: int, conditions: list[Condition]) -> "Scope":
        """With these in place of the column's conditions, and where those stood."""
        others = [condition for condition in self.filters if condition.column != column]
        place = next((i for i, old in enumerate(self.filters) if old.column == column), len(others))
        return self.changed(filters=[*others[:place], *conditions, *others[place:]])

    def moved(self, place: Mapping[int, int]) -> "Scope":
        """From old column to new. What was said of a column that has gone goes with it."""
        filters = [
            condition.model_copy(update={"column": place[condition.column]})
            for condition in self.filters
            if condition.column in place
        ]
        against = None if self.against is None else place.get(self.against)
        return self.changed(filters=filters, against=against)
