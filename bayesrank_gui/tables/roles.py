"""What a column can hold, and which columns together make a table of ratings."""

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
MEASURES = frozenset(Role) - BESIDE - {Role.ITEM, Role.COUNT, Role.EXPOSURE, Role.SD}
"""These hold what the items are ranked by."""
REPEATABLE = frozenset(
    {Role.IGNORED, Role.LEVEL, Role.ANSWERS, Role.JUDGE, Role.CRITERION, Role.SHOWN}
)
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
        return self not in (Shape.REVIEWS, Shape.SURVEY)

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
}


def shape_of(roles: Collection[Role]) -> Shape | None:
    """None if the roles do not belong together."""
    used = set(roles) - BESIDE
    if used - {Role.ITEM} == {Role.CRITERION}:  # With a count, criteria are averages.
        return Shape.REVIEWS
    return next((shape for shape, allowed in _ROLES_OF_SHAPE.items() if used <= allowed), None)


def rated_columns(roles: Roles) -> list[int]:
    """What the items are ranked by. Criteria only stand beside an overall column."""
    has_overall = Role.RATING in roles or Role.AVERAGE in roles
    ranked_by = MEASURES - {Role.CRITERION} if has_overall else MEASURES
    return [index for index, role in enumerate(roles) if role in ranked_by]


def repeats_a_role(roles: Collection[Role]) -> bool:
    """Whether a role that only one column can have is given to several."""
    single = [role for role in roles if role not in SHAREABLE]
    return len(single) != len(set(single))


def what_is_missing(roles: Collection[Role]) -> Roles:
    """Roles of which the table needs one more before it can be ranked."""
    used, shape = set(roles), shape_of(roles)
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


def with_role(roles: Roles, columns: Collection[int], role: Role) -> Roles:
    """Columns whose roles cannot go with the new one are no longer used."""

    def kept(old: Role) -> Role:
        clashes = (old is role and role not in REPEATABLE) or not shape_of({old, role})
        return Role.IGNORED if clashes else old

    chosen = set(columns) if role in SHAREABLE else {min(columns)}
    return tuple(role if index in chosen else kept(old) for index, old in enumerate(roles))


def spread_over(roles: Mapping[int, Role], width: int) -> Roles:
    return tuple(roles.get(column, Role.IGNORED) for column in range(width))
