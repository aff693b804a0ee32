"""The criteria's weights and scales, as the user changes them."""

from collections.abc import Sequence
from dataclasses import replace

from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role


def weights_of(settings: Settings, layout: Layout, names: Sequence[str]) -> dict[str, float]:
    """A criterion that was given none counts as much as the others do on average."""
    usual = default = _default_weights(layout, names)
    if given := [weight for name in names if (weight := settings.weights.get(name))]:
        usual = dict.fromkeys(names, float(f"{sum(given) / len(given):.3g}"))
    weights = {name: settings.weights.get(name, usual[name]) for name in names}
    return weights if any(weights.values()) else default


def _default_weights(layout: Layout, names: Sequence[str]) -> dict[str, float]:
    if not (layout.adds_points and layout.scale):
        return dict.fromkeys(names, 1.0)
    ends = {name: layout.criterion_scales.get(name, layout.scale) for name in names}
    return {name: high - low for name, (low, high) in ends.items()}


def shown_weights(project: Project, names: Sequence[str]) -> dict[str, float]:
    """Untouched, they are the points, or add up to about 100 as the percentages in rules do."""
    if project.settings.weights.keys().isdisjoint(names) and not project.layout.adds_points:
        return dict.fromkeys(names, float(round(100 / len(names))))
    return weights_of(project.settings, project.layout, names)


def with_weight(project: Project, names: Sequence[str], name: str, weight: float) -> Settings:
    """The last one that counts cannot go to zero."""
    weights = shown_weights(project, names) | {name: weight}
    if not any(weights.values()):
        return project.settings
    return project.settings.changed(weights=project.settings.weights | weights)


def has_own_scales(project: Project) -> bool:
    """Whether each criterion can be given one."""
    has_criteria = not {Role.CRITERION, Role.CRITERION_NAME}.isdisjoint(project.layout.roles)
    return has_criteria and project.layout.scale is not None


def with_top(project: Project, name: str, top: float) -> Project:
    layout = project.layout
    usual = layout.criterion_scales.get(name, layout.scale)
    if not usual or top <= usual[0] or top == usual[1]:
        return project
    if layout.naming_column is not None and layout.scale and top > layout.scale[1]:
        return project  # Their one column is read on the table's scale first.
    own, chosen = {name: (usual[0], top)}, project.chosen
    return replace(
        project,
        layout=layout.changed(criterion_scales=layout.criterion_scales | own, settled=True),
        chosen=chosen.changed(criterion_scales=chosen.criterion_scales | own),
    )
