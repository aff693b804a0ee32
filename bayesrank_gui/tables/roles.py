"""What a column can hold, and which columns together make a table of ratings."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum


class Role(StrEnum):
    IGNORED = "ignored"
    ITEM = "item"
    AVERAGE = "average"
    PERCENT = "percent"
    COUNT = "count"
    POSITIVE = "positive"
    NEGATIVE = "negative"
    EVENTS = "events"
    EXPOSURE = "exposure"
    EXPECTED = "expected"
    SD = "sd"
    LEVEL = "level"
    SUMMARY = "summary"
    RATING = "rating"
    ANSWERS = "answers"
    JUDGE = "judge"
    CRITERION = "criterion"
    CRITERION_NAME = "criterion_name"
    WINNER = "winner"
    LOSER = "loser"
    SIDE = "side"
    OPPONENT = "opponent"
    POINTS = "points"
    WINS = "wins"
    DRAWS = "draws"
    OUTCOME = "outcome"
    BEAT = "beat"
    VENUE = "venue"
    PLACE = "place"
    CHOICE = "choice"
    DATE = "date"
    RATER = "rater"
    GROUP = "group"
    SHOWN = "shown"
    ALLOWED_FOR = "allowed_for"


Roles = tuple[Role, ...]
BESIDE = frozenset(
    {Role.IGNORED, Role.DATE, Role.RATER, Role.GROUP, Role.SHOWN, Role.CRITERION_NAME}
    | {Role.EXPECTED, Role.ALLOWED_FOR}
)
"""These go with any shape, and hold no ratings."""
UNREAD = frozenset({Role.IGNORED, Role.GROUP, Role.SHOWN, Role.ALLOWED_FOR})
"""Which of these a column is makes no difference to the reading."""
NAMING = frozenset({Role.ITEM, Role.WINNER, Role.LOSER, Role.SIDE, Role.OPPONENT, Role.CHOICE})
"""The cells of these name items."""
MEASURES = (
    frozenset(Role)
    - BESIDE
    - {Role.ITEM, Role.COUNT, Role.EXPOSURE, Role.SD}
    - {Role.SIDE, Role.OPPONENT, Role.DRAWS, Role.VENUE}
)
"""These hold what the items are ranked by."""
REPEATABLE = frozenset(
    {Role.IGNORED, Role.LEVEL, Role.ANSWERS, Role.JUDGE, Role.CRITERION, Role.SHOWN}
    | {Role.BEAT, Role.PLACE, Role.CHOICE}
)
PAIRED = frozenset({Role.SIDE, Role.POINTS, Role.WINS})
"""Two columns have each of these: one for either side of a game."""
SHAREABLE = REPEATABLE | {Role.ITEM}
"""Several columns can have these. Columns of names make one name, so new ones replace the old."""


class Shape(StrEnum):
    YES_NO = "yes_no"
    PERCENT = "percent"
    AVERAGE = "average"
    LEVELS = "levels"
    SUMMARY = "summary"
    REVIEWS = "reviews"
    SURVEY = "survey"
    PANEL = "panel"
    RATE = "rate"
    GAMES = "games"
    PLACES = "places"
    BALLOTS = "ballots"

    @property
    def has_row_per_item(self) -> bool:
        return self not in (Shape.REVIEWS, Shape.SURVEY, Shape.GAMES, Shape.PLACES, Shape.BALLOTS)

    @property
    def has_single_ratings(self) -> bool:
        return self in (Shape.REVIEWS, Shape.SURVEY, Shape.PANEL)


# The first shape whose roles include all those in use is the table's shape.
_ROLES_OF_SHAPE = {
    Shape.AVERAGE: {Role.ITEM, Role.AVERAGE, Role.CRITERION, Role.COUNT, Role.SD},
    Shape.YES_NO: {Role.ITEM, Role.POSITIVE, Role.NEGATIVE, Role.COUNT},
    Shape.PERCENT: {Role.ITEM, Role.PERCENT, Role.COUNT},
    Shape.LEVELS: {Role.ITEM, Role.LEVEL, Role.COUNT},
    Shape.SUMMARY: {Role.ITEM, Role.SUMMARY},
    Shape.REVIEWS: {Role.ITEM, Role.RATING, Role.CRITERION, Role.COUNT},
    Shape.SURVEY: {Role.ANSWERS},
    Shape.PANEL: {Role.ITEM, Role.JUDGE},
    Shape.RATE: {Role.ITEM, Role.EVENTS, Role.EXPOSURE},
    Shape.PLACES: {Role.ITEM, Role.PLACE, Role.COUNT},
    Shape.BALLOTS: {Role.CHOICE, Role.COUNT},
}
_RESULTS = ({Role.POINTS, Role.COUNT}, {Role.OUTCOME, Role.COUNT}, {Role.WINS, Role.DRAWS})
_ROLES_OF_GAMES = (
    {Role.WINNER, Role.LOSER, Role.COUNT, Role.POINTS, Role.OUTCOME, Role.VENUE},
    *({Role.SIDE, Role.VENUE, *result} for result in _RESULTS),
    *({Role.ITEM, Role.OPPONENT, Role.VENUE, *result} for result in _RESULTS),
    {Role.ITEM, Role.BEAT},
)


def shape_of(roles: Collection[Role]) -> Shape | None:
    """None if the roles do not belong together."""
    used = set(roles) - BESIDE
    if used - {Role.ITEM} == {Role.CRITERION}:  # With a count, criteria are averages.
        return Shape.REVIEWS
    shape = next((shape for shape, allowed in _ROLES_OF_SHAPE.items() if used <= allowed), None)
    return shape or (Shape.GAMES if any(used <= allowed for allowed in _ROLES_OF_GAMES) else None)


def rated_columns(roles: Roles) -> list[int]:
    """What the items are ranked by. Criteria only stand beside an overall column."""
    has_overall = Role.RATING in roles or Role.AVERAGE in roles
    ranked_by = MEASURES - {Role.CRITERION} if has_overall else MEASURES
    return [index for index, role in enumerate(roles) if role in ranked_by]


def repeats_a_role(roles: Collection[Role]) -> bool:
    """Whether a role is given to more columns than can have it."""
    uses = Counter(role for role in roles if role not in SHAREABLE)
    return any(count > (2 if role in PAIRED else 1) for role, count in uses.items())


def what_is_missing(roles: Collection[Role]) -> Roles:
    """Roles of which the table needs one more before it can be ranked."""
    used, shape = set(roles), shape_of(roles)
    if shape is Shape.GAMES:
        return _missing_from_games(Counter(roles))
    if shape is Shape.PLACES and Role.ITEM not in used and list(roles).count(Role.PLACE) < 2:
        return (Role.ITEM,)
    if shape is Shape.BALLOTS and list(roles).count(Role.CHOICE) < 2:
        return (Role.CHOICE,)
    if shape is Shape.RATE and Role.EVENTS not in used:
        return (Role.EVENTS,)
    if shape is None or used.isdisjoint(MEASURES):
        return (Role.AVERAGE, Role.PERCENT, Role.POSITIVE, Role.RATING)
    if shape in (Shape.AVERAGE, Shape.PERCENT) and Role.COUNT not in used:
        return (Role.COUNT,)
    if shape is Shape.YES_NO and len(used & {Role.POSITIVE, Role.NEGATIVE, Role.COUNT}) < 2:
        return (Role.COUNT, Role.NEGATIVE if Role.POSITIVE in used else Role.POSITIVE)
    if shape is Shape.RATE and used.isdisjoint((Role.EXPOSURE, Role.EXPECTED)):
        return (Role.EXPOSURE, Role.EXPECTED)
    if shape is Shape.REVIEWS and Role.ITEM not in used:
        return (Role.ITEM,)
    if shape is Shape.LEVELS and list(roles).count(Role.LEVEL) < 2:
        return (Role.LEVEL,)
    return ()


def _missing_from_games(uses: Counter[Role]) -> Roles:
    if uses[Role.WINNER] or uses[Role.LOSER]:
        needs = {Role.WINNER: 1, Role.LOSER: 1}
    elif uses[Role.BEAT]:
        needs = {Role.ITEM: 1, Role.BEAT: 2}
    elif uses[Role.ITEM] or uses[Role.OPPONENT]:
        needs = {Role.ITEM: 1, Role.OPPONENT: 1}
    else:
        needs = {Role.SIDE: 2}
    if uses[Role.POINTS]:
        needs[Role.POINTS] = 2
    if uses[Role.WINS] or uses[Role.DRAWS]:
        needs[Role.WINS] = 2
    if short := [role for role, count in needs.items() if uses[role] < count]:
        return (short[0],)
    has_result = any(uses[role] for role in MEASURES)
    return () if has_result else (Role.OUTCOME, Role.POINTS, Role.WINS)


def with_role(roles: Roles, columns: Collection[int], role: Role) -> Roles:
    """Columns whose roles cannot go with the new one are no longer used."""
    chosen = set(columns) if role in SHAREABLE else {min(columns)}
    if role in PAIRED:  # One column joins the nearest that has the role already.
        others = [i for i, old in enumerate(roles) if old is role and i not in columns]
        others.sort(key=lambda index: abs(index - min(columns)))
        chosen = set([*sorted(columns), *others][:2])
    staying = {role} if role in REPEATABLE else set()
    others_roles = dict.fromkeys(old for index, old in enumerate(roles) if index not in chosen)
    for old in sorted(others_roles, key=lambda old: old not in NAMING):
        if old is not role and shape_of({*staying, role, old}):
            staying.add(old)
    kept = (old if old in staying else Role.IGNORED for old in roles)
    return tuple(role if index in chosen else old for index, old in enumerate(kept))


def spread_over(roles: Mapping[int, Role], width: int) -> Roles:
    return tuple(roles.get(column, Role.IGNORED) for column in range(width))
