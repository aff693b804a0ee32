"""A reading as the parts of a sentence: rank these names by those columns, which hold that."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayesrank_gui.tables.roles import Role, Roles, rated_columns

OPPOSITE = {Role.POSITIVE: Role.NEGATIVE, Role.NEGATIVE: Role.POSITIVE}
NEED_A_PARTNER = (Role.AVERAGE, Role.PERCENT, Role.EVENTS, *OPPOSITE)
TAKE_A_COUNT = (Role.RATING, Role.CRITERION, Role.LEVEL)
"""These are whole without one."""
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

    @property
    def roles(self) -> dict[int, Role]:
        roles = dict.fromkeys(self.names, Role.ITEM)
        if self.holds is None:
            return roles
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
        is_unnamed = not self.names and self.holds not in (None, Role.ANSWERS)
        return is_unnamed and not self.needs_names


def parts_of(roles: Roles, lead: Sequence[int] = ()) -> Parts:
    """Good against bad outcomes can be said either way round: `lead` is the column to say first."""
    names = tuple(column for column, role in enumerate(roles) if role is Role.ITEM)
    count = next((c for c, role in enumerate(roles) if role in (Role.COUNT, Role.EXPOSURE)), None)
    if Role.POSITIVE in roles and Role.NEGATIVE in roles:
        good, bad = roles.index(Role.POSITIVE), roles.index(Role.NEGATIVE)
        first, other = (bad, good) if tuple(lead) == (bad,) else (good, bad)
        return Parts(names, (first,), roles[first], other, is_against=True)
    rated = tuple(rated_columns(roles))
    return Parts(names, rated, roles[rated[0]] if rated else None, count)


def kinds_for(rated: Sequence[int]) -> Roles:
    """What so many columns can hold."""
    return _OF_ONE if len(rated) == 1 else _OF_SEVERAL
