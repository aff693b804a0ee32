"""How a table writes its names, counts, shares and rates."""

import re

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import Numbers
from bayesrank_gui.tables.cells.packed import lists_of, summaries_of, votes_of
from bayesrank_gui.tables.layout import Packing, Whole
from bayesrank_gui.tables.names import written_names
from bayesrank_gui.tables.roles import Role, Roles, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column
from bayesrank_gui.tables.vocabulary import fold, meaning

COUNTED = (Role.COUNT, Role.POSITIVE, Role.NEGATIVE, Role.LEVEL)
_PERCENT_AS_UNIT = re.compile(r"[(\[]%[)\]]|\bin %")
_FIRST_CELLS = 300
_PER = r"(?:(?<![a-z])(?:per|pro|je|pour|por|cada|su|na|на)|/) ?(?:an? |one |1 )?"
_GAP = r"[,. ']?"
_SPELLINGS: dict[Whole, str] = {
    1_000_000: rf"{_PER}(?:1{_GAP}000{_GAP}000|1m|mill?[ij]on\w*|mio)|(?<![a-z])(?:d?ppm|dpmo?)",
    100_000: rf"{_PER}(?:100{_GAP}000|100 ?k|(?:100|hundred) thousand|lakh)",
    10_000: rf"{_PER}(?:10{_GAP}000|10 ?k|(?:10|ten) thousand)|‱",
    1000: rf"{_PER}(?:1{_GAP}000|1 ?k|thousand|mille|mil|tausend)|‰",
    100: r"\bper (?:100|hundred)",
}


def is_named_once_per_group(codes: Ints, named: Bools) -> bool:
    """As merged cells leave it: many rows have no name, and no name comes twice."""
    if not len(named) or not named[0] or named.mean() > 0.6:
        return False
    return len(np.unique(codes[named])) == int(named.sum())


def names_carry_down(body: Body) -> bool:
    if (index := body.layout.column(Role.ITEM)) is None:
        return False
    whole, first = written_names(body.sheet, body.layout), body.sheet.columns[index]
    return any(_heads_its_rows(body, column) for column in {whole, first})


def _heads_its_rows(body: Body, column: Column) -> bool:
    named = column.filled[body.rows]
    if named.all() or not is_named_once_per_group(column.distinct[0][body.rows], named):
        return False
    # In a listing a name may just be missing, unless every name heads several rows.
    sizes = np.diff(np.flatnonzero(named), append=len(named))
    return body.layout.shape is Shape.REVIEWS or bool(len(sizes) > 1 and sizes.min() > 1)


def signed_counts(body: Body) -> Roles:
    """Excel turns "(231)" into -231, and downvotes are written "-3"."""
    found = []
    for column, role in enumerate(body.layout.roles):
        if role in COUNTED and role not in found:
            counts = body.numbers(column).counts()
            if (counts < 0).sum() >= 2 and not (counts > 0).any():
                found.append(role)
    return tuple(found)


def packing(body: Body) -> Packing | None:
    column = body.sheet.columns[body.layout.rated_columns[0]]
    if body.layout.shape is Shape.REVIEWS and Role.RATING in body.layout.roles:
        rows, numbers = body.rows[:_FIRST_CELLS], body.numbers(body.column(Role.RATING))
        if not numbers[:_FIRST_CELLS].are(State.TEXT).any():
            return None
        sizes = np.bincount(lists_of(column, rows)[0], minlength=len(rows))
        return "list" if (sizes > 2).mean() > 0.2 else None
    if body.layout.shape is not Shape.SUMMARY:
        return None
    rating, count = (side[body.rows] for side in summaries_of(column))
    has_count = count.are(State.NUMBER)
    is_part = (rating.field("out_of") >= 0) & ~has_count & ~rating.have(Unit.PERCENT)
    is_unread = 2 * (has_count | is_part).sum() < len(body.rows)
    if is_unread and 2 * votes_of(column)[1][body.rows].are(State.NUMBER).sum() >= len(body.rows):
        return "votes"
    if is_part.sum() > has_count.sum():
        return "part"
    return "percent" if rating.mostly_have(Unit.PERCENT) else "average"


def bare_shares(numbers: Numbers, body: Body) -> Floats:
    """Those with no % sign, in rows that have ratings."""
    values = numbers.ratings(body.layout.decimal)
    counted = body.numbers(body.column(Role.COUNT)).counts() > 0
    return values[counted & ~numbers.have(Unit.PERCENT) & ~np.isnan(values)]


def whole_of_percentages(body: Body) -> Whole | None:
    """Small numbers with no % sign are fractions, unless the header gives % as the unit."""
    column = body.column(Role.PERCENT)
    numbers = body.rating_cells(column)
    values = bare_shares(numbers, body)
    if numbers.mostly_have(Unit.PERCENT) or not len(values):
        return None
    if 3 * (values > 1).sum() > len(values):
        return 100
    if not _PERCENT_AS_UNIT.search(body.titles[column]):
        return 1
    return 100 if np.median(values) < 0.7 and (values.round(2) == values).all() else 1


def whole_of_levels(body: Body) -> Whole | None:
    shares = [body.numbers(c).ratings(body.layout.decimal) for c in body.layout.rated_columns]
    totals = np.nansum(shares, axis=0)
    if not totals.any():
        return None
    return 100 if np.median(totals[totals > 0]) > 10 else 1


def rate_base(header: str) -> Whole | None:
    if meaning(header).concepts & {"rating", "score"}:
        return None  # "Score /1000" is a scale.
    text = fold(header[:300].replace("_", " "))
    ends = r"(?![a-z\d]|[,.']\d)"
    return next((base for base, s in _SPELLINGS.items() if re.search(f"(?:{s}){ends}", text)), None)
