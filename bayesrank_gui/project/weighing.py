"""The criteria's weights and scales, as the user changes them."""

from collections.abc import Sequence
from dataclasses import replace

from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.roles import Role


def shown_weights(project: Project, names: Sequence[str]) -> dict[str, float]:
    """Untouched, they add up to about 100, since rules give weights as percentages."""
    weights = project.settings.weights
    if any(weights.get(name, 1) for name in names) and not weights.keys().isdisjoint(names):
        return {name: weights.get(name, 1.0) for name in names}
    return dict.fromkeys(names, float(round(100 / len(names))))


def with_weight(project: Project, names: Sequence[str], name: str, weight: float) -> Settings:
    """The last one that counts cannot go to zero."""
    weights = shown_weights(project, names) | {name: weight}
    return project.settings.changed(weights=weights) if any(weights.values()) else project.settings


def has_own_scales(project: Project) -> bool:
    """Whether each criterion can be given one."""
    has_criteria = not {Role.CRITERION, Role.CRITERION_NAME}.isdisjoint(project.layout.roles)
    return has_criteria and project.layout.scale is not None


def with_top(project: Project, name: str, top: float) -> Project:
    layout = project.layout
    usual = layout.criterion_scales.get(name, layout.scale)
    if not usual or top <= usual[0] or top == usual[1]:
        return project
    if Role.CRITERION_NAME in layout.roles and layout.scale and top > layout.scale[1]:
        return project  # Their one column is read on the table's scale first.
    scales = layout.criterion_scales | {name: (usual[0], top)}
    return replace(project, layout=layout.changed(criterion_scales=scales, settled=True))
