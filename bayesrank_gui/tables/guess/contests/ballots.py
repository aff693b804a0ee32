"""Ways to read ballots: a column for each choice, whose cells name the items."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.contests.games import tally_column
from bayesrank_gui.tables.guess.contests.sides import name_columns, never_agree
from bayesrank_gui.tables.guess.contests.wording import is_only_a_turn, says, turn_of
from bayesrank_gui.tables.roles import Role

_SHARED = 0.4


def ballot_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    for place, run in enumerate(_runs(table)):
        turns = [turn_of(column) for column in run]
        is_counted = sorted(turn or 0 for turn in turns) == list(range(1, len(run) + 1))
        if not is_counted and all(turns):
            continue  # Without the first choice, the second would pass for it.
        roles = {column.index: Role.CHOICE for column in run}
        features = holding(
            two_columns=len(run) == 2,
            in_turn=is_counted,
            say_choices=all(says(column, "choice") for column in run),
            only_turns=all(map(is_only_a_turn, run)) and not run[0].title.isdecimal(),
            say_contestants=all(says(column, "contestant") for column in run),
            say_worst=any(says(column, "lost", "least") for column in run),
            no_repeats=all(never_agree(*pair) for pair in combinations(run[:6], 2)),
            first_grid=not place,
        )
        yield table.candidate("ballots", roles | tally_column(table, roles), 0, features)


def _runs(table: ProfiledTable) -> list[list[Profile]]:
    """Of columns that draw on one set of names. A new question starts from 1 again."""
    runs: list[list[Profile]] = []
    for column in name_columns(table):
        run = next((run for run in reversed(runs) if _goes_on(run, column)), None)
        if run is None:
            runs.append([column])
        else:
            run.append(column)
    return [run for run in runs if len(run) > 1 and _are_evenly_spaced(run)]


def _goes_on(run: Sequence[Profile], column: Profile) -> bool:
    turn, before = turn_of(column), turn_of(run[-1])
    if (turn is None) != (before is None) or (turn == 1 and turn_of(run[0]) == 1):
        return False
    known = frozenset[str]().union(*(each.name_set for each in run))
    shared = len(column.name_set & known)
    return shared >= max(1, _SHARED * min(len(column.name_set), len(known)))


def _are_evenly_spaced(run: Sequence[Profile]) -> bool:
    """Side by side, or with a reason after each. Numbered ones may stand anywhere."""
    steps = {after.index - before.index for before, after in pairwise(run)}
    return steps == {1} or turn_of(run[0]) is not None
