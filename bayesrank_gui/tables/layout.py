"""How a sheet is to be read. Every guess is stored here, so that reading guesses nothing."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bayesrank_gui.core.measures import CHOICES, amount
from bayesrank_gui.tables.cells.numbers import DecimalMark
from bayesrank_gui.tables.game_rules import GameRules
from bayesrank_gui.tables.roles import Role, Roles, Shape, rated_columns, shape_of

FARTHEST_END = 1e6


def _runs_upward(ends: tuple[float, float]) -> tuple[float, float]:
    if not -FARTHEST_END <= ends[0] < ends[1] <= FARTHEST_END:
        raise ValueError("a scale runs from a lower number to a higher one, within ±1,000,000")
    return ends


def _is_known(measure: str) -> str:
    if measure not in CHOICES:
        raise ValueError(f"the measures are {', '.join(CHOICES)}")
    return measure


MeasureId = Annotated[str, AfterValidator(_is_known)]
Ends = Annotated[tuple[float, float], AfterValidator(_runs_upward)]
Whole = Literal[1, 100, 1000, 10_000, 100_000, 1_000_000]
Packing = Literal["average", "percent", "part", "votes", "list"]
"""As in "4.5 (120)", "96% of 50", "48/50", "+48 / -2" and "6, 8, 8"."""
Levels = tuple[tuple[str, ...], ...]
"""From the worst answer to the best, each with the words that mean it."""


class Layout(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    roles: Roles = ()
    body_start: int = Field(0, ge=0)
    """The first row of data. Above it come the header rows, and above those any title."""
    header_rows: int = Field(0, ge=0)
    decimal: DecimalMark | None = None
    """None takes either mark."""
    day_first: bool | None = None
    """In dates such as 03/04/2026. With None, each column's other cells must settle it."""
    scale: Ends | None = None
    """Of ratings in numbers."""
    step: Literal["half", "whole", "sign"] | None = None
    """Between single ratings in numbers. With "sign" they are all −1 or 1."""
    measure: MeasureId | None = None
    """What is made of the ratings. None, until it is guessed, is their average."""
    good_from: float | None = None
    """For a measure that takes a threshold."""
    criterion_scales: dict[str, Ends] = {}
    """By name, for criteria that are not on `scale`."""
    adds_points: bool = False
    """Whether a point counts alike on every criterion, until weights are given."""
    reversed_criteria: tuple[str, ...] = ()
    """By name: those that count the other way in the total, as a difficulty may. One that is
    not in use stays listed, for when it is back."""
    answers: Levels = ()
    """Of ratings in words."""
    no_answers: tuple[str, ...] = ()
    """Words or numbers that stand for no rating."""
    whole: Whole | None = None
    """What a share with no % sign is out of. With None, one up to 1 cannot be used."""
    expected_per: Whole | None = None
    """For how many cases, or how much exposure, the expected column is. None is for its row."""
    expects_the_rest: bool = False
    """Whether that column is the chance of the other outcome, as of survival beside deaths."""
    packing: Packing | None = None
    """How a cell holds several numbers."""
    unsigned: Roles = ()
    """Counts that are written with a minus sign, as downvotes may be."""
    names_carry_down: bool = False
    """Whether a row with no name belongs to the name above it."""
    pooled: bool = False
    """Whether rows that each sum up ratings are one item when they share a name."""
    counts_copies: bool = False
    """Whether a review that is plainly a copy of an earlier one counts again."""
    placeholders_are_raters: bool = False
    """Whether a name such as "Anonymous" stands for one person."""
    games: GameRules = GameRules()
    settled: bool = False
    """False while the table is guessed again after each edit."""

    @property
    def shape(self) -> Shape | None:
        return shape_of(self.roles)

    @property
    def is_contest(self) -> bool:
        """Whether it holds games, places or ballots, which have no scale, raters or criteria."""
        return self.shape in (Shape.GAMES, Shape.PLACES, Shape.BALLOTS)

    @property
    def rated_columns(self) -> list[int]:
        return rated_columns(self.roles)

    @property
    def naming_column(self) -> int | None:
        """The one that names the criterion, unless the criteria are columns already."""
        if Role.CRITERION_NAME not in self.roles or self.is_contest:
            return None
        are_columns = [self.roles[c] for c in self.rated_columns].count(Role.CRITERION) > 1
        return None if are_columns else self.column(Role.CRITERION_NAME)

    @property
    def has_plain_numbers(self) -> bool:
        """Whether its ratings are one number in a cell, and are no criteria."""
        is_plain = not (self.answers or self.packing or self.naming_column is not None)
        shapes = Shape.AVERAGE, Shape.REVIEWS, Shape.SURVEY, Shape.PANEL
        return is_plain and self.shape in shapes and Role.CRITERION not in self.roles

    @property
    def holds_amounts(self) -> bool:
        return self.measure == amount.CHOICE.id and self.has_plain_numbers

    @property
    def is_either_or(self) -> bool:
        """Whether each row is one case with one of two outcomes."""
        has_two = len(self.answers) == 2 or (self.scale == (0, 1) and self.step == "whole")
        return self.shape is Shape.REVIEWS and has_two and not self.holds_amounts

    @property
    def pools_rows(self) -> bool:
        return (self.pooled and not self.is_contest) or self.naming_column is not None

    @property
    def adds_up_rows(self) -> bool:
        """Whether an item's ratings are the sum of rows that each sum up several."""
        return self.pools_rows and self.shape is not None and not self.shape.has_single_ratings

    def columns(self, role: Role) -> list[int]:
        return [index for index, given in enumerate(self.roles) if given is role]

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns(role)), None)

    def changed(self, **changes: object) -> "Layout":
        """A validated copy."""
        return self.model_validate({**dict(self), **changes})

    def without(self, role: Role) -> "Layout":
        return self.changed(roles=[Role.IGNORED if each is role else each for each in self.roles])

    @property
    def names_lag_rows_by(self) -> int:
        """With no column of names, the items are "Row 1" and so on, from the first row of data."""
        has_row_per_item = self.shape is not None and self.shape.has_row_per_item
        is_nameless = has_row_per_item and self.rated_columns and Role.ITEM not in self.roles
        return self.body_start if is_nameless else 0
