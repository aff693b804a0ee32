"""The columns that may say who won, and how they bear each other out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.cells.results import named_side, result_words
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.contests.sides import Sides, holds_scores, holds_times
from bayesrank_gui.tables.guess.contests.wording import (
    are_twins,
    fortune,
    marks,
    says,
    says_only,
    words_of,
)
from bayesrank_gui.tables.names import name_key
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games import results as reader
from bayesrank_gui.tables.shapes.games.rules import result_doubt, rules_in_force
from bayesrank_gui.tables.shapes.games.sides import sides_of
from bayesrank_gui.tables.sheet import Sheet

_MOST_COLUMNS, _MOST_READ, _ENOUGH_ROWS, _FEW_VERDICTS = 120, 12, 8, 8
_MOSTLY_READ, _NEARLY_ALL, _ALIKE, _MOST_LEGS = 0.6, 0.985, 3, 4
_WHOSE = ("home", "away", "first", "second", "opponent", "conceded", "scored", "contestant")


@dataclass(frozen=True, eq=False)
class Result:
    columns: tuple[Profile, ...]
    role: Role
    shares: Floats
    """What the first side won in each row of the sample: 1, 0, a half, or NaN."""
    features: frozenset[str]

    @property
    def roles(self) -> dict[int, Role]:
        return {column.index: self.role for column in self.columns}

    @property
    def is_credible(self) -> bool:
        return "named" in self.features and self.features.isdisjoint({"decoy", "partial"})

    def agreement(self, other: "Result") -> float:
        """Over the games that both give a winner. NaN if there are none."""
        both = (np.abs(self.shares - 0.5) > 0) & (np.abs(other.shares - 0.5) > 0)
        return float(np.mean((self.shares == other.shares)[both])) if both.any() else np.nan

    def repeats(self, other: "Result") -> bool:
        """A verdict may settle the draws of a score, and still be the same result."""
        if len(self.columns) != len(other.columns):
            return self.agreement(other) >= _NEARLY_ALL
        return np.array_equal(self.shares, other.shares, equal_nan=True)


def results_of(table: ProfiledTable, sides: Sides) -> list[Result]:
    free = [
        column
        for column in table.columns
        if column not in sides.columns and column.size and not table.has(column, "dates")
        if table.given.get(column.index, Role.OUTCOME) in (Role.OUTCOME, Role.POINTS, Role.WINS)
    ]
    kept = set(sorted(free, key=lambda column: -_promise(column))[:_MOST_COLUMNS])
    free = [column for column in free if column in kept or column.index in table.given]
    tallies, verdicts = (
        _tallies(table, sides, free),
        [c for c in free if _may_tell(table, sides, c)],
    )
    # Reading is the slow part, so only the likeliest of each kind are read.
    tallies.sort(key=lambda each: -_promise(each[0]))
    verdicts.sort(key=lambda column: -_promise(column))
    found = [_tally(table, sides, *each) for each in tallies[:_MOST_READ]]
    found += [each for c in verdicts[:_MOST_READ] if (each := _verdict(table, sides, c))]
    if any(e.is_credible and e.features.isdisjoint({"open_code", "counts_wins"}) for e in found):
        found = [e for e in found if "open_code" not in e.features or e.roles.keys() & table.given]
    return [replace(each, features=each.features | _beside(each, found)) for each in found]


def _promise(column: Profile) -> int:
    return 2 * says(column, "points", "result", "won") - says(column, "partial", "decoy")


def _body(table: ProfiledTable, sides: Sides, columns: Sequence[Profile], role: Role) -> Body:
    """Of just these columns of the sample, in the table's order."""
    roles = sides.roles | {column.index: role for column in columns}
    kept, sample = sorted(roles), table.sampled
    sheet = Sheet(tuple(sample.columns[index] for index in kept), sample.marks)
    return Body(sheet, table.layout.changed(roles=[roles[index] for index in kept]))


def _shares(table: ProfiledTable, body: Body) -> Floats:
    """As the reader would have them."""
    sides = sides_of(body)
    read = reader.results_of(body, sides, rules_in_force(body), ~sides.is_bye)
    rows, size = body.rows[read.place] - body.layout.body_start, len(table.sample.rows)
    lead = np.bincount(rows, read.count * (read.share - 0.5), size)
    return np.where(np.bincount(rows, minlength=size) > 0, (np.sign(lead) + 1) / 2, np.nan)


