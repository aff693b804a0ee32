"""What the guesser asks when it is not sure, and what the user can answer."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from bayesrank_gui.core.measures import amount
from bayesrank_gui.tables.layout import Ends, MeasureId, Whole
from bayesrank_gui.tables.roles import Roles

MOST_CHOICES = 4


class Topic(StrEnum):
    COLUMNS = "columns"
    NOT_RATINGS = "not_ratings"
    """As `COLUMNS`, where the table most likely holds no ratings at all."""
    TOTAL = "total"
    CODE = "code"
    SCALE = "scale"
    WHOLE = "whole"
    MEASURE = "measure"
    DIRECTION = "direction"
    REVERSAL = "reversal"

    @property
    def is_about_columns(self) -> bool:
        return self in (Topic.COLUMNS, Topic.NOT_RATINGS)


class Choice(BaseModel):
    """One answer to a question. What it leaves unset stays as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    roles: Roles | None = None
    pooled: bool | None = None
    drops_duplicates: bool = False
    skipped_rows: tuple[int, ...] = ()
    kept_rows: tuple[int, ...] = ()
    no_answers: tuple[str, ...] | None = None
    scale: Ends | None = None
    whole: Whole | None = None
    measure: MeasureId | None = None
    good_from: float | None = None
    lower_is_better: bool | None = None
    reversed_criteria: tuple[str, ...] | None = None
    """Those to reverse, beside any that are reversed already."""


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    topic: Topic
    choices: tuple[Choice, ...] = Field(min_length=1, max_length=MOST_CHOICES)
    """The likeliest first."""

    def is_settled_by(self, choice: Choice) -> bool:
        rows = self.choices[0].skipped_rows
        return {
            Topic.TOTAL: bool(set(rows) & {*choice.skipped_rows, *choice.kept_rows}),
            Topic.CODE: choice.no_answers is not None or choice.scale is not None,
            Topic.SCALE: choice.scale is not None or choice.measure == amount.CHOICE.id,
            Topic.MEASURE: choice.measure is not None,
            Topic.WHOLE: choice.whole is not None,
            Topic.DIRECTION: choice.lower_is_better is not None,
            Topic.REVERSAL: (choice.reversed_criteria, choice.lower_is_better) != (None, None),
        }.get(self.topic, choice.roles is not None)
