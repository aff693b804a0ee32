"""What each choice of an open question would rank."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.text.questions import choice_text
from bayesrank_gui.analysis.text.words import counted, short_name
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.project.interpret import decide
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import Reading, read

_SHOWN_ITEMS = 3


@dataclass(frozen=True)
class Card:
    choice: Choice
    title: str
    how: str
    items: tuple[tuple[str, str], ...]
    """The names of the first few, each with its average and its count."""


def cards_for(project: Project) -> tuple[Card, ...]:
    """For the first open question."""
    choices = project.questions[0].choices if project.questions else ()
    return tuple(_card(project, choice) for choice in choices)


def _card(project: Project, choice: Choice) -> Card:
    checkpoint()
    decided = decide(project, choice)
    reading = read(decided.sheet, decided.layout)
    is_ordered = not reading.needs_order
    if not is_ordered:  # Any order tells the items and their counts, though not their ranks.
        levels = [[answer] for answer in reading.answers]
        reading = read(decided.sheet, decided.layout.changed(answers=levels))
    title, how = choice_text(choice, decided, reading)
    return Card(choice, title, how, _first_items(decided, reading, is_ordered))


def _first_items(
    decided: Project, reading: Reading, is_ordered: bool
) -> tuple[tuple[str, str], ...]:
    ratings = reading.ratings
    if ratings is None or not ratings.count.any():
        return ()
    if is_ordered:
        order = rank_items(ratings, decided.settings.suited_to(ratings.scale)).order
    else:
        order = np.argsort(-ratings.count, kind="stable")
    lines = []
    for item in order[:_SHOWN_ITEMS].tolist():
        if count := ratings.count[item]:
            average = ratings.scale.from_unit(ratings.mean[item]) * ratings.scale.shown_factor
            shown = (
                f"{average:.3g}{'%' if ratings.scale.yes_no else ''} from " if is_ordered else ""
            )
            lines.append((short_name(reading.names[item]), shown + counted(count, "rating")))
    return tuple(lines)
