"""The scale of ratings that come from two tables."""

import numpy as np

from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.keeping import has_chosen_scale
from bayesrank_gui.tables.guess.details.filling import (
    has_number_scale,
    rating_values,
    with_scale,
    with_step,
)
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body

Ends = tuple[float, float]
_OTHER_SCALE = 2  # Times as high: out of 10 and not out of 5.
_ENOUGH_RATINGS = 5


def other_scale(old: Project, new: Project) -> Ends | None:
    """The new table's scale, if most ratings of one table lie above all of the other's scale."""
    if not (old.layout.scale and new.layout.scale and has_number_scale(old.layout)):
        return None
    ours, theirs = old.layout.scale, new.layout.scale
    if has_chosen_scale(new):  # It came from the old table, and may not fit.
        theirs = with_scale(new.sheet, new.layout.changed(scale=None)).scale or theirs
    lower, higher = (old, new) if ours[1] < theirs[1] else (new, old)
    low_top, high_top = sorted((ours[1], theirs[1]))
    if high_top < _OTHER_SCALE * low_top:
        return None
    low, high = (rating_values(Body(each.sheet, each.layout))[0] for each in (lower, higher))
    is_telling = lower is old or len(low) >= _ENOUGH_RATINGS
    return theirs if is_telling and 2 * np.sum(high > low_top) > len(high) else None


def widened(old: Project, joined: Project) -> Layout:
    """A scale that was only guessed takes in a 0, a half or a 5 that the first table lacked."""
    return with_step(joined.sheet, _with_joint_ends(old, joined))


def _with_joint_ends(old: Project, joined: Project) -> Layout:
    layout, ends = joined.layout, old.layout.scale
    if len(layout.columns(Role.LEVEL)) > len(old.layout.columns(Role.LEVEL)):
        return with_scale(joined.sheet, layout.changed(scale=None, answers=()))
    if not ends or has_chosen_scale(old):
        return layout
    low, high = with_scale(joined.sheet, layout.changed(scale=None)).scale or ends
    is_a_little_wider = ends[0] - 1 <= low <= ends[0] and ends[1] <= high < _OTHER_SCALE * ends[1]
    return layout.changed(scale=(low, high)) if is_a_little_wider else layout
