"""How the cells of two or more columns bear on each other."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.vocabulary import meaning, tokens

_NEARLY_ALL, _FEW = 0.9, 0.05
_SHARE_SLACK = 0.0051  # Of a whole percentage.
_ALIAS = 0.95  # A few titles may be shared by two ids.
_MOST_RELATED, _ROWS_TRIED = 30, 25


def pair_count(one: Profile, other: Profile) -> tuple[int, int]:
    """How many rows have both cells, and how many different pairs those are."""
    both = (one.codes >= 0) & (other.codes >= 0)
    pairs = one.codes[both] * (other.codes.max(initial=0) + 1) + other.codes[both]
    return int(both.sum()), len(np.unique(pairs))


def is_constant_within(column: Profile, names: Profile) -> bool:
    """Whether rows that repeat a name repeat this cell too."""
    both = (column.codes >= 0) & (names.codes >= 0)
    _, first, name = np.unique(names.codes[both], return_index=True, return_inverse=True)
    cells, repeats = column.codes[both], int(both.sum()) - len(first)
    return repeats >= 3 and bool((cells != cells[first][name]).sum() <= _FEW * repeats)


def are_aliases(one: Profile, other: Profile) -> bool:
    coarse, fine = sorted((one, other), key=lambda column: column.distinct)
    return coarse.distinct >= _ALIAS * fine.distinct and is_constant_within(coarse, fine)


def meet_once(one: Profile, other: Profile) -> bool:
    """Whether both repeat and yet hardly any pair does, as with entries and their judges."""
    rows, pairs = pair_count(one, other)
    return min(one.repeats, other.repeats) >= MANY_REPEATS and pairs >= _NEARLY_ALL * rows


def agrees(given: Floats, expected: Floats, slack: float) -> bool:
    """In nearly every row that has both, and not because nothing varies."""
    both = ~np.isnan(given) & ~np.isnan(expected)
    if both.sum() < 2 or np.ptp(expected[both]) <= slack:
        return False
    return bool((np.abs(given[both] - expected[both]) <= slack).mean() > _NEARLY_ALL)


def is_rounded_copy(coarse: Profile, fine: Profile) -> bool:
    """As the stars that a site draws are of the average beside them."""
    is_coarser = coarse.is_points and fine.has_decimals and not fine.is_points
    return is_coarser and agrees(coarse.ratings, fine.ratings, 0.51)


def is_a_sum(total: Profile, count: Profile, averages: Iterable[Profile]) -> bool:
    """Whether another column is this one over the count."""
    mean = total.ratings / np.where(count.counts > 1, count.counts, np.nan)
    return any(c not in (total, count) and agrees(c.ratings, mean, 0.051) for c in averages)


def holds_share(columns: Iterable[Profile], part: Floats, total: Floats) -> bool:
    """Whether one of the columns is this ratio, as a fraction or a percentage."""
    shares = (c for c in columns if c.is_numeric and (c.has_percent_signs or c.has_decimals))
    return any(_is_share(c.ratings / whole, part, total) for c in shares for whole in (1, 100))


def rates_among(
    counts: Sequence[Profile], shares: Sequence[Profile]
) -> dict[tuple[Profile, Profile], Profile]:
    """By part and whole. A rate that equals one column over another names both."""
    shares = [c for c in shares if c.has_percent_signs or c.has_decimals or c.says("percent")]
    shares = shares[:_MOST_RELATED]
    counts = counts[:_MOST_RELATED]
    if not shares or len(counts) < 2:
        return {}
    cells = np.array([column.counts[:_ROWS_TRIED] for column in counts])
    ratios, found = cells[:, None] / np.where(cells > 0, cells, np.nan), {}
    for share, whole in product(shares, (1, 100)):
        # A few rows rule out nearly every pair.
        gaps = np.abs(ratios - share.ratings[:_ROWS_TRIED] / whole)
        for part, total in np.argwhere(
            (gaps <= _SHARE_SLACK).sum(axis=2) > (gaps > _SHARE_SLACK).sum(axis=2)
        ):
            if _is_share(share.ratings / whole, counts[part].counts, counts[total].counts):
                found[counts[part], counts[total]] = share
    return found


def _is_share(given: Floats, part: Floats, total: Floats) -> bool:
    share = part / np.where(total > 0, total, np.nan)
    usual = float(np.nanmean(np.append(share, 0)))
    return usual <= 1 and agrees(given, share, min(_SHARE_SLACK, max(usual / 10, 1e-4)))


def holds_total(columns: Iterable[Profile], parts: Sequence[Floats]) -> bool:
    """Whether one of the columns is their sum. A site's own total may lag by a little."""
    total = np.log1p(np.nansum(np.abs(parts), axis=0))
    return any(agrees(np.log1p(np.abs(c.counts)), total, 0.002) for c in columns if c.is_counts)


def qualifier(column: Profile) -> frozenset[str]:
    """The words that say which of several like columns it is: "critic" in "critic_count"."""
    general = {"rating", "ratings", "score", "review", "quantity", "average", "percent", "rate"}
    general |= {"positive", "negative", "answer", "trials"}
    return frozenset(
        word
        for word in tokens(column.title)
        if (said := meaning(word)).unknown or said.concepts - general
    )
