"""What a ranking cannot tell, to suit the kind of table."""

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import plural
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import tokens, words


def caveat(analysis: Analysis, results: Results) -> str:
    doubt = "The ranges allow for chance, but not for bias."
    change = "A real change is not proof of its cause." if results.change else ""
    return " ".join(filter(None, (_of_source(analysis, results), doubt, change)))


def _of_source(analysis: Analysis, results: Results) -> str:
    layout, titles, noun = analysis.project.layout, analysis.reading.titles, results.noun
    said = {word for column in layout.rated_columns for word in tokens(titles[column])}
    said |= {word for column in layout.columns(Role.COUNT) for word in tokens(titles[column])}
    is_voted = results.terms.are_ratings and not said.isdisjoint(words("votes"))
    if not results.terms.are_ratings or (layout.shape is Shape.YES_NO and not is_voted):
        return (
            f"The counts are taken at face value. Any head start or handicap of one {noun}, such "
            "as harder cases, is not allowed for."
        )
    raters = results.terms.rater
    if raters in words("appointed_raters"):
        bias = f"One {raters}'s liking for one {noun} cannot be told from an honest opinion."
        return f"The scores are the opinions of these {plural(raters)}. {bias}"
    if layout.shape is Shape.SURVEY or noun in words("people"):
        alike = (
            f", and each {noun} may have met different people" if noun in words("people") else ""
        )
        return f"Only those who answered are heard{alike}."
    return "Fake or self-selected reviews are not corrected."
