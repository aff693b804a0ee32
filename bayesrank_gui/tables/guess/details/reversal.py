"""Whether some criteria count against an item. A dive's difficulty is good, and a course's bad."""

from collections.abc import Collection

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, ratio, sum_by
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.guess.details.direction import is_bad
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.criteria import MOST_CRITERIA
from bayesrank_gui.tables.vocabulary import meaning

_GOES_WITH_THE_REST = 0.2  # A correlation, from which high is taken to be good on it too.


def reversal_doubt(body: Body, upright: Collection[str]) -> Question | None:
    """`upright` names the criteria that the user has said to count the usual way."""
    if not any(map(_sounds_bad, _possible_names(body))):
        return None
    reading = read(body.sheet, body.layout.changed(reversed_criteria=()))
    criteria, seen = reading.criteria, reading.observations
    if not criteria or criteria.beside or not seen:
        return None
    bad = [index for index, label in enumerate(criteria.labels) if _sounds_bad(label)]
    names = tuple(criteria.names[index] for index in bad if not _goes_with_rest(seen, index, bad))
    names = tuple(name for name in names if name not in {*upright, *body.layout.reversed_criteria})
    if not names or len(bad) == len(criteria.names):
        return None
    choices = Choice(reversed_criteria=names), Choice(reversed_criteria=())
    return Question(topic=Topic.REVERSAL, choices=choices)


def _possible_names(body: Body) -> list[str]:
    """Found without reading the ratings."""
    if (naming := body.layout.naming_column) is not None:
        return list(body.sheet.columns[naming].distinct[1][: 4 * MOST_CRITERIA])
    return short_names([body.titles[column] for column in body.layout.columns(Role.CRITERION)])


def _sounds_bad(name: str) -> bool:
    said = meaning(name)
    return is_bad(said) and said.concepts.isdisjoint(("positive", "aspect"))


def _review_means(seen: Observations, chosen: Bools) -> Floats:
    """NaN for a review that has none of the chosen ratings."""
    review, used = seen.row if seen.review is None else seen.review, chosen & (seen.count > 0)
    total = sum_by(review, np.where(used, seen.mean, 0))
    return ratio(total, sum_by(review, used.astype(np.float64)), np.nan)


def _goes_with_rest(seen: Observations, criterion: int, bad: list[int]) -> bool:
    assert seen.criterion is not None
    own = _review_means(seen, seen.criterion == criterion)
    rest = _review_means(seen, ~np.isin(seen.criterion, bad))
    own, rest = (each[~np.isnan(own + rest)] for each in (own, rest))
    varies = len(own) > 2 and np.ptp(own) > 0 and np.ptp(rest) > 0
    return bool(varies and np.corrcoef(own, rest)[0, 1] > _GOES_WITH_THE_REST)
