"""The columns that say what kind of case a row is, and so may be worth allowing for."""

import numpy as np

from bayesrank_gui.core.arrays import pairs
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.names import whole_names
from bayesrank_gui.tables.roles import UNREAD, Role, Shape, what_is_missing
from bayesrank_gui.tables.vocabulary import RATING_CONCEPTS, meaning, tokens, words

_MOST, _SAMPLE = 6, 5000


def has_cases(layout: Layout) -> bool:
    """Whether an item has several rows, which may be of different kinds."""
    has_rows = layout.shape is Shape.REVIEWS or layout.adds_up_rows
    return has_rows and Role.ITEM in layout.roles and not what_is_missing(layout.roles)


def case_columns(project: Project) -> list[int]:
    """The header must say so, since a column that follows from the rating explains anything."""
    layout, sheet = project.layout, project.sheet
    if not has_cases(layout):
        return []
    titles = column_titles(sheet, layout)
    said = [
        column
        for column, role in enumerate(layout.roles)
        if role in UNREAD and column != project.group_column
        if role is Role.GROUP or _names_a_kind(titles[column])
    ]
    if not said:
        return []
    rows = np.arange(layout.body_start, sheet.height)
    if len(rows) > _SAMPLE:
        rows = np.random.default_rng(0).choice(rows, _SAMPLE, replace=False)
    item = whole_names(sheet, layout).distinct[0][rows]
    items = len(np.unique(item))
    varying = (c for c in said if len(pairs(item, sheet.columns[c].distinct[0][rows])[0]) > items)
    return list(varying)[:_MOST]


def _names_a_kind(header: str) -> bool:
    concepts, said = meaning(header).concepts, {word.removesuffix("s") for word in tokens(header)}
    is_kind = concepts & {"group", "demographic"} or not said.isdisjoint(words("case_mix"))
    is_outcome = concepts & {*RATING_CONCEPTS, "positive", "negative", "comment"}
    return bool(is_kind) and not is_outcome
