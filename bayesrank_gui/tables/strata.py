"""What tells the added rows of one item apart, where the other items have the same kinds of row."""

import numpy as np

from bayesrank_gui.core.adjust.dispersion import Strata
from bayesrank_gui.core.arrays import Ints, pairs
from bayesrank_gui.tables.roles import UNREAD, Role
from bayesrank_gui.tables.shapes.body import Body, Found

_SAMPLE, _LEAST_ITEMS_EACH = 50, 2


def strata_of(body: Body, found: Found) -> Strata | None:
    """Columns of words, such as a subject, give kinds. Dates and numbers give occasions."""
    layout, rows = body.layout, found.rows
    if not layout.adds_up_rows or not len(rows):
        return None

    def has_digits(index: int) -> bool:
        sample = body.sheet.columns[index].at(rows[:: len(rows) // _SAMPLE + 1])
        return 2 * sum(any(map(str.isdigit, text)) for text in sample) >= len(sample)

    def divided(stratum: Ints, columns: list[int]) -> Ints:
        for index in columns:
            finer = pairs(stratum, body.sheet.columns[index].distinct[0][rows])[2]
            if np.median(np.bincount(pairs(finer, found.items)[0])) >= _LEAST_ITEMS_EACH:
                stratum = finer
        return stratum

    beside = [*layout.columns(Role.DATE), *(c for c, r in enumerate(layout.roles) if r in UNREAD)]
    numbered = list(filter(has_digits, beside))
    kind, occasion = np.zeros((2, body.sheet.height), np.intp)
    kind[rows] = divided(kind[rows], [index for index in beside if index not in numbered])
    occasion[rows] = divided(kind[rows], numbered)
    return Strata(kind, occasion)
