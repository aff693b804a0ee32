"""Ways to read a table with a row for each game, or for each side of one."""

from collections.abc import Iterator, Mapping

from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.relations import pair_count
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.contests.results import Result, results_of
from bayesrank_gui.tables.guess.contests.sides import Sides, share_names, sides_of, winner_and_loser
from bayesrank_gui.tables.guess.contests.wording import says, says_only
from bayesrank_gui.tables.roles import Role

_MOST_RESULTS, _MOST_GROUNDS, _NEARLY_ALL = 5, 4, 0.95


def game_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    pairs = sides_of(table)
    met: list[tuple[Sides, tuple[Profile, ...]]] = []
    for sides in pairs:
        decided = _decided(table, sides)
        ways = _by_headers(table, sides, decided, pairs) if decided else _by_results(table, sides)
        for columns, candidate in ways:
            if not any(columns == used and sides.relabels(other) for other, used in met):
                met.append((sides, columns))
                yield candidate


def tally_column(table: ProfiledTable, roles: Mapping[int, Role]) -> dict[int, Role]:
    """The one that says how often its row happened."""
    for column in table.having("could_count", "numbers"):
        is_named = says(column, "tally") and says_only(column, "tally", "label")
        is_label = table.features[column.index] & {"label_number", "designed"}
        is_count = is_named and (not is_label or table.has(column, "long_tail"))
        role = table.given.get(column.index, Role.COUNT if is_count else None)
        if role is Role.COUNT and column.index not in roles:
            return {column.index: role}
    return {}


def _decided(table: ProfiledTable, sides: Sides) -> tuple[Profile, Profile] | None:
    """The winner and the loser, as the user or the headers have them."""
    first, second = (table.given.get(column.index) for column in sides.columns)
    if first is Role.WINNER or second is Role.LOSER:
        return sides.first, sides.second
    if first is Role.LOSER or second is Role.WINNER:
        return sides.second, sides.first
    return None if first or second else winner_and_loser(*sides.columns)


def _by_headers(
    table: ProfiledTable, sides: Sides, decided: tuple[Profile, Profile], pairs: list[Sides]
) -> Iterator[tuple[tuple[Profile, ...], Candidate]]:
    winner, loser = decided
    roles = {winner.index: Role.WINNER, loser.index: Role.LOSER}
    for each in results_of(table, sides):
        # Only points tell a draw. Sets are level when a player retires.
        is_score = each.role is Role.POINTS or "score_in_a_cell" in each.features
        is_score = is_score and each.is_credible
        is_score = is_score and "counts_legs" not in each.features
        never_lost = not {0.0, 1.0} <= set(each.shares.tolist())
        is_given = each.roles.items() <= table.given.items()
        if is_given or (is_score and never_lost and (each.shares == 0.5).any()):
            roles |= each.roles
            break
    else:
        flags = (c for c in table.having("yes_no") if says_only(c, "draws", "beside_venue"))
        roles |= {column.index: Role.OUTCOME for column in list(flags)[:1]}
    roles |= _venue(table, roles, is_own=True)
    features = sides.features | holding(
        restates_sides=any(_holds(other, winner) for other in pairs if other is not sides),
        unlike_headers=not says(winner, "won"),
        more_places=any(says(c, "third") and share_names(c, loser) for c in table.having("text")),
    )
    counted = tally_column(table, roles)
    spare = [] if counted else _possible_tallies(table, sides, roles)
    features |= holding(may_be_tallied=spare)
    yield (), table.candidate("decided", roles | counted, 0, features)
    for column in spare:
        found = features | holding(tallied=True, named=says_only(column, "wins", "legs", "label"))
        used = roles | {column.index: Role.COUNT}
        yield (column,), table.candidate("decided", used, 0, found)


def _possible_tallies(
    table: ProfiledTable, sides: Sides, used: Mapping[int, Role]
) -> list[Profile]:
    """Where no pair has a second row and nothing dates them, a number may count their games."""
    rows, pairs = pair_count(*sides.columns)
    numbers = [c for c in table.having("could_count", "numbers") if c.index not in used]
    numbers = [column for column in numbers if not table.has(column, "label_number")]
    return numbers if len(numbers) == 1 and pairs == rows and not table.having("dates") else []


def _holds(sides: Sides, winner: Profile) -> bool:
    """Whether the winner is one of these two. They also tell who was at home, and the draws."""
    is_one = (winner.names == sides.first.names) | (winner.names == sides.second.names)
    return winner not in sides.columns and is_one.sum() > _NEARLY_ALL * (winner.names != "").sum()


def _by_results(
    table: ProfiledTable, sides: Sides
) -> Iterator[tuple[tuple[Profile, ...], Candidate]]:
    ways: list[tuple[Result, Candidate]] = []
    for each in results_of(table, sides):
        used = sides.roles | each.roles
        used |= _venue(table, used, is_own=sides.is_own)
        used |= _draws(table, used) if each.role is Role.WINS else {}
        used |= tally_column(table, used) if each.role is Role.OUTCOME else {}
        ways.append(
            (
                each,
                table.candidate(
                    "games",
                    used,
                    0,
                    sides.features | each.features | holding(own_rows=sides.is_own),
                ),
            )
        )
    kept: list[Result] = []
    for each, candidate in sorted(ways, key=lambda way: -way[1].score):
        is_given = not each.roles.keys().isdisjoint(table.given)
        if is_given or (len(kept) < _MOST_RESULTS and not any(map(each.repeats, kept))):
            kept.append(each)
            yield each.columns, candidate


def _draws(table: ProfiledTable, used: Mapping[int, Role]) -> dict[int, Role]:
    found = (c for c in table.having("could_count", "numbers") if says_only(c, "draws"))
    return next(({column.index: Role.DRAWS} for column in found if column.index not in used), {})


def _venue(table: ProfiledTable, used: Mapping[int, Role], *, is_own: bool) -> dict[int, Role]:
    """Beside two sides it marks neutral grounds. In a side's own row it says home or away."""
    for column in table.columns:
        if column.index in used or not 0 < column.distinct <= _MOST_GROUNDS:
            continue
        cells = column.name_set
        is_flag = cells <= result_words("yes") | result_words("no")
        grounds = {"@", "a", "vs"}.union(*map(result_words, ("home", "away", "neutral")))
        is_ground = bool(cells) and cells <= grounds and not is_flag
        if is_own:
            tells = is_ground or (
                is_flag and says_only(column, "home", "away", "venue", "beside_venue")
            )
        else:
            is_marked = is_ground and not cells.isdisjoint(result_words("neutral"))
            tells = is_marked or (is_flag and says(column, "neutral") and says(column, "venue"))
        if table.given.get(column.index, Role.VENUE if tells else None) is Role.VENUE:
            return {column.index: Role.VENUE}
    return {}
