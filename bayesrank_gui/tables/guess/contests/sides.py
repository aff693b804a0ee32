"""Finds two columns that draw on one set of names, and hardly ever agree in a row."""

import re
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from bayesrank_gui.tables.cells.results import read_score
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.relations import are_aliases
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.contests.wording import (
    are_twins,
    fortune,
    is_of,
    marks,
    says,
    says_only,
    words_of,
)
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import words

_MOST_TRIED, _MOST_PAIRS, _FEW_NAMES = 40, 6, 6
_SHARED, _HARDLY_EVER, _FEW_SLIPS = 0.5, 0.03, 0.15
_NO_NAMES = {"long_text", "links", "lists", "pairs", "known_answers"}
_OF_VERDICTS = ("won", "lost", "home", "away", "first", "second", "neutral")
_CLOCK = re.compile(r"[012]?\d:[0-5][05]")
_INITIALS = frozenset("w"), frozenset("l")
_SHORT_VERDICTS = ("w", "l", "d", "t", "draw", "tie")
_SIDE_ROLES = (Role.SIDE, Role.WINNER, Role.LOSER, Role.OPPONENT)


@dataclass(frozen=True, eq=False)
class Sides:
    first: Profile
    second: Profile
    features: frozenset[str]
    is_own: bool
    """Whether a row is the first one's own record, and the second is only its opponent."""

    @property
    def roles(self) -> dict[int, Role]:
        first, second = (Role.ITEM, Role.OPPONENT) if self.is_own else (Role.SIDE, Role.SIDE)
        return {self.first.index: first, self.second.index: second}

    @property
    def columns(self) -> tuple[Profile, Profile]:
        return self.first, self.second

    def relabels(self, other: "Sides") -> bool:
        """As two ids do two names."""
        return all(map(are_aliases, self.columns, other.columns))


def sides_of(table: ProfiledTable) -> list[Sides]:
    """Names come before the ids and the abbreviations that stand for them."""
    given = {table.columns[i] for i, role in table.given.items() if role in _SIDE_ROLES}
    named = [c for c in name_columns(table) if c.index not in table.given]
    numbered = [c for c in table.having("could_name", "numbers") if _may_number_sides(table, c)]
    found: list[tuple[Profile, Profile]] = []
    # Such headers outweigh cells that look like figures or dates, as "86.1" and "2012Q1" do.
    headed = [c for c in table.columns if c.index not in table.given and _names_a_fate(c)]
    for kind in (named, numbered[:_MOST_TRIED], headed[:_MOST_TRIED]):
        for pair in combinations(sorted({*kind, *given}, key=lambda column: column.index), 2):
            if given <= set(pair) and pair not in found and (len(given) > 1 or _meet(*pair)):
                found.append(pair)
    found = _without_mixed_pairs(found)[:_MOST_PAIRS]
    listed = []
    for pair in found:
        is_turned = _is_opponent(table, pair[0]) and not _is_opponent(table, pair[1])
        first, second = pair[::-1] if is_turned else pair
        is_own = _is_row_for_each_side(table, first, second)
        listed.append(Sides(first, second, _features(table, pair, found), is_own))
    return sorted(listed, key=lambda sides: -_plainness(sides.first))


def name_columns(table: ProfiledTable) -> list[Profile]:
    found = (
        column
        for column in table.columns
        if column.size and not column.is_bare_numbers and not column.is_dates
        if table.features[column.index].isdisjoint(_NO_NAMES)
        if not (_holds_verdicts(column) or holds_scores(column))
    )
    return list(islice(found, _MOST_TRIED))


def holds_scores(column: Profile) -> bool:
    first = column.texts[:20]
    return 2 * sum(read_score(text) is not None for text in first) > len(first)


def holds_times(column: Profile) -> bool:
    """Such as 15:30, which would pass for a score."""
    return bool(column.size) and all(map(_CLOCK.fullmatch, column.texts[:20]))


def share_names(one: Profile, other: Profile) -> bool:
    shared = len(one.name_set & other.name_set)
    return shared >= max(2, _SHARED * min(len(one.name_set), len(other.name_set)))


def never_agree(one: Profile, other: Profile) -> bool:
    """But for slips, of which a short table may have one."""
    both = (one.names != "") & (other.names != "")
    rows, same = int(both.sum()), int((one.names == other.names)[both].sum())
    return rows > 0 and same <= max(_HARDLY_EVER * rows, min(1, _FEW_SLIPS * rows))


def winner_and_loser(first: Profile, second: Profile) -> tuple[Profile, Profile] | None:
    """Only where the headers say so. The order of the columns is no evidence."""
    for one, other in ((first, second), (second, first)):
        is_beaten = fortune(other) < 0 or says_only(other, "opponent")
        if (fortune(one) > 0 and is_beaten) or marks(one, other) == _INITIALS:
            return one, other
    return None


def _is_opponent(table: ProfiledTable, column: Profile) -> bool:
    given = table.given.get(column.index)
    return given is Role.OPPONENT if given else says(column, "opponent")


def _is_row_for_each_side(table: ProfiledTable, first: Profile, second: Profile) -> bool:
    if Role.SIDE in table.given.values():
        return False
    is_said = _is_opponent(table, second) or table.wanted == (first.index,)
    return is_said or _comes_twice(table, first, second)


