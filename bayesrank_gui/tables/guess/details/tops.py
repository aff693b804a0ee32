"""What a column's ratings are out of, where a row of maxima or the cells themselves say so."""

import re
from math import nan

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Mark
from bayesrank_gui.tables.vocabulary import fold, tokens, words

_TOP = re.compile(r"[^\d-]*(\d{1,4}(?:[.,]\d\d?)?)[^\d%]*")


def top_in_cell(text: str) -> float:
    """NaN unless it is like "30", "/30", "max 30" or "30 pts"."""
    if not (found := _TOP.fullmatch(fold(text[:40]))):
        return nan
    said = {word for word in tokens(text) if not word.isdigit()}
    known = words("maximum") | words("maybe_maximum") | words("points")
    return float(found[1].replace(",", ".")) if said <= known else nan


def tops_of(body: Body, column: int) -> Floats:
    """For each row of the body, or NaN."""
    own = body.rating_cells(column).field("out_of")
    rows = np.flatnonzero(body.sheet.marks == Mark.MAXIMA)
    stated = top_in_cell(body.sheet.cell(rows[0], column)) if len(rows) else nan
    return np.where(np.isnan(own), stated, own)
