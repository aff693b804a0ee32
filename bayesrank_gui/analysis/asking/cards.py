"""What each choice of an open question would rank."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.asking.questions import choice_text
from bayesrank_gui.analysis.asking.readings import reading_text
from bayesrank_gui.analysis.mirroring import translated, turns_direction
from bayesrank_gui.analysis.words import counted, figure, short_name
from bayesrank_gui.core.measures.rate import Rate
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import decide, interpret
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice, Topic
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing

SHOWN_ITEMS = 3


@dataclass(frozen=True)
class Card:
    choice: Choice
    title: str
    how: str
    items: tuple[tuple[str, str], ...]
    """The names of the first few, each with its average and its count."""
    holds_amounts: bool = False


def cards_for(project: Project) -> tuple[Card, ...]:
    """For the first open question."""
    return tuple(
        _card(project, choice, is_first_step=question.is_about_subjects)
        for question in project.questions[:1]
        for choice in question.choices
    )


def _card(project: Project, choice: Choice, *, is_first_step: bool) -> Card:
    checkpoint()
    if choice.sheet:
        return _of_other_sheet(project, choice)
    decided = decide(project, choice.model_copy(update={"only_names": False}))
    reading = read(decided.sheet, decided.layout)
    is_ordered = not (
        reading.needs_order or decided.asks(Topic.DIRECTION) or decided.asks(Topic.RESULT)
    )
    if reading.needs_order:  # Any order tells the items and their counts, though not their ranks.
        levels = [[answer] for answer in reading.answers]
        reading = read(decided.sheet, decided.layout.changed(answers=levels))
    if choice.roles is None:
        title, how = choice_text(choice, decided, reading)
    else:
        title, how = reading_text(choice, decided, reading, is_ordered, is_first_step)
    items = _first_items(decided, reading, is_ordered)
    return Card(choice, title, how, items, decided.layout.holds_amounts)


def _of_other_sheet(project: Project, choice: Choice) -> Card:
    """With the likeliest ranking of its first rows."""
    (other,) = (each for each in project.other_sheets if each.name == choice.sheet)
    guessed, title = interpret(other.first_rows), f"The sheet {quoted(other.name)}"
    roles = guessed.layout.roles
    first = (
        guessed.questions[0].choices[0] if what_is_missing(roles) and guessed.questions else None
    )
    if not first and what_is_missing(roles):
        return Card(choice, title, "It has another table", ())
    first = first or Choice(roles=roles, pooled=guessed.layout.pooled or None)
    card = _card(guessed, first.model_copy(update={"only_names": False}), is_first_step=True)
    return Card(choice, title, f"{card.title}. {card.how}", card.items)


def _first_items(
    decided: Project, reading: Reading, is_ordered: bool
) -> tuple[tuple[str, str], ...]:
    ratings = reading.ratings
    if ratings is None or not ratings.count.any():
        return ()
    if is_ordered:
        settings = (
            translated(decided.settings, decided) if turns_direction(decided) else decided.settings
        )
        order = rank_items(ratings, settings.suited_to(ratings.measure)).order
    else:
        order = np.argsort(-ratings.count, kind="stable")
    items = [item for item in order[:SHOWN_ITEMS].tolist() if ratings.count[item]]
    return tuple(
        (short_name(reading.names[item]), _figures(decided, ratings, item, is_ordered))
        for item in items
    )


def _figures(decided: Project, ratings: Ratings, item: int, is_ordered: bool) -> str:
    count, mean, layout = ratings.count[item], ratings.mean[item], decided.layout
    if not is_ordered:
        is_rate = isinstance(ratings.measure, Rate)
        return counted(count * mean if is_rate else count, ratings.measure.wording.unit)
    if isinstance(measure := ratings.measure, Rate):
        events, exposure = f"{count * mean:,.0f}", figure(count / measure.count_scale)
        is_ratio = measure.reference is not None
        return f"{events} against {exposure} expected" if is_ratio else f"{events} in {exposure}"
    if layout.shape is Shape.GAMES:
        return f"won {ratings.measure.show(mean, 0)} of {counted(count, 'game')}"
    if layout.shape is Shape.YES_NO:  # The outcomes that the card's title names.
        share = mean if Role.POSITIVE in layout.roles else 1 - mean
        return f"{share * count:,.0f} of {count:,.0f}"
    average = ratings.measure.show(ratings.average[item])
    if layout.shape is Shape.PERCENT:  # They may be operations or calls, not ratings.
        return f"{average} of {count:,.0f}"
    return f"{average} from {counted(count, ratings.measure.wording.unit)}"
