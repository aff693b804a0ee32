"""The table's own words for what was counted, and for what a percentage is the share of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bayesrank_gui.analysis.words import capitalised, counted, figure, plural, shortened
from bayesrank_gui.core.measures.base import Measure, Wording
from bayesrank_gui.core.measures.rate import Rate
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.cells.cell import multipliers
from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.guess.details.direction import is_bad
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.outcomes import counts_mishaps
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import (
    event_noun,
    meaning,
    tokens,
    words,
)

_COUNTING = re.compile(r"^(total )?((number|no\.?|#) of |[n#] )?| (count|total|\(n\))$", re.I)
_PLURAL = re.compile(r"([A-Za-z]{2,12} )?[A-Za-z]{2,14}[^siu\W\d]s")
_CASES = frozenset({"trials", "audience"})
_NO_NOUNS = frozenset({"ratings", "quantity", "total", "not"})
_PLAYING = frozenset({"side", "contestant", "team", "club", "player", "country", "school"})
_LONGEST_HEADING = 22  # Letters, so that two lines are no wider than the other result columns.
_PLAINLY_THE_MINORITY = 0.4
_BASES: dict[float, str] = {1: "", 10**6: "million", 10**9: "billion", 10**12: "trillion"}


@dataclass(frozen=True)
class Terms:
    unit: str = "rating"
    """One of what was counted, such as an operation."""
    share: str = ""
    """Follows "the share of operations": "with deaths", "counted in “Wins”"."""
    heading: str = "Average"
    outcomes: tuple[str, ...] = ("No", "Yes")
    """What 0% and 100% stand for."""
    bad: str = ""
    """Follows a percentage of bad outcomes: "deaths", "late"."""
    events: str = ""
    """What is counted, where the figures are its rate: "deaths", "goals"."""
    per: str = ""
    """Follows a rate or a ratio: "faults per 1,000 miles", "times the deaths expected"."""
    count_heading: str = ""
    """Where the plural of `unit` would not say enough."""
    is_mirrored: bool = False
    """Whether the command's columns and options are of the share without them."""
    rater: str = "rater"
    sides: tuple[str, str] = ("the first side", "the second side")
    """Of a game."""
    wording: Wording = field(default_factory=Wording)

    @property
    def units(self) -> str:
        return plural(self.unit)

    @property
    def are_ratings(self) -> bool:
        return self.unit in ("rating", "answer")

    @property
    def definition(self) -> str:
        """ "the share of operations with deaths"."""
        return f"the share of {self.units} {self.share}" if self.share else self.wording.definition

    @property
    def rating(self) -> str:
        """What an item has a true value of: "rating", "NPS"."""
        return self.wording.rating

    @property
    def adjusted(self) -> str:
        return f"adjusted {self.rating}"

    @property
    def guess(self) -> str:
        """What the adjusted rating is."""
        return self.wording.estimate or f"the best guess of the true {self.rating}"

    @property
    def average(self) -> str:
        return self.wording.average

    def filled(self, template: str) -> str:
        """A label or a tip, in which {units}, {rating} and {average} stand for these."""
        own = {
            "units": "cases" if self.per else self.units,
            "rating": self.rating,
            "average": self.average,
        }
        return template.format(**own, prior_units=plural(self.prior_unit))

    def count(self, number: float) -> str:
        if self.per and figure(number) != "1":  # Exposure need not be whole.
            return f"{figure(number)} {self.units}"
        return counted(number, self.unit)

    def labelled(self, percentage: str) -> str:
        """ "2.2% deaths"."""
        return f"{percentage} {self.label}" if self.label else percentage

    @property
    def event(self) -> str:
        return _singular(self.events) or "event"

    @property
    def prior_unit(self) -> str:
        """A rate's prior is weighed in events, so that no unit of exposure bears on it."""
        return self.event if self.per else self.unit

    @property
    def label(self) -> str:
        return self.per or self.bad


def terms_for(layout: Layout, reading: Reading, *, is_lower_better: bool) -> Terms:
    assert reading.observations
    measure, is_mirrored = reading.observations.measure, reading.mirror_of is not None
    terms, wording = Terms(), measure.wording
    if isinstance(measure, Rate):
        terms = _of_rates(layout, reading, measure)
        wording = replace(wording, definition=f"the {terms.heading[0].lower()}{terms.heading[1:]}")
    elif is_mirrored or (measure.yes_no and is_lower_better and not measure.bands):
        terms = _of_bad_outcomes(layout, reading.titles, measure, is_mirrored=is_mirrored)
        wording = replace(wording, rating="rate", average="rate")
    elif layout.shape in (Shape.PERCENT, Shape.YES_NO):
        terms = _of_good_outcomes(layout, reading.titles)
    elif measure.is_paired:
        terms = _of_games(layout, reading, wording)
    if terms == Terms():
        terms = Terms(wording.unit, heading=wording.heading)
    return replace(terms, wording=wording, rater=reading.rater_noun, is_mirrored=is_mirrored)


def _title(layout: Layout, titles: Sequence[str], role: Role) -> str:
    return "" if (column := layout.column(role)) is None else titles[column]


