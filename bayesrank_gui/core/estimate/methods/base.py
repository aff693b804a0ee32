"""What a method declares, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.estimate.cautious_prior import Start
from bayesrank_gui.core.estimate.disagreement import Disagreement
from bayesrank_gui.core.estimate.model.lists import LEARNS_FROM
from bayesrank_gui.core.estimate.paired.league import Players
from bayesrank_gui.core.estimate.shrinkage import Shrinkage
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.ratings import Evidence

OptionValue = float | str | None
PriorBasis = Start | Literal["learned", "borrowed", "levels", "chosen", "normal", "flat"]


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
        "At 25%, there is one chance in four that the truth is worse than the score "
        "(a percentile). Lower is more cautious.",
    ),
]


@dataclass(frozen=True)
class Context:
    estimator: "Estimator"
    evidence: Evidence
    chosen_phi: float | None
    level: float
    lower_is_better: bool
    home: bool | None = None

    @property
    def disagreement(self) -> Disagreement:
        return self.estimator.disagreement(self.evidence, self.chosen_phi)


@dataclass(frozen=True, eq=False)
class Prior:
    """The starting assumption as it is explained."""

    origin: PriorBasis
    shrinkage: Shrinkage
    curve: Posteriors | None
    is_fitted: bool = False
    """Whether the weight was worked out from the table, and so is no round number."""
    learned_from: int = 0
    """How many items, where they were enough."""
    has_too_few: bool = False
    """Whether it would have been learned from more."""

    @property
    def mean(self) -> float:
        return self.shrinkage.mean

    @property
    def weight(self) -> float:
        """In ratings."""
        return self.shrinkage.weight


@dataclass(frozen=True, eq=False)
class Modelled:
    """The posteriors of the hierarchical model, of which the formula gives nearly the means."""

    posteriors: Posteriors
    scenarios: Callable[[Ints], Scenarios]
    """Of these kinds."""
    disagreement: Disagreement

    def __getitem__(self, kinds: Ints) -> "Modelled":
        posteriors, disagreement = self.posteriors[kinds], self.disagreement[kinds]
        return Modelled(posteriors, lambda some: self.scenarios(kinds[some]), disagreement)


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
    modelled: Modelled | None = None
    """Gives the ranges and chances, with any rounding allowed for, in place of `posteriors`."""
    second_opinion: "Scored | None" = None
    """Nothing is called clear unless this agrees."""
    worth: Floats | None = None
    """The count that the formula takes, where an item's steady ratings are worth more."""
    players: Players | None = None
    """Of games. No formula gives such a score."""

    def __getitem__(self, kinds: Ints) -> "Scored":
        return replace(
            self,
            posteriors=self.posteriors[kinds],
            own_share=self.own_share[kinds],
            score=None if self.score is None else self.score[kinds],
            worth=None if self.worth is None else self.worth[kinds],
            modelled=self.modelled and self.modelled[kinds],
            second_opinion=self.second_opinion and self.second_opinion[kinds],
            players=self.players and self.players[kinds],
        )


@dataclass(frozen=True)
class Estimator:
    """What the methods need of a likelihood."""

    disagreement: Callable[[Evidence, float | None], Disagreement]
    """Given the φ that the user has chosen, if any."""
    learned: Callable[[Context], Scored]
    neutral: Callable[[Context], Scored]
    cautious: Callable[[Context], Scored]
    """Gives the ranges of a method that has no prior."""
    fixed: Callable[[Context, float, float, PriorBasis], Scored]
    """Under a prior with this mean and weight."""
    for_few: Callable[[Context], Scored] | None = None
    """Where a few items teach nothing, this stands in for the learned prior."""

    def automatic(self, context: Context) -> Scored:
        learned = self.learned(context)
        if not self.for_few or learned.prior.learned_from >= LEARNS_FROM:
            return learned
        scored = self.for_few(context)
        prior = replace(scored.prior, has_too_few=True)
        return replace(scored, prior=prior, second_opinion=learned)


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
    needs: Literal["yes_no", "levels", "ratings", "games"] | None = None

    of_games: str = ""
    """Its explanation there, where that differs."""

    def explained_for(self, measure: Measure) -> str:
        return (measure.is_paired and self.of_games) or self.explanation

    def unsuitable(self, measure: Measure) -> str | None:
        """Why this method cannot rank ratings on this scale, if it cannot."""
        if self.needs == "games":
            return None if measure.is_paired else f"{self.label} works only on games"
        if self.needs and measure.is_paired:
            return f"{self.label} cannot allow for who met whom"
        if self.needs == "yes_no" and not measure.yes_no:
            return f"{self.label} works only on yes/no ratings and percentages"
        if self.needs == "levels" and not measure.levels:
            return f"{self.label} works only on a scale with two ends"
        return None
