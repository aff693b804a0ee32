"""The one way from a project to results, for the window, the reports and the command line."""

from dataclasses import dataclass, replace

from bayesrank_gui.analysis.cards import Card, cards_for
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.terms import terms_for
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.reading import Reading, read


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
        return not results or not len(results.ranked) or bool(results.alternatives)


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
    ranking, terms = rank_items(ratings, settings), terms_for(project.layout, reading.titles)
    results = Results(ratings, ranking, names=reading.names, noun=reading.noun, terms=terms)
    return Analysis(project, reading, _ready(results))


def with_chances(analysis: Analysis) -> Analysis:
    results = analysis.results
    if not results or results.has_chances or not len(results.ranked):
        return analysis
    return replace(analysis, results=_ready(results.with_chances()))


def complete(analysis: Analysis) -> Analysis:
    """With the chances, and the ranks under other methods."""
    analysis = with_chances(analysis)
    if analysis.is_complete or not (results := analysis.results):
        return analysis
    return replace(analysis, results=_ready(results.with_alternatives()))


def _ready(results: Results) -> Results:
    """Works out the cached values on this thread, so that the window need not."""
    for name in ("numbers", "digits", "is_split"):
        checkpoint()
        getattr(results, name)
    return results


def completed(project: Project, previous: Analysis) -> Analysis:
    """A complete analysis of this project, with whatever of the previous one still holds."""
    if previous.reads_like(project) and previous.project.settings == project.settings:
        return complete(replace(previous, project=project))
    return complete(analyse(project, previous))