def _tallies(
    table: ProfiledTable, sides: Sides, free: Sequence[Profile]
) -> list[tuple[Profile, Profile, frozenset[str]]]:
    """Two columns of points, or of wins."""
    numbers = [c for c in free if c.is_bare_numbers and not (c.says("id") or table.has(c, "years"))]
    given = [c for c in free if table.given.get(c.index) in (Role.POINTS, Role.WINS)]
    named = {c for c in numbers if says_only(c, "points", "final", *_WHOSE)}
    of_sides, found = frozenset[str]().union(*marks(*sides.columns)), []
    for one, other in combinations(given if len(given) == 2 else numbers, 2):
        features = holding(
            twins=are_twins(one, other, of_sides),
            flanking=_flank(sides, one, other) and _are_alike(one, other),
        )
        is_scored = says(one, "points") and says(other, "points") and other.index == one.index + 1
        if features or is_scored or {one, other} <= named or len(given) == 2:
            found.append((one, other, features))
    return found


def _tally(
    table: ProfiledTable, sides: Sides, one: Profile, other: Profile, found: frozenset[str]
) -> Result:
    pair = one, other
    # A row for a day or a round is one match, even if it was the best of three.
    is_dated = table.having("dates") or any(says_only(c, "race") for c in table.columns)
    is_one_match = max(c.values.max(initial=0) for c in pair) <= (_MOST_LEGS if is_dated else 1)
    are_wins = all(says(c, "wins", "won", "lost") and not says(c, "points") for c in pair)
    role = table.given.get(one.index, Role.WINS if are_wins and not is_one_match else Role.POINTS)
    is_named = are_wins or all(says(c, "points", "legs", "result") for c in pair)
    kinds = ("points", "legs", "result", "wins", "won", "final", *_WHOSE)
    shares = _shares(table, _body(table, sides, pair, role))
    features = _of_any(pair, shares) | holding(
        two_tallies=True,
        counts_wins=role is Role.WINS,
        counts_losses=all(fortune(column) < 0 for column in pair),
        own_record=fortune(one) * fortune(other) < 0,
        speaks_of_sides=len(set(words_of(one)) & set(words_of(sides.first))) > 1,
        record_to_date=role is Role.WINS and bool(table.having("dates")),
        both_its_own=sides.is_own
        and not any(says(c, "opponent", "conceded", "lost") for c in pair),
        counts_legs=says(one, "legs"),
        named=is_named,
        plainly_named=is_named and all(says_only(column, *kinds) for column in pair),
        bare=all(not c.title or says_only(c, *_WHOSE) for c in pair),
        numbered_parts=any(map(str.isdecimal, set(words_of(one)) & set(words_of(other)))),
        fractions=any((column.values * 2 % 1 > 0).mean() > 0.1 for column in pair),
        unlike=not _are_alike(one, other),
    )
    return Result(pair, role, shares, found | features)


def _flank(sides: Sides, one: Profile, other: Profile) -> bool:
    """Whether they stand where scores do: beside each side, or together after both."""
    first, second = (column.index for column in sides.columns)
    is_beside = abs(one.index - first) == 1 and abs(other.index - second) == 1
    return is_beside or (one.index, other.index) == (second + 1, second + 2)


def _are_alike(one: Profile, other: Profile) -> bool:
    if not (len(one.values) and len(other.values)):
        return False
    low, high = sorted(float(np.abs(column.values).mean()) for column in (one, other))
    return high <= _ALIKE * low + 1


def _may_tell(table: ProfiledTable, sides: Sides, column: Profile) -> bool:
    if table.given.get(column.index) is Role.OUTCOME:
        return True
    if says(column, "decoy") and not says(column, "result", "points"):
        return False  # Whoever won the toss, or is tipped to win.
    if holds_times(column) and not says(column, "result", "points"):
        return False
    if says(column, "result", "won", "lost") and (column.values < 0).any():
        return True  # A margin.
    if says(column, "result", "won", "lost") and not column.is_numeric:
        return True
    is_short = 1 < column.distinct <= (3 if column.is_numeric else _FEW_VERDICTS)
    return is_short or holds_scores(column) or _names_a_side(sides, column)


