"""The standings with the items' names, and how their numbers are written."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.results.adjustments import Adjustments
from bayesrank_gui.analysis.results.digits import Digits
from bayesrank_gui.analysis.results.facets import Criterion, History, Periods, estimates_adding_up
from bayesrank_gui.analysis.results.outliers import Outliers
from bayesrank_gui.analysis.results.terms import Terms
from bayesrank_gui.analysis.results.value import Against, best_value, level_pair
from bayesrank_gui.analysis.stages.since_update import Since
from bayesrank_gui.analysis.words import LongNames, short_name
from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints, Texts
from bayesrank_gui.core.dated.change import Change
from bayesrank_gui.core.decide.pairings import MOST_PAIRS
from bayesrank_gui.core.progress import work_out
from bayesrank_gui.core.settings import Ask
from bayesrank_gui.core.standings import Standings

_RARE = 0.05  # Ten of a slider's even steps.


@dataclass(frozen=True, eq=False)
class Explained:
    """A column that would take a clear lead, or an "out of line", away if it were allowed for."""

    column: int
    title: str
    items: Ints
    leader: int
    """The one that would then rank first."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Results(Standings):
    """Items index `names`."""

    names: Texts
    noun: str
    terms: Terms = field(default_factory=Terms)
    question: Ask = "pick"
    against: Against | None = None
    """The number that the ratings are set against, for value for money."""
    filter_text: str = ""
    """Which rows these are, as a sentence. Empty if they are all."""
    adjustments: Adjustments = field(default_factory=Adjustments)
    criteria: tuple[Criterion, ...] = ()
    periods: Periods | None = None
    history: History | None = None
    target_trouble: str = ""
    """Why the target in the settings is not used."""
    since: Since | None = None
    """After an update."""
    explained: Explained | None = None
    """It comes with the chances."""

    @property
    def change(self) -> Change | None:
        """Between two periods, or else since an update."""
        compared = self.periods or self.since
        return compared.change if compared else None

    @property
    def asks_cut(self) -> bool:
        """A cut may also stand beside a target, which then has the question."""
        return self.question == "cut" and self.has_cut

    @property
    def weighs_value(self) -> bool:
        """Less of a price is known to be better. Of another number, the user has to say so."""
        against = self.against
        is_plain = against and against.is_price and against.is_telling and not against.is_mixed
        return bool(against and (is_plain or against.is_chosen))

    @property
    def comparable(self) -> Against | None:
        return self.against if self.against and not self.against.is_mixed else None

    @property
    def prices(self) -> Against | None:
        against = self.comparable
        return against if against and against.is_price and self.weighs_value else None

    @property
    def changed(self) -> Ints:
        """Those that have clearly moved."""
        return self.order[self.change.movement[self.order] != 0] if self.change else NO_ITEMS

    @cached_property
    def best_value(self) -> Ints:
        return best_value(self, self.comparable) if self.comparable else NO_ITEMS

    @cached_property
    def level_pair(self) -> tuple[int, int] | None:
        return level_pair(self, self.prices) if self.prices and self.has_chances else None

    @cached_property
    def next_pairs(self) -> Ints:
        """Of games: a row for each pair of items that should meet. They come with the chances."""
        is_open = self.has_chances and self.question in ("pick", "cut")
        if not (self.rivalry and is_open):
            return np.empty((0, 2), np.intp)
        key, top = ("p_top", self.top) if self.asks_cut else ("p_best", 1)
        items = self.contenders
        return self.rivalry.next_pairs(items, self.values(key, items), top)[:MOST_PAIRS]

    @cached_property
    def outliers(self) -> Outliers:
        return Outliers.of(self, self.explained.items if self.explained else NO_ITEMS)

    @cached_property
    def criterion_estimates(self) -> list[Floats]:
        return estimates_adding_up(self.criteria, self)

    @cached_property
    def digits(self) -> Digits:
        return Digits.suited_to(self, parts_leaders=self.question != "outliers")

    @property
    def is_rare(self) -> bool:
        """Whether yes, or no, is so rare that even steps from 0% to 100% would pass it by."""
        return self.measure.yes_no and not _RARE <= self.overall_average <= 1 - _RARE

    def work_out(self, *, with_criteria: bool) -> None:
        """What the window will read."""
        if self.question == "outliers":
            work_out(self, "outliers")
        if self.rivalry:
            work_out(self.rivalry, "circle", "schedule", "results")
        if judged := self.adjustments.judged:
            judged.work_out(with_ranks=self.has_chances)
        for criterion in self.criteria if with_criteria else ():
            work_out(criterion.alone, "estimate")

    @cached_property
    def _long_names(self) -> LongNames:
        return LongNames(self.names)

    def label(self, item: int) -> str:
        """An item's name for a sentence or a plot, where a bare number would pass for a result."""
        name = short_name(self.names[item], self._long_names)
        return f"{self.noun.capitalize()} {name}" if name.isdecimal() else name

    def show(self, key: str, item: int) -> str:
        """One of an item's ratings, as the tables write it."""
        return self.digits.write(self.value(key, item))


def rated_thing(results: Results) -> str:
    """What an item has a true value of: "rating", "percentage", "rate"."""
    terms = results.terms
    is_counted = terms.definition or not terms.are_ratings
    return "percentage" if results.measure.yes_no and is_counted and not terms.bad else terms.rating


def in_own_words(template: str, results: Results | None) -> str:
    return (results.terms if results else Terms()).filled(template)
