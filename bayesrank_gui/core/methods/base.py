"""What a method declares, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.beta_pairs import BetaPairs
from bayesrank_gui.core.cautious_prior import Start
from bayesrank_gui.core.disagreement import Disagreement
from bayesrank_gui.core.posteriors import Posteriors
from bayesrank_gui.core.ratings import Evidence
from bayesrank_gui.core.scale import Scale

OptionValue = float | str | None
Origin = Start | Literal["learned", "partly_learned", "levels", "chosen", "normal", "flat"]


@dataclass(frozen=True)
class Control:
    """Annotates an option with how to present it. A "rating" or "spread" is in the user's scale."""

    label: str
    kind: Literal["rating", "spread", "weight", "percentile"]
    tip: str


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def changed(self, changes: Mapping[str, OptionValue]) -> "Options":
        """A validated copy."""
        return self.model_validate({**self.model_dump(), **changes})

    def moved(self, name: str, value: float, in_effect: Mapping[str, float]) -> "Options":
        """After one control is moved, while the controls show the values `in_effect`."""
        return self.changed({name: value})

    @classmethod
    def controls(cls) -> dict[str, Control]:
        return {
            name: note
            for name, info in cls.model_fields.items()
            for note in info.metadata
            if isinstance(note, Control)
        }


Percentile = Annotated[
    float | None,
    Field(ge=0.1, le=99.9),
    Control(
        "Risk that the truth is worse",
        "percentile",
        "Rank by this percentile of the posterior, not by its mean. Lower is more cautious. "
        "Where lower is better, 25 stands for the 75th.",
    ),
]
LEAST_WEIGHT, MOST_WEIGHT = 0.001, 1e9


@dataclass(frozen=True)
class Context:
    evidence: Evidence
    disagreement: Disagreement
    level: float
    lower_is_better: bool


@dataclass(frozen=True, eq=False)
class Prior:
    """The starting assumption as it is explained. `mean` is on 0..1, `weight` in ratings."""

    origin: Origin
    mean: float
    weight: float
    curve: Posteriors | None
    not_learned: Literal["few", "same"] | None = None
    is_fitted: bool = False
    """Whether the weight was worked out from the table, and so is no round number."""


@dataclass(frozen=True, eq=False)
class Scored:
    """A method's result, with one entry in each array for each kind of item."""

    posteriors: Posteriors
    own_share: Floats
    """How much of the estimate is the item's own average."""
    prior: Prior
    formula: str
    """A spreadsheet formula for the score, of n (ratings), R (average) and s (deviation)."""
    values_used: Mapping[str, float] = field(default_factory=dict)
    """The value in effect for options that can be left open."""
    score: Floats | None = None
    """Set by a method that does not rank by its posterior."""
    mixture: BetaPairs | None = None
    """Gives the ranges and chances where `posteriors` has the right means but not the shape."""


OptionsT = TypeVar("OptionsT", bound=Options)


@dataclass(frozen=True)
class Method(Generic[OptionsT]):
    id: str
    label: str
    short_label: str
    explanation: str
    options: type[OptionsT]
    score: Callable[[Context, OptionsT], Scored]
    presets: Mapping[str, Mapping[str, OptionValue]] = field(default_factory=dict)
    score_label: str | None = None
    """What `Scored.score` is called."""
    yes_no_only: bool = False

    def unsuitable(self, scale: Scale) -> str | None:
        """Why this method cannot rank ratings on this scale, if it cannot."""
        if self.yes_no_only and not scale.yes_no:
            return f"{self.label} works only on yes/no ratings and percentages"
        return None
