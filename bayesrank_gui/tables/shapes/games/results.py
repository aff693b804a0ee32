"""Who won in each row: by a verdict, by two scores, or by counts of wins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.results import (
    is_turned_into_date,
    named_side,
    read_score,
    result_words,
    says_draw,
    says_unplayed,
    verdict_key,
)
from bayesrank_gui.tables.game_rules import Code, GameRules
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.rules import score_columns
from bayesrank_gui.tables.shapes.games.sides import Sides, flagged
from bayesrank_gui.tables.vocabulary import tokens

AS_A_DATE = "looks like a score that a spreadsheet turned into a date. Import the column as text"
_ASIDE = re.compile(r"\(.*?\)|[*†]")


@dataclass(frozen=True, eq=False)
class Results:
    """Parallel arrays, in which a row that counts wins has up to three entries."""

    place: Ints
    """Among the body's rows."""
    share: Floats
    """The left side's: 1, ½ or 0."""
    count: Floats
    margin: Floats | None = None
    """By how many points the left side won, where two columns say."""

    def __getitem__(self, kept: Bools) -> "Results":
        if kept.all():
            return self
        margin = None if self.margin is None else self.margin[kept]
        return Results(self.place[kept], self.share[kept], self.count[kept], margin)


def results_of(body: Body, sides: Sides, rules: GameRules, needed: Bools) -> Results:
    """A row with no entry was not played, unless one of its cells is rejected."""
    roles, margin = body.layout.roles, None
    columns = score_columns(body)[:: -1 if rules.crossed else 1]
    if Role.WINS in roles:
        return _counted(body, columns, needed)
    if Role.WINNER in roles:
        share = _of_winners(body, columns)
    elif Role.OUTCOME in roles:
        share = _of_verdicts(body, sides, rules, needed)
    else:
        margin = _margins(body, columns, needed)
        share = (np.sign(margin) + 1) / 2
    is_played, counts = ~np.isnan(share) & needed, body.layout.column(Role.COUNT)
    count = np.ones(len(share)) if counts is None else body.counts(counts, is_played)
    return Results(np.arange(len(share)), share, count, margin)[is_played & (count > 0)]


def _counted(body: Body, columns: list[int], needed: Bools) -> Results:
    counts = body.counts_with_gaps([*columns, *body.layout.columns(Role.DRAWS)])
    place = np.tile(np.arange(len(body.rows)), len(counts))
    share, count = np.repeat([1.0, 0.0, 0.5][: len(counts)], len(body.rows)), np.concatenate(counts)
    return Results(place, share, count)[(count > 0) & needed[place]]


def _of_winners(body: Body, columns: list[int]) -> Floats:
    share = np.ones(len(body.rows))
    if len(columns) == 2:
        first, second = _points(body, columns)
        share[first == second] = 0.5
    if (column := body.layout.column(Role.OUTCOME)) is not None:
        if not result_words("draw").isdisjoint(tokens(body.titles[column])):
            share[flagged(body, column)] = 0.5
        else:
            share[body.each_cell(column, _is_called_off) > 0] = np.nan
        share[body.each_cell(column, _is_level) > 0] = 0.5
    return share


def _is_level(text: str) -> bool:
    score = read_score(text)
    if score is None:
        return says_draw(text) or verdict_key(text) == "d"
    # Someone who is named as the winner of a level game won it on penalties, or by a retirement.
    return score[0] == score[1] and not any(map(str.isalpha, text)) and "(" not in text


def _is_called_off(text: str) -> bool:
    """A named winner stands where the score is merely unknown, or the loser retired."""
    is_unknown = read_cell(text).state in (State.BLANK, State.NO_ANSWER) or text.strip() == "?"
    return says_unplayed(text) and not is_unknown and not read_score(text)


def _points(body: Body, columns: Sequence[int]) -> list[Floats]:
    cells, decimal = [body.numbers(column) for column in columns], body.layout.decimal
    # Beside 9.5 a score of 9.125 has decimals, but beside 987 one of 1,204 has none.
    has_decimals = any(
        ((c.field("mark") > 0) & np.isnan(c.field("thousands"))).any() for c in cells
    )
    points = [c.ratings(decimal) if has_decimals else c.counts(decimal) for c in cells]
    return [
        np.where(np.isnan(own), body.each_cell(column, _without_aside), own)
        if numbers.are(State.TEXT).any()
        else own
        for column, numbers, own in zip(columns, cells, points, strict=True)
    ]


def _without_aside(text: str) -> float:
    """As in "1 (4)", after penalties."""
    bare = _ASIDE.sub("", text).strip()
    return float(bare) if bare.isdecimal() and len(bare) < 10 else np.nan


def _margins(body: Body, columns: Sequence[int], needed: Bools) -> Floats:
    points = _points(body, columns)
    margin: Floats = points[0] - points[1]
    if (is_open := np.isnan(margin) & needed).any():
        is_off = [body.each_cell(column, says_unplayed) > 0 for column in columns]
        is_off = [off & np.isnan(own) for off, own in zip(is_off, points, strict=True)]
        is_blank = [body.numbers(column).are(State.BLANK) for column in columns]
        is_said = (is_off[0] & ~is_blank[0]) | (is_off[1] & ~is_blank[1])
        is_open &= ~is_said & ~(is_blank[0] & is_blank[1])
        for column, own in zip(columns, points, strict=True):
            body.require(column, body.numbers(column), own, is_open)
    return margin


def _of_verdicts(body: Body, sides: Sides, rules: GameRules, needed: Bools) -> Floats:
    index, code = body.column(Role.OUTCOME), rules.code or Code()
    column = body.sheet.columns[index]
    codes, distinct = column.distinct[0][body.rows], column.distinct[1]
    share = np.full(len(codes), np.nan)

    def fill(shares: Floats) -> None:
        np.copyto(share, shares, where=np.isnan(share))

    def open_texts() -> Ints:
        return np.flatnonzero(np.bincount(codes[np.isnan(share)], minlength=len(distinct)))

    def by_name() -> Floats:
        winner = sides.roster.find(column, body.rows, named_side)
        found = [winner < 0, winner == sides.left, winner == sides.right]
        return np.select(found, [np.nan, 1.0, 0.0], np.nan)

    if not code.left:
        fill(by_name())
    said = np.full(len(distinct), np.nan)
    for text in open_texts():
        said[text] = verdict_share(distinct[text], code, crossed=bool(rules.crossed))
    fill(said[codes])
    if np.isnan(share).any():
        fill(by_name())
        is_off, is_date = np.zeros((2, len(distinct)), np.bool_)
        for text in open_texts():
            is_off[text] = says_unplayed(distinct[text])
            is_date[text] = is_turned_into_date(distinct[text])
        is_wrong = np.isnan(share) & needed & ~is_off[codes]
        body.reject(index, is_wrong & is_date[codes], AS_A_DATE)
        body.reject(index, is_wrong, "does not say which of the two sides won")
    return share


def verdict_share(text: str, code: Code, *, crossed: bool = False) -> float:
    """What the left side gets by a word or a score, or NaN."""
    key = verdict_key(text)
    if (share := code.share(key)) is not None:
        return share
    if says_draw(text):
        return 0.5
    # A word before a score, as in "L 3-1", may put the winner's points first.
    if says_unplayed(text) or text.lstrip()[0].isalpha() or not (score := read_score(text)):
        return np.nan
    return (float(np.sign(score[0] - score[1])) * (-1 if crossed else 1) + 1) / 2
