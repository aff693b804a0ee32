"""What an answer declares. The window and the reports ask each in turn, and know none by name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, counted, figure, first_few, listed, short_name
from bayesrank_gui.core.arrays import NO_ITEMS, Bools, Ints
from bayesrank_gui.core.measures.place import Place
from bayesrank_gui.core.settings import Ask
from bayesrank_gui.tables.problems import quoted

MOST_FLAGGED, MOST_IN_A_HEADLINE = 25, 3
_MOST_SENTENCES, _ROOM_FOR_NAMES = 2, 60


@dataclass(frozen=True)
class Verdict:
    """One sentence, and at most two under it."""

    headline: str
    advice: tuple[str, ...] = ()
    """The most needed first. Empty ones are passed over."""
    is_clear: bool = False

    @property
    def sentences(self) -> list[str]:
        return list(filter(None, self.advice))[:_MOST_SENTENCES]

    @property
    def details(self) -> str:
        return " ".join(self.sentences)


@dataclass(frozen=True, eq=False)
class Excerpt:
    heading: str
    items: Ints
    note: str = ""
    is_from_top: bool = True
    """Whether no rank is skipped, so that the lines of a cut and a target can be drawn."""
    is_about_change: bool = False


def excerpt_of(heading: str, items: Ints) -> Excerpt:
    more = len(items) - MOST_FLAGGED
    note = f"These are the first {MOST_FLAGGED} of {len(items):,}." if more > 0 else ""
    return Excerpt(heading, items[:MOST_FLAGGED], note, is_from_top=False)


class Line(NamedTuple):
    """Across the table."""

    above: Bools
    """For each ranked item, from the first."""
    text: str


class Level(NamedTuple):
    """A rating that the plots mark."""

    value: float
    kind: str
    name: str

    @property
    def label(self) -> str:
        return f"{capitalised(self.kind)} {self.name}"


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Only an answer that applies is asked the rest. Each gives nothing where it has nothing."""

    applies: Callable[[Results], bool]
    id: Ask | None = None
    question: Callable[[Results], str] = lambda _: ""
    """As the user would put it. One with no `id` only adds to others."""

    verdict: Callable[[Listing], Verdict | None] = lambda _: None
    """The first answer to give one has the headline."""
    warning: Callable[[Listing], str] = lambda _: ""
    """What must be known to read any headline."""
    aside: Callable[[Listing], str] = lambda _: ""
    """Under the headline of another question."""
    notes: Callable[[Listing], Iterable[str]] = lambda _: ()
    """What the verdict has no room for."""
    brief: Callable[[Results], str] = lambda _: ""
    """For a group's heading."""
    reason: Callable[[Results, int], str] = lambda *_: ""
    rank_remark: Callable[[Results, int], str] = lambda *_: ""
    """About one item: before how its rating came about, and after its rank."""
    facts: Callable[[Results], Iterable[Fact]] = lambda _: ()

    next_steps: Callable[[Results], Iterable[Fact]] = lambda _: ()
    """For a report: a question and its answer."""
    columns: Callable[[Listing], Iterable[ResultColumn]] = lambda _: ()
    file_order: int = 0
    """Of its columns, on which programs rely. The group's is 30, and the adjustments' 60."""
    line: Callable[[Results], Line | None] = lambda _: None
    flagged: Callable[[Results], Ints] = lambda _: NO_ITEMS
    """Items that are shown however low they rank."""
    excerpts: Callable[[Results], Iterable[Excerpt]] = lambda _: ()

    plot: Callable[[Results], str] = lambda _: ""
    """The id of the one that shows this answer."""
    level: Callable[[Results], Level | None] = lambda _: None
    last_plotted: Callable[[Results], int | None] = lambda _: None
    """The rank at which the curves in question end, unless they are the leaders'."""

    looks_past_leaders: Callable[[Results], bool] = lambda _: False
    starts_with_worst: Callable[[Results], bool] = lambda _: False


def named_in_groups(listing: Listing, chosen: Callable[[Results], Ints], most: int = 4) -> str:
    every = [(group, item) for group in listing.groups for item in chosen(group.results)]
    return first_few(with_their_groups(every[:most]), len(every))


def with_their_groups(items: Sequence[tuple[Group, int]]) -> list[str]:
    """ "A in x". In quotes where a name's own comma would read as one of the list's."""
    names = [group.results.label(item) for group, item in items]
    if any("," in name for name in names):
        names = [f"“{name}”" for name in names]
    return [f"{name} in {short_name(g.label)}" for name, (g, _) in zip(names, items, strict=True)]


def groups_text(listing: Listing) -> str:
    return f"{counted(len(listing.groups), 'group')} in {quoted(listing.group_title or '')}"


def noun_in_groups(listing: Listing) -> str:
    return "result" if listing.repeats_items else listing.first.noun


def headline_names(results: Results, items: Ints) -> str:
    """ "A and B". Empty where they are too many, or too long, to stand in a headline."""
    names = listed([results.label(item) for item in items[:MOST_IN_A_HEADLINE]])
    fits = len(items) == 1 or (len(items) <= MOST_IN_A_HEADLINE and len(names) <= _ROOM_FOR_NAMES)
    return names if fits else ""


def record(results: Results, item: int) -> str:
    """ "4.5 from 860 ratings"."""
    terms, (count, mean) = results.terms, (results.value(k, item) for k in ("ratings", "average"))
    if terms.per:
        events = counted(count * mean, terms.event)
        is_ratio = results.measure.reference is not None
        return (
            f"{events} against {figure(count)} expected"
            if is_ratio
            else f"{events} in {terms.count(count)}"
        )
    average = terms.labelled(results.digits.short(mean))
    if isinstance(results.measure, Place):
        average = results.measure.with_unit(average)
    if results.rivalry:
        return f"{average} of {terms.count(count)} won"
    return f"{average} from {terms.count(count)}"


def one_or_all(
    of_list: Callable[[Results], Verdict | None], of_groups: Callable[[Listing], Verdict | None]
) -> Callable[[Listing], Verdict | None]:
    return lambda listing: of_groups(listing) if len(listing.groups) > 1 else of_list(listing.first)
