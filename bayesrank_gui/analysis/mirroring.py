"""Deaths and defects are analysed as themselves, with the lowest rate first.

Tables, saved settings and the command's columns keep to the share of good outcomes.
"""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.measures import AVERAGE
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import meaning, tokens, words


def is_mirrored(project: Project) -> bool:
    layout = project.layout
    if layout.shape is Shape.YES_NO and (bad := layout.column(Role.NEGATIVE)) is not None:
        has_good = Role.POSITIVE in layout.roles
        return not has_good or _is_mishap(column_titles(project.sheet, layout)[bad])
    is_one_answer = layout.shape is Shape.REVIEWS and Role.CRITERION not in layout.roles
    is_either_or = (
        is_one_answer and len(layout.answers) == 2 and layout.measure in (None, AVERAGE.id)
    )
    # The ladder of yes and no also lists "rejected", whichever of its words the table uses.
    return (
        is_either_or and "no" not in layout.answers[0] and any(map(_is_mishap, layout.answers[0]))
    )


def translated(settings: Settings, project: Project) -> Settings:
    """From how they are saved to how they are shown, or back."""
    return settings.mirrored() if is_mirrored(project) else settings


def settings_in_force(project: Project) -> Settings:
    return translated(project.settings.in_force(), project)


def read_for_analysis(project: Project) -> Reading:
    reading = read(project.sheet, project.layout)
    if not ((seen := reading.observations) and is_mirrored(project)):
        return reading
    seen = replace(
        seen,
        measure=replace(seen.measure, words=seen.measure.words[::-1]),
        mean=np.where(seen.count > 0, 1 - seen.mean, 0).round(14),
    )
    return replace(reading, observations=seen, ratings=ratings_of(seen), mirror_of=reading)


def _is_mishap(text: str) -> bool:
    is_denied = "positive" in meaning(text).concepts
    return not (is_denied or words("mishaps").isdisjoint(tokens(text)))
