"""Deaths and defects are analysed as themselves, with the lowest rate first.

Tables, saved settings and the command's columns keep to the share of good outcomes.
"""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.outcomes import counts_mishaps
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.roles import Role, Shape


def is_mirrored(project: Project) -> bool:
    return Role.EXPECTED not in project.layout.roles and _counts_mishaps(project)


def turns_direction(project: Project) -> bool:
    """Against expected counts, only the direction is saved as that of the good outcome."""
    return Role.EXPECTED in project.layout.roles and _counts_mishaps(project)


def _counts_mishaps(project: Project) -> bool:
    return counts_mishaps(project.layout, column_titles(project.sheet, project.layout))


def translated(settings: Settings, project: Project) -> Settings:
    """From how they are saved to how they are shown, or back."""
    if turns_direction(project):
        return settings.model_copy(update={"lower_is_better": not settings.lower_is_better})
    return settings.mirrored() if is_mirrored(project) else settings


def settings_in_force(project: Project) -> Settings:
    settings = project.settings.in_force()
    if project.layout.shape is Shape.GAMES and settings.lower_is_better:
        return settings.changed(lower_is_better=False)  # The reading has turned the results.
    return translated(settings, project)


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
