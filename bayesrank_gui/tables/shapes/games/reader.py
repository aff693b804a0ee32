"""From a table of games to observations, with each game there once for either side."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Bools
from bayesrank_gui.core.measures.wins import WINS
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.game_rules import GameRules
from bayesrank_gui.tables.notes import Note, NoteKind, counted_note
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body, Found
from bayesrank_gui.tables.shapes.games.mirrored import second_listings
from bayesrank_gui.tables.shapes.games.results import results_of
from bayesrank_gui.tables.shapes.games.rules import rules_in_force
from bayesrank_gui.tables.shapes.games.sides import grounds, side_columns, sides_of
from bayesrank_gui.tables.shapes.games.square import holds_records, square_games
from bayesrank_gui.tables.shapes.roster import Roster


def read_games(body: Body) -> Found:
    if Role.BEAT in body.layout.roles:
        (roster, seen), rules = square_games(body), body.layout.games
    else:
        roster, seen, rules = _games_in_rows(body)
    assert seen.rival is not None
    # A side whose games are all still to come is not ranked.
    roster, number = roster.of_those_in(seen.item, seen.rival)
    mean = 1 - seen.mean if rules.lower_wins else seen.mean
    item, rival = number[seen.item], number[seen.rival]
    seen = replace(seen, item_count=len(roster.names), item=item, rival=rival, mean=mean)
    seen = seen.from_both_sides()
    body.notes += roster.spelling_notes(seen.item, seen.row)
    return Found(seen, roster.names, NO_ITEMS, NO_ITEMS)


def settled_rules(body: Body) -> GameRules:
    """To be stored, so that an edit cannot change how the other rows are read."""
    if Role.OPPONENT in body.layout.roles:
        return _games_in_rows(body)[2]
    if Role.BEAT in body.layout.roles:
        return body.layout.games.changed(holds_records=holds_records(body))
    return rules_in_force(body)


def _games_in_rows(body: Body) -> tuple[Roster, Observations, GameRules]:
    sides = sides_of(body)
    rules = rules_in_force(body)
    is_bye = sides.is_bye
    is_alone = (sides.left == sides.right) & (sides.left >= 0) & ~is_bye
    results = results_of(body, sides, rules, ~is_bye & ~is_alone)
    is_played = np.zeros(len(body.rows), np.bool_)
    is_played[results.place] = True
    for column, side in zip(side_columns(body.layout), (sides.left, sides.right), strict=True):
        body.reject(column, is_played & (side < 0), "should name a side")
    results = results[~body.bad[results.place]]
    _mention(body, is_bye, NoteKind.BYE, NoteKind.BYES)
    _mention(body, is_alone, NoteKind.OWN_RIVAL, NoteKind.OWN_RIVALS)
    is_unplayed = ~(is_played | is_bye | is_alone | body.bad)
    if {Role.WINS, Role.COUNT}.isdisjoint(body.layout.roles):  # A count of 0 is no fixture.
        _mention(body, is_unplayed, NoteKind.UNPLAYED_GAME, NoteKind.UNPLAYED_GAMES)
    ground = grounds(body, sides, right_is_home=bool(rules.right_is_home))
    if Role.OPPONENT in body.layout.roles and rules.listed_twice is not False:
        is_again, is_twice = second_listings(body, sides, results, ground)
        if rules.listed_twice is None and np.isin(sides.right, sides.left).any():
            rules = rules.changed(listed_twice=is_twice)
        if rules.listed_twice and is_again.any():
            body.notes.append(Note(NoteKind.LISTED_TWICE))
            results = results[~is_again]
    place = results.place
    seen = Observations(WINS, 0, body.rows[place], sides.left[place], results.count, results.share)
    return sides.roster, replace(seen, rival=sides.right[place], ground=ground[place]), rules


def _mention(body: Body, which: Bools, one: NoteKind, several: NoteKind) -> None:
    body.notes += counted_note(body.rows[which], one, several)