def _of_games(layout: Layout, reading: Reading, wording: Wording) -> Terms:
    """Essays and models play no games."""
    is_judged = reading.noun not in _PLAYING and reading.noun not in words("people")
    terms = Terms("comparison" if is_judged else wording.unit, heading=wording.heading)
    titles = [reading.titles[column] for column in layout.columns(Role.SIDE)]
    said = {word for title in titles for word in tokens(title)}
    if Role.VENUE in layout.roles or said & result_words("home"):
        return replace(terms, sides=("the home side", "the away side"))
    if {"white", "black"} <= said:
        return replace(terms, sides=("white", "black"))
    if len(titles) != 2:
        return terms
    first, second = (f"the side under {quoted(title)}" for title in titles)
    return replace(terms, sides=(second, first) if layout.games.right_is_home else (first, second))


def _of_good_outcomes(layout: Layout, titles: Sequence[str]) -> Terms:
    good, bad, total = (
        _title(layout, titles, r) for r in (Role.POSITIVE, Role.NEGATIVE, Role.COUNT)
    )
    unit = "rating" if bad else _unit(total) or "rating"
    if not good:
        return Terms(unit)
    heading = f"% {shortened(good, _LONGEST_HEADING)}"
    return Terms(unit, f"counted in {quoted(good)}", heading, (bad or "The rest", good))


def _of_bad_outcomes(
    layout: Layout, titles: Sequence[str], measure: Measure, *, is_mirrored: bool
) -> Terms:
    total = _title(layout, titles, Role.COUNT)
    unit = _unit(total) or ("rating" if "ratings" in meaning(total).concepts else "case")
    if layout.shape is Shape.YES_NO:
        counted = _title(layout, titles, Role.NEGATIVE if is_mirrored else Role.POSITIVE)
    elif layout.shape is Shape.REVIEWS and len(layout.rated_columns) == 1:
        answer = measure.words[-1] if measure.words else ""
        is_named = len(answer) > len("yes") and (is_mirrored or is_bad(meaning(answer)))
        counted = answer if is_named else titles[layout.rated_columns[0]]
    else:
        return Terms(unit, heading="Rate")
    noun, is_one_word = (
        _plural_noun(counted) or event_noun(counted),
        counted.isalpha() and is_bad(meaning(counted)),
    )
    # Deaths are something that an operation has, but late deliveries are some of the deliveries.
    has_them = noun and meaning(noun).concepts.isdisjoint(_CASES)
    bad = noun or (counted.lower() if is_one_word else quoted(counted))
    share = f"with {noun}" if has_them else f"counted as {quoted(counted)}"
    return Terms(unit, share, "Rate", ("The rest", counted), bad, events=bad)


def _of_rates(layout: Layout, reading: Reading, measure: Rate) -> Terms:
    assert reading.given
    titles, answers = reading.titles, reading.given.measure.words
    is_mishap = counts_mishaps(layout, titles)
    counted = _title(layout, titles, Role.NEGATIVE if is_mishap else Role.POSITIVE)
    answer = answers[0 if is_mishap else -1] if answers else ""
    counted = counted or (answer if len(answer) > len("yes") else titles[layout.rated_columns[0]])
    events = _events(counted)
    terms = Terms(
        outcomes=("", capitalised(events) if events != "events" else counted), events=events
    )
    if measure.reference is not None:
        unit, heading = f"expected {_singular(events)}", f"{capitalised(events)} over expected"
        per = f"times the {events} expected"
        return replace(terms, unit=unit, heading=heading, per=per, count_heading="Expected")
    exposure = _title(layout, titles, Role.EXPOSURE)
    unit, base = (
        _singular(_plural_noun(_unit_word(exposure))) or "unit",
        _base(measure.shown_factor),
    )
    per = f"{events} per {f'{base} {plural(unit)}' if base else unit}"
    return replace(terms, unit=unit, heading=capitalised(per), per=per, count_heading=exposure)


def _events(header: str) -> str:
    """ "infections" from "Infection_Count", and "deaths" from "Died"."""
    known = filter(None, map(event_noun, tokens(header)))
    return next(known, _plural_noun(header).rpartition(" ")[2]) or "events"


def _unit_word(header: str) -> str:
    """As in "Miles driven". "Miles (000s)" has none: its numbers are not miles."""
    known = (w for w in tokens(header) if w in words("exposure") or meaning(w).concepts & _CASES)
    is_scaled = any(word.isdigit() or word in multipliers() for word in tokens(header))
    return "" if is_scaled else next(filter(_plural_noun, known), header)


def _base(factor: float) -> str:
    return _BASES.get(factor, f"{factor:,.0f}")


def _unit(header: str) -> str:
    """In the singular. Empty unless the header says what it counts."""
    known = (word for word in header.split() if meaning(word).concepts & _CASES)
    return _singular(next(filter(None, map(_plural_noun, (header, *known))), ""))


def _singular(noun: str) -> str:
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
    if isinstance(measure, Rate) and target < 0:
        return "The target is below zero, which a rate cannot be."
    if measure.is_bounded and not measure.low <= target <= measure.high:
        low, high = (measure.exact(each, 6) for each in (measure.low, measure.high))
        return f"The target is off the scale, which runs from {low} to {high}."
    overall = (ratings.count * ratings.mean).sum() / max(ratings.count.sum(), 1)
    if terms.is_mirrored and max(1 - target, overall) < _PLAINLY_THE_MINORITY:
        return f"That target allows {terms.labelled(measure.exact(target))}."
    return ""
