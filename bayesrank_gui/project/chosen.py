"""What the user has said about the ratings, kept apart from what was guessed.

A choice holds while any column that it was made for is in use, and comes back with that column.
"""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt

from bayesrank_gui.tables.layout import Ends, Levels, MeasureId, Whole
from bayesrank_gui.tables.roles import Role, Roles

Detail = Literal[
    "holds",
    "scale",
    "answers",
    "no_answers",
    "whole",
    "measure",
    "good_from",
    "unsigned",
    "lower_is_better",
    "pooled",
    "names_carry_down",
]


class Said(BaseModel):
    """One choice, so only one of the details is set."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    columns: tuple[NonNegativeInt, ...]
    holds: Role | None = None
    scale: Ends | None = None
    answers: Levels | None = None
    no_answers: tuple[str, ...] | None = None
    whole: Whole | None = None
    measure: MeasureId | None = None
    good_from: float | None = None
    unsigned: Roles | None = None
    lower_is_better: bool | None = None
    pooled: bool | None = None
    names_carry_down: bool | None = None


class Chosen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    said: tuple[Said, ...] = ()
    """The latest last."""
    criterion_scales: dict[str, Ends] = {}
    upright: tuple[str, ...] = ()
    """The criteria that are said to count the usual way. The layout lists the reversed ones."""

    def changed(self, **changes: object) -> "Chosen":
        """A validated copy."""
        return self.model_validate({**dict(self), **changes})

    def latest(self, detail: Detail, columns: Collection[int]) -> Any:
        """None if nothing was said of any of these columns."""
        values = (getattr(s, detail) for s in self.said[::-1] if set(s.columns) & set(columns))
        return next((value for value in values if value is not None), None)

    def saying(self, detail: Detail, columns: Collection[int], value: object) -> "Chosen":
        """A value of None takes back what was said."""
        rest = (
            each
            if getattr(each, detail) is None
            else _of_columns(each, set(each.columns) - set(columns))
            for each in self.said
        )
        new = Said.model_validate({"columns": () if value is None else columns, detail: value})
        return self.changed(said=[each for each in (*rest, new) if each.columns])

    def moved(self, place: Mapping[int, int]) -> "Chosen":
        """From old column to new."""
        said = (_of_columns(s, [place[c] for c in s.columns if c in place]) for s in self.said)
        return self.changed(said=[each for each in said if each.columns])


def _of_columns(said: Said, columns: Collection[int]) -> Said:
    return said.model_copy(update={"columns": tuple(sorted(columns))})