def _comes_twice(table: ProfiledTable, first: Profile, second: Profile) -> bool:
    """Whether each game is listed again from the other side: next, or under the same date."""
    own, other = first.names, second.names
    if len(own) % 2 or says(first, "home", "away"):
        return False
    if (own[::2] == other[1::2]).all() and (other[::2] == own[1::2]).all():
        # The two legs of a tie are listed so too, but their numbers are not exchanged.
        numbers = [column.names for column in table.having("numbers", "few_values")[:_MOST_TRIED]]
        return not numbers or any((a[::2] == b[1::2]).all() for a in numbers for b in numbers)
    for date in table.having("dates")[:1]:
        games = set(zip(date.codes.tolist(), own.tolist(), other.tolist(), strict=True))
        return date.distinct > 2 and all((day, b, a) in games for day, a, b in games)
    return False


def _meet(first: Profile, second: Profile) -> bool:
    is_named = _are_named_as_sides(first, second)
    if first.is_bare_numbers:  # Any two columns of small numbers have values in common.
        is_paired = is_named or are_twins(first, second)
        return is_paired and share_names(first, second) and never_agree(first, second)
    is_filled = 2 * np.mean((first.names != "") & (second.names != "")) > 1
    # A round robin of three has just one name on both sides.
    is_few = len(first.name_set | second.name_set) <= _FEW_NAMES
    have_met = is_few and are_twins(first, second) and bool(first.name_set & second.name_set)
    is_pair = is_named or have_met or share_names(first, second)
    return is_filled and is_pair and never_agree(first, second)


def _are_named_as_sides(first: Profile, second: Profile) -> bool:
    """In one round of games no name comes twice, and only the headers can tell."""
    is_away = (says(first, "home") and says(second, "away")) or (
        says(first, "away") and says(second, "home")
    )
    for own, other in ((first, second), (second, first)):
        is_rival = says_only(other, "opponent", "contestant") and says(other, "opponent")
        is_one_club = own.distinct == 1 and abs(own.index - other.index) == 1
        if is_rival and (says_only(own, "contestant") or are_twins(own, other) or is_one_club):
            return True
    is_numbered = (says(first, "contestant") or says_only(first, "compared")) and are_twins(
        first, second
    )
    is_near = max(map(len, marks(first, second))) <= 1 or share_names(first, second)
    return is_numbered or (is_near and (is_away or winner_and_loser(first, second) is not None))


def _may_number_sides(table: ProfiledTable, column: Profile) -> bool:
    """ "Winner" may hold the number of an essay, but "Wins" and "Winner rank" do not."""
    if column.index in table.given or column.distinct < 3 or not column.is_bare_numbers:
        return False
    if column.says("id"):
        return not says(column, "points")
    is_figure = says(column, "points", "legs", "wins", "decoy", "partial", "place")
    is_named = says(column, "contestant", "won", "lost", "opponent", "first", "second")
    is_lettered = words_of(column)[1:] in (("1",), ("2",), ("a",), ("b",))
    return (is_named or is_lettered or column.says("thing")) and not is_figure


def _names_a_fate(column: Profile) -> bool:
    """As "Essay chosen" and "Losing team" do."""
    nouns = "contestant", "compared"
    is_plain = says(column, *nouns) and says_only(column, *nouns, "won", "lost", "denial")
    return column.distinct > 2 and fortune(column) != 0 and is_plain


def _holds_verdicts(column: Profile) -> bool:
    """Each side's "W" or "L" would otherwise pass for its name."""
    if column.distinct > 3:
        return False
    return (says(column, "result") and not says(column, "choice")) or all(
        name in _SHORT_VERDICTS or (" " not in name and any(is_of(name, k) for k in _OF_VERDICTS))
        for name in column.name_set
    )


def _without_mixed_pairs(pairs: list[tuple[Profile, Profile]]) -> list[tuple[Profile, Profile]]:
    """A column that has a twin is not also paired with a stranger."""
    twinned = {column for pair in pairs if are_twins(*pair) for column in pair}
    return [pair for pair in pairs if are_twins(*pair) or twinned.isdisjoint(pair)]


def _plainness(column: Profile) -> float:
    length = float(np.mean([len(text) for text in column.texts[:50]] or [0]))
    return min(length, 20) - 20 * (column.says("id", "link") + 2 * column.is_bare_numbers)


def _features(
    table: ProfiledTable, pair: tuple[Profile, Profile], pairs: list[tuple[Profile, Profile]]
) -> frozenset[str]:
    first, second = pair
    said = {*words_of(first), *words_of(second)}
    is_named = _are_named_as_sides(first, second)
    is_plain = all(says_only(c, "contestant", "opponent", *_OF_VERDICTS) for c in pair)
    others = [other for other in pairs if other != pair]
    return holding(
        named_as_sides=is_named,
        plain_sides=is_plain,
        twin_headers=are_twins(first, second),
        share_names=share_names(first, second),
        numbers_for_names=first.is_bare_numbers,
        numbers_beside_names=first.is_bare_numbers
        and any(not one.is_bare_numbers for one, _ in others),
        first_pair=pair == pairs[0],
        one_of_several=any(set(other) & set(pair) for other in others),
        sometimes_agree=((first.names == second.names) & (first.names != "")).mean() > 0.01,
        route=not is_named and not (said.isdisjoint(words("route_ends") | words("relations"))),
        describes_sides=all(c.says("group", "demographic") for c in pair) and bool(others),
    )
