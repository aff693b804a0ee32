"""Brings a file of format 2 up to date. It did not tell the user's choices from guesses."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.project.chosen import Detail
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.keeping import noting
from bayesrank_gui.tables.cells.packed import lists_of
from bayesrank_gui.tables.guess.details.doubts import scale_doubt
from bayesrank_gui.tables.guess.details.filling import with_scale
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Shape, what_is_missing
from bayesrank_gui.tables.shapes.body import Body


def with_choices_noted(project: Project) -> Project:
    """What may have been chosen is taken to have been, and every row that counted still does."""
    step = _step(project)
    project = replace(project, layout=project.layout.changed(counts_copies=True, step=step))
    sheet, layout = project.sheet, project.layout
    if what_is_missing(layout.roles) or not layout.settled:
        return project
    project = noting(replace(project, layout=layout.changed(measure="average")), "measure")
    details: tuple[Detail, ...] = ("answers", "no_answers", "whole", "unsigned", "pooled")
    is_open = {"whole": project.asks(Topic.WHOLE)}
    project = noting(project, *(d for d in details if getattr(layout, d) and not is_open.get(d)))
    if not project.asks(Topic.DIRECTION):
        project = noting(project, "lower_is_better")
    guessed = with_scale(sheet, layout.changed(scale=None, criterion_scales={}))
    is_asked = project.asks(Topic.SCALE) or project.asks(Topic.CODE)
    if not is_asked and (guessed.scale != layout.scale or scale_doubt(Body(sheet, layout))):
        project = noting(project, "scale")
    own = {n: e for n, e in layout.criterion_scales.items() if guessed.criterion_scales.get(n) != e}
    return _with_every_weight(replace(project, chosen=project.chosen.changed(criterion_scales=own)))


def _step(project: Project) -> str | None:
    """As that release inferred it on every reading."""
    layout = project.layout
    is_single = layout.shape in (Shape.REVIEWS, Shape.SURVEY, Shape.PANEL)
    if what_is_missing(layout.roles) or not (layout.scale and is_single):
        return None
    body, rated = Body(project.sheet, layout), layout.rated_columns
    if layout.packing == "list":
        values = lists_of(project.sheet.columns[rated[0]], body.rows)[1]
    else:
        values = np.concatenate([body.rating_cells(c).ratings(layout.decimal) for c in rated])
    given = values[(values >= layout.scale[0]) & (values <= layout.scale[1])]
    if layout.scale == (-1, 1) and (np.abs(given) == 1).all():
        return "sign"
    return "half" if (given % 1).any() else "whole"


def _with_every_weight(project: Project) -> Project:
    """A criterion that was not listed had a weight of 1."""
    weights = project.settings.weights
    if not weights or not (criteria := read(project.sheet, project.layout).criteria):
        return project
    settings = project.settings.changed(weights=dict.fromkeys(criteria.names, 1.0) | weights)
    return replace(project, settings=settings)
