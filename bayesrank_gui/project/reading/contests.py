"""The user changes one part of a reading of games, places or ballots, or asks for such a one."""

from collections.abc import Sequence
from dataclasses import replace

from bayesrank_gui.project.reading.parts import OF_GAMES, Parts
from bayesrank_gui.tables.roles import Role


def with_names(shown: Parts, names: Sequence[int]) -> Parts | None:
    """None where these columns cannot name the items of this kind of table."""
    names = tuple(names)
    if shown.holds is Role.CHOICE:
        return replace(shown, names=(), rated=names) if len(names) > 1 else None
    if shown.holds is Role.WINNER or (shown.holds is None and len(names) == 2):
        rated = tuple(each for each in shown.rated if each in names) or names[:1]
        parts = replace(shown, names=names, rated=rated, holds=Role.WINNER)
        return parts if len(names) == 2 else None
    if not set(names).isdisjoint(shown.rated):
        return None
    if shown.holds in OF_GAMES:
        return replace(shown, names=names) if len(names) == 2 else None
    return replace(shown, names=names) if len(names) == 1 or shown.holds is Role.PLACE else None


def with_rated(shown: Parts, rated: Sequence[int]) -> Parts | None:
    """None where these columns cannot hold its results."""
    parts = replace(shown, rated=tuple(rated))
    if parts.partner in rated:
        parts = replace(parts, partner=None)
    if shown.holds is Role.CHOICE:
        return parts if len(rated) > 1 else None
    overlaps = not set(rated).isdisjoint(shown.names)
    if shown.holds in (Role.PLACE, Role.BEAT):
        return None if overlaps or (shown.holds is Role.BEAT and len(rated) < 2) else parts
    if len(shown.names) != 2 or len(rated) > 2 or (overlaps and len(rated) == 2):
        return None
    if len(rated) == 1:
        return holding(parts, Role.WINNER if overlaps else Role.OUTCOME)
    return holding(parts, Role.WINS if shown.holds is Role.WINS else Role.POINTS)


def holding(shown: Parts, kind: Role) -> Parts:
    """A count stays only where it counted games or ballots already."""
    has_count = shown.is_contest and kind not in (Role.WINS, Role.BEAT)
    return replace(
        shown,
        names=() if kind is Role.CHOICE else shown.names,
        holds=kind,
        partner=shown.partner if has_count else None,
        is_against=False,
        own=shown.own if kind in OF_GAMES and kind is not Role.WINNER else None,
    )


def contest_kinds(shown: Parts) -> list[Role]:
    """Those that the rated columns could hold, beside these names."""
    names, rated = len(shown.names), len(shown.rated)
    if shown.holds is Role.WINNER:
        return [Role.WINNER]
    fits = {
        Role.OUTCOME: (names, rated) == (2, 1),
        Role.POINTS: (names, rated) == (2, 2),
        Role.WINS: (names, rated) == (2, 2),
        Role.BEAT: names == 1 and rated > 1,
        Role.PLACE: shown.holds not in OF_GAMES and (names > 0 or rated > 1),
        Role.CHOICE: shown.holds not in OF_GAMES and rated > 1,
    }
    return [kind for kind, is_fit in fits.items() if is_fit]
