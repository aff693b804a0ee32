"""The table's own words for what was counted, and for what a percentage is the share of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bayesrank_gui.analysis.words import capitalised, counted, plural, shortened
from bayesrank_gui.core.measures.base import Measure, Wording
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import meaning

_COUNTING = re.compile(r"^(total )?((number|no\.?|#) of |[n#] )?| (count|total|\(n\))$", re.I)
_PLURAL = re.compile(r"([A-Za-z]{2,12} )?[A-Za-z]{2,14}[^siu\W\d]s")
_CASES = frozenset({"trials", "audience"})
_NO_NOUNS = frozenset({"ratings", "quantity", "total", "not"})
_LONGEST_HEADING = 22  # Letters, so that two lines are no wider than the other result columns.
_PLAINLY_THE_BAD_SHARE = 0.4  # A target below this, with the table as far above the middle.


@dataclass(frozen=True)
class Terms:
    unit: str = "rating"
    """One of what was counted, such as an operation."""
    share: str = ""
    """Follows a percentage of counted outcomes: "without deaths", "in “Wins”"."""
    heading: str = "Average"
    outcomes: tuple[str, ...] = ("No", "Yes")
    """What 0% and 100% stand for."""
    bad: str = ""
    """The outcomes that the table counts, where the percentages are of all the others."""
    reversal: str = "lower is better"
    """What it means that the lowest percentage or rating comes first."""
    rater: str = "rater"
    wording: Wording = field(default_factory=Wording)

    @property
    def units(self) -> str:
        return plural(self.unit)

    @property
    def are_ratings(self) -> bool:
        return self.unit in ("rating", "answer")

    @property
    def definition(self) -> str:
        """ "the share of operations without deaths"."""
        return f"the share of {self.units} {self.share}" if self.share else self.wording.definition

    @property
    def rating(self) -> str:
        """What an item has a true value of: "rating", "NPS"."""
        return self.wording.rating

    @property
    def adjusted(self) -> str:
        return f"adjusted {self.rating}"

    @property
    def average(self) -> str:
        return self.named(self.wording.average)

    def filled(self, template: str) -> str:
        """A label or a tip, in which {units}, {rating} and {average} stand for these."""
        return template.format(units=self.units, rating=self.rating, average=self.average)

    def count(self, number: float) -> str:
        return counted(number, self.unit)

    def named(self, usual: str) -> str:
        """What to call a rating or an average: a complement goes by its own name."""
        return f"share {self.share}" if self.bad else usual

    def labelled(self, percentage: str) -> str:
        """A complement never stands alone, as it would pass for the rate that the table counts."""
        return f"{percentage} {self.share}" if self.bad else percentage


def terms_for(layout: Layout, titles: Sequence[str], measure: Measure) -> Terms:
    terms, wording = _of_table(layout, titles), measure.wording
    if terms == Terms():
        terms = Terms(wording.unit, heading=wording.heading)
    return replace(terms, wording=wording)


def _of_table(layout: Layout, titles: Sequence[str]) -> Terms:
    good, bad, total = (
        None if (column := layout.column(role)) is None else titles[column]
        for role in (Role.POSITIVE, Role.NEGATIVE, Role.COUNT)
    )
    if layout.shape is Shape.PERCENT:
        return Terms(_unit(total or "") or "rating")
    if layout.shape is not Shape.YES_NO:
        return Terms()
    if good is None:
        return _complement(bad or "", total or "")
    share, heading = f"counted in {quoted(good)}", f"% {shortened(good, _LONGEST_HEADING)}"
    if bad is None:
        return Terms(_unit(total or "") or "rating", share, heading, ("The rest", good))
    reversal = f"a higher share of {quoted(bad)} counts as better"
    return Terms("rating", share, heading, (bad, good), reversal=reversal)


def _complement(bad: str, total: str) -> Terms:
    unit = _unit(total) or ("rating" if "ratings" in meaning(total).concepts else "case")
    noun = _plural_noun(bad)
    # Deaths are something that an operation has, but late deliveries are some of the deliveries.
    if noun and meaning(noun).concepts.isdisjoint(_CASES):
        share = f"without {noun}"
        heading = capitalised(shortened(share, _LONGEST_HEADING))
    else:
        noun, share = quoted(bad), f"not counted in {quoted(bad)}"
        heading = f"Not “{shortened(bad, _LONGEST_HEADING)}”"
    reversal = f"a higher share of {noun} counts as better"
    return Terms(unit, share, heading, (bad, heading), noun, reversal)


def _unit(header: str) -> str:
    """In the singular. Empty unless the header says what it counts."""
    known = (word for word in header.split() if meaning(word).concepts & _CASES)
    noun = next(filter(None, map(_plural_noun, (header, *known))), "")
    forms = (re.sub("ies$", "y", noun), re.sub("(?<=ch|sh|ss)es$", "", noun), noun[:-1])
    return next((form for form in forms if noun and plural(form) == noun), "")


def _plural_noun(header: str) -> str:
    """ "deaths" from "Number of Deaths". Empty unless the header is a plain plural."""
    text = _COUNTING.sub("", " ".join(header.replace("_", " ").split()))
    if not _PLURAL.fullmatch(text) or meaning(text).concepts & _NO_NOUNS:
        return ""
    return " ".join(word if word[:2].isupper() else word.lower() for word in text.split())


def why_target_unusable(target: float, ratings: Ratings, terms: Terms) -> str:
    """Empty for a target that can be used."""
    measure = ratings.measure
    if measure.is_bounded and not measure.low <= target <= measure.high:
        shown, low, high = (measure.exact(each, 6) for each in (target, measure.low, measure.high))
        return f"A target of {shown} is off the scale, which runs from {low} to {high}."
    overall = (ratings.count * ratings.mean).sum() / max(ratings.count.sum(), 1)
    if terms.bad and target < _PLAINLY_THE_BAD_SHARE and overall > 1 - _PLAINLY_THE_BAD_SHARE:
        return (
            f"A rating here is {terms.definition}. For {terms.bad} in at most "
            f"{target * 100:.10g}% of {terms.units}, the target is {100 - target * 100:.10g}%."
        )
    return ""
