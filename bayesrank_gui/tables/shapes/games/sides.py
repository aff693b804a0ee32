"""Who met whom, and on whose ground."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.tables.cells.results import result_words, verdict_key
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.names import name_keys, whole_names
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.roster import Roster, roster_of
from bayesrank_gui.tables.vocabulary import fold, noun_for, tokens


@dataclass(frozen=True, eq=False)
class Sides:
    """For each of some rows, with -1 where a cell is empty."""

    roster: Roster
    left: Ints
    right: Ints

    @property
    def is_bye(self) -> Bools:
        is_nobody = np.append(self.roster.among(result_words("nobody")), False)
        is_unopposed = (self.left >= 0) & (self.right < 0)
        found: Bools = is_nobody[self.left] | is_nobody[self.right] | is_unopposed
        return found


def side_columns(layout: Layout) -> list[int]:
    """The left one and the right one. A square table has only the first."""
    own = layout.columns(Role.ITEM)[:1]
    named = (Role.WINNER, Role.LOSER, Role.SIDE, Role.OPPONENT)
    return own + [column for role in named for column in layout.columns(role)]


def sides_of(body: Body, rows: Ints | None = None) -> Sides:
    """In these rows of the sheet, or in all the body's."""
    rows = body.rows if rows is None else rows
    columns = [body.sheet.columns[index] for index in side_columns(body.layout)]
    if Role.ITEM in body.layout.roles:
        columns[0] = whole_names(body.sheet, body.layout)
    roster, (left, right) = roster_of([(column, rows) for column in columns])
    return Sides(roster, left, right)


def side_noun(titles: Sequence[str]) -> str:
    said = [word.removesuffix("s") for title in titles for word in tokens(title)]
    known = next((word for word in said if word in result_words("sides")), None)
    if known or (noun := noun_for(titles[0])) == "item":
        is_at_home = not result_words("home").isdisjoint(said)
        return known or ("team" if is_at_home else "player" if "white" in said else "contestant")
    return noun


def grounds(body: Body, sides: Sides, *, right_is_home: bool) -> Floats:
    """1 where the left side is at home, −1 where the right one is, and else 0."""
    has_order, venue = Role.SIDE in body.layout.roles, body.layout.column(Role.VENUE)
    usual = np.full(len(body.rows), (-1.0 if right_is_home else 1.0) if has_order else 0.0)
    if venue is None:
        return usual
    column, said = body.sheet.columns[venue], body.each_cell(venue, _ground)
    flag, title = body.each_cell(venue, _flag), set(tokens(body.titles[venue])) - {"h", "n"}
    # An N is a no beside a yes, or in every row. Elsewhere it stands for neutral.
    if (flag == 1).any() or (flag == 0).all():
        asks = next(
            (kind for kind in ("neutral", "home", "away") if title & result_words(kind)), ""
        )
        if asks in ("", "neutral"):
            return np.where(flag == 1, 0.0, usual)
        is_home = flag == 1 if asks == "home" else flag == 0
        return np.where(is_home, usual, 0.0) if has_order else np.where(is_home, 1.0, -1.0)
    if "@" in column.cached(name_keys)[1]:  # Only the away games are marked.
        usual = np.ones(len(usual))
    elif has_order and not ((said == 1).any() and (said == -1).any()):
        said = np.where(said == 0, 0.0, np.nan)
    host = sides.roster.find(column, body.rows)
    hosted = np.select([host < 0, host == sides.left, host == sides.right], [usual, 1, -1], usual)
    return np.where(np.isnan(said), hosted, said)


def _ground(text: str) -> float:
    plain = fold(text).rstrip(".")
    if plain in ("@", "a", "at") or plain in result_words("away"):
        return -1.0
    if plain in ("vs", "v") or plain in result_words("home"):
        return 1.0
    return 0.0 if plain in result_words("neutral") else np.nan


def _flag(text: str) -> float:
    key = verdict_key(text)
    return 1.0 if key in result_words("yes") else 0.0 if key in result_words("no") else np.nan


def flagged(body: Body, column: int) -> Bools:
    found: Bools = body.each_cell(column, _flag) == 1
    return found
