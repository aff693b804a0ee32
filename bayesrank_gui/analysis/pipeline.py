"""The one way from a project to results, for the window, the reports and the command line."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bayesrank_gui.analysis.adjusting import Adjusted, adjust, independence_of
from bayesrank_gui.analysis.cards import Card, cards_for
from bayesrank_gui.analysis.findings import Findings, find, has_any_to_find
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.narrowing import Narrowed, is_narrowed_alike, is_read_alike, narrow
from bayesrank_gui.analysis.ranked_groups import rank_groups
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.since_update import Then, look_back
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.reading import Reading, read


@dataclass(frozen=True, eq=False)
class Analysis:
    project: Project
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
        return is_narrowed_alike(self.project, project)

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
    """With no ranking. The sheet is read, and narrowed, only if the previous one does not serve."""
    then = previous.then if previous else None
    if not previous or not is_read_alike(previous.project, project):
        return Analysis(project, narrow(project, read(project.sheet, project.layout)), then=then)
    narrowed = previous.narrowed
    narrowed = narrowed if previous.reads_like(project) else narrow(project, narrowed.whole)
    return Analysis(project, narrowed, adjusted=previous.adjusted, then=then)


def analyse(project: Project, previous: Analysis | None = None) -> Analysis:
    """Scores and ranges."""
    return ranked(read_only(project, previous))


def ranked(analysis: Analysis) -> Analysis:
    if analysis.project.questions:
        return replace(analysis, cards=cards_for(analysis.project))
    project, narrowed = analysis.project, analysis.narrowed
    if narrowed.trouble or not (narrowed.reading.ratings and narrowed.reading.ratings.count.any()):
        return analysis
    adjusted = adjust(project, narrowed, analysis.adjusted)
    then = look_back(project, adjusted, analysis.then)
    return replace(
        analysis, listing=rank_groups(project, adjusted, then), adjusted=adjusted, then=then
    )


def with_chances(analysis: Analysis) -> Analysis:
    if not analysis.listing or analysis.has_chances:
        return analysis
    listing = analysis.listing.with_each(lambda r: r.with_chances() if len(r.ranked) else r)
    return replace(analysis, listing=listing)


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
    project, adjusted = analysis.project, analysis.adjusted
    assert adjusted
    known = {(adjusted.fit is not None, adjusted.table.independence): adjusted.lists[0]}

    def ratings_for(settings: Settings) -> Ratings:
        allows = settings.allows_for_raters and adjusted.seen.rater is not None
        key = allows, independence_of(project, settings, analysis.narrowed.whole)
        if key not in known:
            other = replace(project, settings=settings)
            known[key] = adjust(other, analysis.narrowed, adjusted).lists[0]
        return known[key]

    return ratings_for


def complete(analysis: Analysis) -> Analysis:
    analysis = compared(analysis)
    if analysis.is_complete or not (analysis.listing and analysis.adjusted):
        return analysis
    return replace(analysis, findings=find(analysis.project, analysis.adjusted, analysis.listing))


def completed(project: Project, previous: Analysis) -> Analysis:
    """A complete analysis of this project, with whatever of the previous one still holds."""
    before = previous.project
    is_asked_alike = (before.settings, before.scope) == (project.settings, project.scope)
    if previous.reads_like(project) and is_asked_alike and before.earlier is project.earlier:
        return ready(complete(replace(previous, project=project)))
    return ready(complete(analyse(project, previous)))


def ready(analysis: Analysis) -> Analysis:
    """Works out the cached values on this thread, so that the window need not."""
    if not (listing := analysis.listing):
        return analysis
    for name in ("numbers", "order", "digits", "is_split", "is_best_value"):
        checkpoint()
        getattr(listing, name)
    for group in listing.groups[:1] if listing.defers_criteria else listing.groups:
        checkpoint()
        judged, criteria = group.results.fairness.judged, group.results.fairness.criteria
        _ = judged and (judged.offset, judged.average)
        _ = judged and group.results.has_chances and judged.rank_otherwise
        _ = listing.defers_criteria or [criterion.alone.estimate for criterion in criteria]
    if not listing.is_overview:
        _ = listing.first.stakes, listing.first.level_pair
    return analysis
