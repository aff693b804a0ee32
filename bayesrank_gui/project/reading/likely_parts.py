"""The likeliest way to finish a reading of which the user has said a part."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from bayesrank_gui.project.reading.parts import NEED_A_PARTNER, TAKE_A_COUNT, Parts, parts_of
from bayesrank_gui.tables.guess.columns.table import GIVEN, NAMED, ProfiledTable
from bayesrank_gui.tables.guess.readings.options import candidates
from bayesrank_gui.tables.roles import Role, spread_over

# All in the guesser's log odds.
_AS_BEFORE = 1.5  # For leaving a part as it stood: less than a telling header is worth.
_UNHEARD_OF = -30.0  # Below any reading that the guesser offers.
_ONE_RATING_EACH = -5.0  # Where no name repeats, single ratings leave nothing to weigh.
_HARDLY_REPEATS = 0.1


def likeliest(table: ProfiledTable, said: Parts, kinds: Sequence[Role], before: Parts) -> Parts:
    """Keeps the names and the rated columns of `said`, which hold one of `kinds`."""

    def merit(option: tuple[Parts, float]) -> float:
        parts, score = option
        keeps_partner = parts.partner is not None and parts.partner == before.partner
        return score + _AS_BEFORE * (_is_same_kind(parts, before) + keeps_partner)

    options = [each for kind in kinds for each in _options(table, replace(said, holds=kind))]
    if len(said.rated) == 2 and len(kinds) > 1:
        options += _good_against_bad(table, said)
    return _with_partner_kept(max(options, key=merit)[0], before)


def _options(table: ProfiledTable, said: Parts) -> Iterator[tuple[Parts, float]]:
    assert said.holds
    # The guesser credits a column with whatever it is said to hold, so its own fit is put back.
    fit = table.score(table.columns[said.rated[0]], said.holds) if len(said.rated) == 1 else GIVEN
    if len(said.rated) == 1 and said.holds in (Role.RATING, Role.AVERAGE):
        fit = max(fit, table.score(table.columns[said.rated[0]], "amount"))
    misfit = min(max(fit, _UNHEARD_OF) - GIVEN, 0.0)
    is_named_once = any(table.columns[index].repeats < _HARDLY_REPEATS for index in said.names)
    if said.needs_names and is_named_once:
        misfit += _ONE_RATING_EACH
    yield said, _UNHEARD_OF + misfit
    for parts, score in _offered(table, said):
        if (parts.rated, parts.holds) == (said.rated, said.holds) and _is_credible(table, parts):
            yield replace(parts, names=said.names), score + misfit


def _good_against_bad(table: ProfiledTable, said: Parts) -> Iterator[tuple[Parts, float]]:
    for parts, score in _offered(table, Parts(said.names)):
        if parts.is_against and {*parts.rated, parts.partner} == set(said.rated):
            yield replace(parts, names=said.names), score


def _offered(table: ProfiledTable, said: Parts) -> Iterator[tuple[Parts, float]]:
    told = copy(table)  # It shares the measured columns, which take most of the time.
    told.given = said.roles
    for each in candidates(told):
        yield parts_of(spread_over(each.roles, len(table.columns)), said.rated), each.score


def _is_credible(table: ProfiledTable, parts: Parts) -> bool:
    """A count that no header speaks for is left for the user to pick."""
    if parts.partner is None:
        return True
    as_what = ("positive", "negative") if parts.is_against else ("count", "trials", "exposure")
    column = table.columns[parts.partner]
    return max(table.score(column, part) for part in as_what) >= NAMED


def _is_same_kind(parts: Parts, before: Parts) -> bool:
    return parts.holds is before.holds or {parts.holds, before.holds} == {
        Role.CRITERION,
        Role.RATING if before.needs_names else Role.AVERAGE,
    }


def _with_partner_kept(parts: Parts, before: Parts) -> Parts:
    """One that the user had to pick is not lost because the guesser still cannot see it."""
    is_free = before.partner is not None and before.partner not in parts.roles
    if parts.partner is not None or not is_free:
        return parts
    if parts.holds in (Role.POSITIVE, Role.NEGATIVE):
        return replace(parts, partner=before.partner, is_against=before.is_against)
    has_use = parts.holds in NEED_A_PARTNER or (
        parts.holds in TAKE_A_COUNT and _is_same_kind(parts, before)
    )
    return replace(parts, partner=before.partner) if has_use and not before.is_against else parts