def _names_a_side(sides: Sides, column: Profile) -> bool:
    if column.is_bare_numbers:
        is_one = (column.names == sides.first.names) | (column.names == sides.second.names)
        return bool(is_one.mean() > _MOSTLY_READ)
    names, first = sides.first.name_set | sides.second.name_set, column.texts[:20]
    return 3 * sum(name_key(named_side(text)) in names for text in first) > len(first)


def _verdict(table: ProfiledTable, sides: Sides, column: Profile) -> Result | None:
    """One column that holds a score, a side's name, or a word or a number for the outcome."""
    body = _body(table, sides, [column], Role.OUTCOME)
    shares = _shares(table, body)
    if column.share(~np.isnan(shares)) < _MOSTLY_READ and column.index not in table.given:
        return None
    is_score, is_name = holds_scores(column), _names_a_side(sides, column)
    is_ground = says(column, "venue") and not says(column, "won", "lost", "result", "points")
    is_named = says(column, "result", "won", "lost") or says_only(column, "final")
    is_named |= says(column, "points") and (is_score or column.distinct <= 3)
    is_open = result_doubt(body) is not None and not is_score
    is_coded = not is_name and (column.is_numeric or column.name_set <= _flags())
    features = _of_any((column,), shares) | holding(
        named=is_named,
        plainly_named=is_named
        and says_only(column, "points", "result", "won", "lost", "final", *_WHOSE),
        score_in_a_cell=is_score,
        between_sides=sides.first.index < column.index < sides.second.index,
        names_a_side=is_name,
        worded_verdict=not (is_score or is_name or is_coded or is_open),
        coded=is_coded,
        open_code=is_open,
        many_codes=is_coded and column.distinct > 3,
        names_a_ground=is_ground,
        names_a_group=column.says("group", "record") and not is_named,
    )
    return Result((column,), Role.OUTCOME, shares, features)


def _flags() -> frozenset[str]:
    return result_words("yes") | result_words("no")


def _of_any(columns: Sequence[Profile], shares: Floats) -> frozenset[str]:
    given = shares[~np.isnan(shares)]
    is_long = len(given) >= _ENOUGH_ROWS
    return holding(
        decoy=any(says(column, "decoy") for column in columns),
        partial=any(says(c, "partial") for c in columns),
        full_time=all(says(column, "final") for column in columns),
        many_unplayed=2 * len(given) < len(shares),
        mostly_drawn=is_long and (given == 0.5).mean() > 0.7,
        one_sided=is_long and (given.min() > 0 or given.max() < 1),
    )


def _beside(result: Result, found: Sequence[Result]) -> frozenset[str]:
    others = [each for each in found if each is not result]
    witnesses = [each for each in others if len(each.columns) == 1 or len(result.columns) == 1]
    agreeing = [each for each in witnesses if result.agreement(each) >= _NEARLY_ALL]
    credible = [each for each in others if each.is_credible]
    verdicts = [
        each
        for each in credible
        if len(each.columns) == 1 and each.features.isdisjoint({"score_in_a_cell", "open_code"})
    ]
    is_long = (~np.isnan(result.shares)).sum() >= _ENOUGH_ROWS
    return holding(
        borne_out=agreeing and (is_long or any(each.is_credible for each in agreeing)),
        contradicted=verdicts
        and result not in verdicts
        and all(result.agreement(each) < _NEARLY_ALL for each in verdicts),
        rivalled=any(result.agreement(each) < _NEARLY_ALL for each in credible),
        beside_a_named_result=credible and not result.is_credible,
        beside_points=any(each.role is not Role.WINS for each in credible),
        within_another=any(_is_within(result, each) for each in credible),
        within_a_peer=any(_is_within(result, each) for each in others if each not in credible),
        leaves_games_out=any(
            np.isnan(result.shares).mean() > np.isnan(each.shares).mean() + 0.02
            for each in agreeing
        ),
    )


def _is_within(part: Result, whole: Result) -> bool:
    """As the score at half time is."""
    if len(part.columns) < 2 or len(whole.columns) < 2:
        return False
    gaps = np.array(
        [w.ratings - p.ratings for p, w in zip(part.columns, whole.columns, strict=True)]
    )
    is_comparable = all(map(_are_alike, part.columns, whole.columns))
    return bool(is_comparable and (gaps > 0).any() and not (gaps < 0).any())
