"""The one way from a project to results, for the window, the reports and the command line."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bayesrank_gui.analysis.asking.cards import Card, cards_for
from bayesrank_gui.analysis.plan import Plan
from bayesrank_gui.analysis.results.explaining import with_explanations
from bayesrank_gui.analysis.results.findings import Findings, find, has_any_to_find
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranked_groups import rank_groups
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.adjusting import Adjusted, adjust
from bayesrank_gui.analysis.stages.narrowing import Narrowed, narrowed_for
from bayesrank_gui.analysis.stages.since_update import Then, look_back
from bayesrank_gui.core.progress import work_out
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.reading import Reading


@dataclass(frozen=True, eq=False)
class Analysis:
    project: Project
    plan: Plan
    narrowed: Narrowed
    listing: Listing | None = None
    """None where no item has a rating, or a question is open."""
    cards: tuple[Card, ...] = ()
    adjusted: Adjusted | None = None
    """Without a listing it may be an earlier project's, kept for what it has worked out."""
    findings: Findings | None = None
    then: Then | None = None
    """As for `adjusted`."""

    @property
    def reading(self) -> Reading:
        """Of the rows that pass the filter."""
        return self.narrowed.reading

    @property
    def results(self) -> Results | None:
        """The one ranking. An overview of groups has none."""
        return None if not self.listing or self.listing.is_overview else self.listing.first

    def reads_like(self, project: Project) -> bool:
        """Whether this analysis's reading holds for that project too."""
        return self.plan.rows == Plan.of(project).rows

    @property
    def has_chances(self) -> bool:
        return not self.listing or self.listing.has_chances

    @property
    def is_compared(self) -> bool:
        """Whether it has the chances, and the ranks under other methods."""
        results = self.results
        lacks_alternatives = results and len(results.ranked) and not results.alternatives
        return self.has_chances and not lacks_alternatives

    @property
    def is_complete(self) -> bool:
        is_open = self.listing and self.adjusted and has_any_to_find(self.adjusted)
        return self.is_compared and not (is_open and self.findings is None)


def read_only(project: Project, previous: Analysis | None = None) -> Analysis:
    """With no ranking."""
    plan = Plan.of(project)
    narrowed = narrowed_for(project, plan, (previous.plan, previous.narrowed) if previous else None)
    adjusted = previous.adjusted if previous and previous.plan.reading == plan.reading else None
    return Analysis(
        project, plan, narrowed, adjusted=adjusted, then=previous.then if previous else None
    )


def analyse(project: Project, previous: Analysis | None = None) -> Analysis:
    """Scores and ranges."""
    return ranked(read_only(project, previous))


def ranked(analysis: Analysis) -> Analysis:
    if analysis.project.questions:
        return replace(analysis, cards=cards_for(analysis.project))
    project, narrowed = analysis.project, analysis.narrowed
    if narrowed.trouble or not (narrowed.reading.ratings and narrowed.reading.ratings.count.any()):
        return analysis
    adjusted = adjust(project, analysis.plan.adjusting(narrowed.whole), narrowed, analysis.adjusted)
    then = look_back(project, adjusted, analysis.then)
    return replace(
        analysis, listing=rank_groups(project, adjusted, then), adjusted=adjusted, then=then
    )


def with_chances(analysis: Analysis) -> Analysis:
    if not analysis.listing or analysis.has_chances:
        return analysis
    listing = analysis.listing.with_chances()
    assert analysis.adjusted
    return replace(
        analysis, listing=with_explanations(analysis.project, analysis.adjusted, listing)
    )


def compared(analysis: Analysis) -> Analysis:
    """With the chances, and the ranks under other methods."""
    analysis = with_chances(analysis)
    if analysis.is_compared or not analysis.listing:
        return analysis
    ratings_for = _ratings_by_method(analysis)
    listing = analysis.listing.with_each(lambda results: results.with_alternatives(ratings_for))
    return replace(analysis, listing=listing)


def _ratings_by_method(analysis: Analysis) -> Callable[[Settings], Ratings]:
    """Unless the user has said otherwise, only the recommended one adjusts the ratings."""
    assert analysis.adjusted
    known = [analysis.adjusted]

    def ratings_for(settings: Settings) -> Ratings:
        key = replace(analysis.plan, settings=settings).adjusting(analysis.narrowed.whole)
        if all(each.key != key for each in known):
            known.append(adjust(analysis.project, key, analysis.narrowed, known[0]))
        return next(each for each in known if each.key == key).lists[0]

    return ratings_for


def complete(analysis: Analysis) -> Analysis:
    analysis = compared(analysis)
    if analysis.is_complete or not (analysis.listing and analysis.adjusted):
        return analysis
    return replace(analysis, findings=find(analysis.project, analysis.adjusted, analysis.listing))


def completed(project: Project, previous: Analysis) -> Analysis:
    """A complete analysis of this project, with whatever of the previous one still holds."""
    is_same = previous.plan == Plan.of(project)
    analysis = replace(previous, project=project) if is_same else analyse(project, previous)
    return ready(complete(analysis))


def ready(analysis: Analysis) -> Analysis:
    """Works out the cached values on this thread, so that the window need not."""
    if not (listing := analysis.listing):
        return analysis
    work_out(listing, "numbers", "order", "digits", "is_split", "is_best_value")
    for group in listing.groups[:1] if listing.defers_criteria else listing.groups:
        group.results.work_out(with_criteria=not listing.defers_criteria)
    if not listing.is_overview:
        work_out(listing.first, "stakes", "level_pair", "next_pairs")
    return analysis
