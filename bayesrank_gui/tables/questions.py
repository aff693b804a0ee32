"""What the guesser asks when it is not sure, and what the user can answer."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from bayesrank_gui.core.measures import amount
from bayesrank_gui.tables.game_rules import Code
from bayesrank_gui.tables.layout import Ends, MeasureId, Whole
from bayesrank_gui.tables.roles import NAMING, Role, Roles

MOST_CHOICES = 6


class Topic(StrEnum):
    COLUMNS = "columns"
    NOT_RATINGS = "not_ratings"
    """As `COLUMNS`, where the table most likely holds no ratings at all."""
    SHARES = "shares"
    """As `COLUMNS`, where the counts of each level may be percentages."""
    TOTAL = "total"
    CODE = "code"
    SCALE = "scale"
    WHOLE = "whole"
    MEASURE = "measure"
    DIRECTION = "direction"
    REVERSAL = "reversal"
    RESULT = "result"
    """Which side of a game a verdict or a score speaks for."""

    @property
    def is_about_columns(self) -> bool:
        return self in (Topic.COLUMNS, Topic.NOT_RATINGS, Topic.SHARES)


class Choice(BaseModel):
    """One answer to a question. What it leaves unset stays as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    roles: Roles | None = None
    only_names: bool = False
    """Whether it says just what is ranked. Its roles are then the likeliest way to go on."""
    sheet: str | None = None
    """Another of the workbook's. Such a choice says nothing else, and is taken by opening it."""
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
    code: Code | None = None
    crossed: bool | None = None
    """These two are as in `GameRules`."""

    @property
    def subject(self) -> tuple[int, ...]:
        """The columns that name the items, or that are the items."""
        roles = self.roles or ()
        subjects = {*NAMING, Role.ANSWERS} | (set() if Role.ITEM in roles else {Role.PLACE})
        return tuple(index for index, role in enumerate(roles) if role in subjects)

    @property
    def naming(self) -> dict[int, Role]:
        """What it says if it says only what is ranked."""
        roles = self.roles or ()
        return {c: roles[c] if roles[c] in NAMING else Role.ITEM for c in self.subject}


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    topic: Topic
    choices: tuple[Choice, ...] = Field(min_length=1, max_length=MOST_CHOICES)
    """The likeliest first."""

    @property
    def is_about_subjects(self) -> bool:
        """Whether its choices rank different things, and not the same ones in different ways."""
        return len({(each.sheet, each.subject) for each in self.choices}) > 1

    def is_settled_by(self, choice: Choice) -> bool:
        rows = self.choices[0].skipped_rows
        return {
            Topic.TOTAL: bool(set(rows) & {*choice.skipped_rows, *choice.kept_rows}),
            Topic.CODE: choice.no_answers is not None or choice.scale is not None,
            Topic.SCALE: choice.scale is not None or choice.measure == amount.CHOICE.id,
            Topic.MEASURE: choice.measure is not None,
            Topic.WHOLE: choice.whole is not None,
            Topic.DIRECTION: choice.lower_is_better is not None,
            Topic.RESULT: (choice.code, choice.crossed) != (None, None),
            Topic.REVERSAL: (choice.reversed_criteria, choice.lower_is_better) != (None, None),
        }.get(self.topic, choice.roles is not None)
