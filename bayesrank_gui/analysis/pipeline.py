"""The one way from a project to results, for the window, the reports and the command line."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.cards import Card, cards_for
from bayesrank_gui.analysis.text.words import short_name
from bayesrank_gui.core.alternatives import Alternative, rank_alternatives
from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.core.chances import Chances, compute_chances
from bayesrank_gui.core.disagreement import splits_raters
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import Ranking, rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.scale import Scale
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.reading import Reading, read

_MOST_EXTRA_DECIMALS = 1


@dataclass(frozen=True, eq=False)
class Results:
    """A ranking with its names. Items index `names`, and values are in the user's scale."""

    ratings: Ratings
    names: Texts
    noun: str
    ranking: Ranking
    chances: Chances | None = None
    alternatives: tuple[Alternative, ...] = ()

    @property
    def scale(self) -> Scale:
        return self.ratings.scale

    @property
    def ranked(self) -> Ints:
        """The items that have a rank, best first."""
        return self.ranking.order[: self.ranking.ranked_items]

    @property
    def top(self) -> int:
        return self.ranking.settings.top_for(self.ranking.ranked_items)

    @cached_property
    def by_kind(self) -> dict[str, Floats]:
        """Each numeric result for every kind of item, and then for an unrated one (kind -1)."""
        ranking, evidence = self.ranking, self.ranking.evidence
        low, high = ranking.likely_range
        on_scale = {
            "average": evidence.mean,
            "estimate": ranking.estimate,
            "score": ranking.score,
            "low": low,
            "high": high,
        }
        values = {key: self.scale.from_unit(unit) for key, unit in on_scale.items()}
        values["rank"] = np.where(ranking.rank > 0, ranking.rank, np.nan)
        for key in ("rank_low", "rank_high", "p_best", "p_top"):
            values[key] = getattr(self.chances, key) if self.chances else np.full(len(low), np.nan)
        values = {key: np.append(column, np.nan) for key, column in values.items()}
        return {**values, "ratings": np.append(evidence.count, 0)}

    def value(self, key: str, item: int) -> float:
        return self.by_kind[key].item(self.ranking.kind.item(item))

    def values(self, key: str, items: Ints) -> Floats:
        return self.by_kind[key][self.ranking.kind[items]]

    @cached_property
    def is_split(self) -> Bools:
        """For each item, whether its raters fall into opposed camps."""
        split: Bools = np.append(splits_raters(self.ranking.evidence), False)[self.ranking.kind]
        return split

    @cached_property
    def decimals(self) -> int:
        """More than usual where the leading scores would otherwise look the same."""
        scores = np.unique(self.values("score", self.ranked[:10]).round(10))
        usual = self.scale.decimals
        alike = len({self.scale.show(score, usual) for score in scores}) < len(scores)
        return usual + _MOST_EXTRA_DECIMALS * alike

    def label(self, item: int) -> str:
        """An item's name for a sentence or a plot, where a bare number would pass for a result."""
        name = short_name(self.names[item])
        return f"{self.noun.capitalize()} {name}" if name.isdecimal() else name

    def rating_writer(self, key: str) -> Callable[[float], str]:
        """How the tables and sentences write this kind of rating."""
        return self.scale.writer(self.decimals if key in ("estimate", "score") else None)

    def show(self, key: str, item: int) -> str:
        return self.rating_writer(key)(self.value(key, item))


@dataclass(frozen=True, eq=False)
class Analysis:
    project: Project
    reading: Reading
    results: Results | None
    """None where no item has a rating, or a question is open."""
    cards: tuple[Card, ...] = ()

    def reads_like(self, project: Project) -> bool:
        """Whether this analysis's reading holds for that project too."""
        return self.project.sheet is project.sheet and self.project.layout == project.layout

    @property
    def is_complete(self) -> bool:
        results = self.results
        return not results or not results.ranking.ranked_items or bool(results.alternatives)


def analyse(project: Project, previous: Analysis | None = None) -> Analysis:
    """Scores and ranges. The sheet is not read again if only the settings have changed."""
    if previous and previous.reads_like(project):
        reading = previous.reading
    else:
        reading = read(project.sheet, project.layout)
    if project.questions:
        return Analysis(project, reading, None, cards_for(project))
    ratings = reading.ratings
    if ratings is None or not ratings.count.any():
        return Analysis(project, reading, None)
    settings = project.settings.suited_to(ratings.scale)
    checkpoint()
    results = Results(ratings, reading.names, reading.noun, rank_items(ratings, settings))
    return Analysis(project, reading, _ready(results))


def with_chances(analysis: Analysis) -> Analysis:
    results = analysis.results
    if not results or results.chances or not results.ranking.ranked_items:
        return analysis
    chances = compute_chances(results.ranking)
    return replace(analysis, results=_ready(replace(results, chances=chances)))


def complete(analysis: Analysis) -> Analysis:
    """With the chances, and the ranks under other methods."""
    analysis = with_chances(analysis)
    if analysis.is_complete or not (results := analysis.results):
        return analysis
    alternatives = rank_alternatives(results.ratings, results.ranking)
    return replace(analysis, results=_ready(replace(results, alternatives=alternatives)))


def _ready(results: Results) -> Results:
    """Works out the cached values on this thread, so that the window need not."""
    for name in ("by_kind", "decimals", "is_split"):
        checkpoint()
        getattr(results, name)
    return results


def completed(project: Project, previous: Analysis) -> Analysis:
    """A complete analysis of this project, with whatever of the previous one still holds."""
    if previous.reads_like(project) and previous.project.settings == project.settings:
        return complete(replace(previous, project=project))
    return complete(analyse(project, previous))
