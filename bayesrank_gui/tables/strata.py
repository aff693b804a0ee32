"""What tells the added rows of one item apart, where the other items have the same kinds of row."""

import numpy as np

from bayesrank_gui.core.arrays import Ints, pairs
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body, Found

_SAMPLE, _LEAST_ITEMS_EACH = 50, 2


def strata_of(body: Body, found: Found) -> Ints | None:
    """For each row of the sheet a number, from columns of words such as a subject or a sex.

    Dates and numbers do not count: another day or batch could have been any other.
    """
    if not body.layout.adds_up_rows or not len(found.rows):
        return None
    stratum = np.zeros(len(found.rows), np.intp)
    for index in (*body.layout.columns(Role.IGNORED), *body.layout.columns(Role.SHOWN)):
        column = body.sheet.columns[index]
        sample = column.at(found.rows[:: len(found.rows) // _SAMPLE + 1])
        if 2 * sum(any(map(str.isdigit, text)) for text in sample) >= len(sample):
            continue
        finer = pairs(stratum, column.distinct[0][found.rows])[2]
        if np.median(np.bincount(pairs(finer, found.items)[0])) >= _LEAST_ITEMS_EACH:
            stratum = finer
    if not stratum.any():
        return None
    of_row = np.zeros(body.sheet.height, np.intp)
    of_row[found.rows] = stratum
    return of_row
