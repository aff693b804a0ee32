"""A reading as the parts of a sentence: rank these names by those columns, which hold that."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayesrank_gui.tables.roles import NAMING, Role, Roles, Shape, rated_columns, shape_of

OPPOSITE = {Role.POSITIVE: Role.NEGATIVE, Role.NEGATIVE: Role.POSITIVE}
NEED_A_PARTNER = (Role.AVERAGE, Role.PERCENT, Role.EVENTS, *OPPOSITE)
TAKE_A_COUNT = (Role.RATING, Role.CRITERION, Role.LEVEL)
"""These are whole without one."""
OF_GAMES = (Role.WINNER, Role.OUTCOME, Role.POINTS, Role.WINS)
"""These go with two columns of names."""
OF_CONTESTS = (*OF_GAMES, Role.BEAT, Role.PLACE, Role.CHOICE)
_OF_ONE = (Role.RATING, Role.AVERAGE, Role.PERCENT, *OPPOSITE, Role.EVENTS, Role.SUMMARY)
_OF_SEVERAL = (Role.JUDGE, Role.CRITERION, Role.LEVEL, Role.ANSWERS)


@dataclass(frozen=True)
class Parts:
    names: tuple[int, ...] = ()
    rated: tuple[int, ...] = ()
    holds: Role | None = None
    """What the rated columns hold."""
    partner: int | None = None
    """The column that counts the ratings, or holds the exposure or the other outcomes."""
    is_against: bool = False
    """Whether the partner holds the other outcomes, and not the total."""
    own: int | None = None
    """Of two columns of names, the row's own, where the other is its opponent."""

    @property
    def is_contest(self) -> bool:
        return self.holds in OF_CONTESTS

    @property
    def roles(self) -> dict[int, Role]:
        roles = dict.fromkeys(self.names, Role.ITEM)
        if self.holds is None:
            return roles
        if self.holds is Role.WINNER:
            roles = dict.fromkeys(self.names, Role.LOSER)
        elif self.holds in OF_GAMES and self.own is None:
            roles = dict.fromkeys(self.names, Role.SIDE)
        elif self.holds in OF_GAMES:
            own = self.own if self.own in self.names else self.names[0]
            roles = dict.fromkeys(self.names, Role.OPPONENT) | {own: Role.ITEM}
        if self.partner is not None:
            counted = Role.EXPOSURE if self.holds is Role.EVENTS else Role.COUNT
            roles[self.partner] = OPPOSITE[self.holds] if self.is_against else counted
        return roles | dict.fromkeys(self.rated, self.holds)

    @property
    def needs_names(self) -> bool:
        """Whether rows are ratings, so that only a name can tell what they are of."""
        return self.holds is Role.RATING or (self.holds is Role.CRITERION and self.partner is None)

    @property
    def ranks_rows(self) -> bool:
        is_unnamed = not self.names and self.holds not in (None, Role.ANSWERS, *OF_CONTESTS)
        return is_unnamed and not self.needs_names


def parts_of(roles: Roles, lead: Sequence[int] = ()) -> Parts:
    """Good against bad outcomes can be said either way round: `lead` is the column to say first."""
    names = tuple(column for column, role in enumerate(roles) if role is Role.ITEM)
    count = next((c for c, role in enumerate(roles) if role in (Role.COUNT, Role.EXPOSURE)), None)
    if shape_of(roles) is Shape.GAMES and Role.BEAT not in roles:
        return _of_games(roles, count)
    if Role.POSITIVE in roles and Role.NEGATIVE in roles:
        good, bad = roles.index(Role.POSITIVE), roles.index(Role.NEGATIVE)
        first, other = (bad, good) if tuple(lead) == (bad,) else (good, bad)
        return Parts(names, (first,), roles[first], other, is_against=True)
    rated = tuple(rated_columns(roles))
    return Parts(names, rated, roles[rated[0]] if rated else None, count)


def _of_games(roles: Roles, count: int | None) -> Parts:
    names = tuple(column for column, role in enumerate(roles) if role in NAMING)
    if Role.WINNER in roles or Role.LOSER in roles:
        winner = tuple(column for column in names if roles[column] is Role.WINNER)
        return Parts(names, winner, Role.WINNER if winner else None, count)
    rated, own = tuple(rated_columns(roles)), roles.index(Role.ITEM) if Role.ITEM in roles else None
    return Parts(names, rated, roles[rated[0]] if rated else None, count, own=own)


def kinds_for(rated: Sequence[int]) -> Roles:
    """What so many columns can hold."""
    return _OF_ONE if len(rated) == 1 else _OF_SEVERAL
