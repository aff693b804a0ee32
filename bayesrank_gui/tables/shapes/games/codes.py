"""Which code a column of verdicts is in, judged by all its values and by the headers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.cells.results import (
    named_side,
    read_score,
    result_words,
    says_draw,
    says_unplayed,
    verdict_key,
)
from bayesrank_gui.tables.cells.wordlists import wordlists
from bayesrank_gui.tables.game_rules import Code
from bayesrank_gui.tables.questions import MOST_CHOICES
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.headers import (
    names_a_home,
    names_the_loser,
    right_comes_first,
    side_named_by,
    telling_words,
)
from bayesrank_gui.tables.shapes.games.sides import side_columns, sides_of
from bayesrank_gui.tables.vocabulary import split_words, tokens

_SAMPLE = 20_000
_MOST_VERDICTS = 300  # The commonest. A column with more holds names or scores.
_NEARLY_ALL = 0.98  # A stray cell must not be what decides between two codes.


class _Candidate(NamedTuple):
    code: Code
    is_sure: bool


def _sample(body: Body) -> Ints:
    """At random, since wins and losses may take turns."""
    rows = body.rows
    return rows if len(rows) <= _SAMPLE else np.random.default_rng(0).choice(rows, _SAMPLE)


def verdicts_met(body: Body) -> Counter[str]:
    """The commonest texts of the outcome column, and how many rows of a sample have each."""
    codes, distinct = body.sheet.columns[body.column(Role.OUTCOME)].distinct
    uses = np.bincount(codes[_sample(body)], minlength=len(distinct))
    common = np.argsort(-uses, kind="stable")[:_MOST_VERDICTS]
    return Counter({distinct[index]: int(uses[index]) for index in common if uses[index]})


def likely_codes(body: Body, *, right_is_home: bool) -> list[Code]:
    """The likeliest first. One is sure, and names and scores need none."""
    met, scored = Counter[str](), 0
    for text, uses in verdicts_met(body).items():
        key = verdict_key(text)
        if read_score(text) and not text.lstrip()[0].isalpha():
            scored += uses
        elif any(map(str.isalnum, key)) or not says_unplayed(text):
            met[key] += 0 if says_draw(text) else uses
    candidates = list(_candidates(body, met, right_is_home))
    covers = [sum(n for k, n in met.items() if c.code.share(k) is not None) for c in candidates]
    named = _rows_naming_a_side(body)
    played = Counter({key: uses for key, uses in met.items() if uses and not says_unplayed(key)})
    drawn = sum(met[key] for key in ("d", "x", "t"))
    if (named and named + drawn >= max(covers)) or scored > max(covers):
        return [Code(draw=("d", "x", "t", "0"))] if named > scored else []
    if len(played) == 2 and max(covers) < _NEARLY_ALL * played.total():
        unknown = Code(left=(min(played),), right=(max(played),))
        return [unknown, unknown.turned()]
    if 2 * max(covers) <= played.total():
        return []
    best = [c for c, n in zip(candidates, covers, strict=True) if n >= _NEARLY_ALL * max(covers)]
    common = [key for key, uses in met.items() if uses > (1 - _NEARLY_ALL) * met.total()]
    return _different(best, common)


def _rows_naming_a_side(body: Body) -> int:
    sides = sides_of(body, rows := _sample(body))
    winner = sides.roster.find(body.sheet.columns[body.column(Role.OUTCOME)], rows, named_side)
    return int(((winner >= 0) & ((winner == sides.left) | (winner == sides.right))).sum())


def _different(best: list[_Candidate], keys: list[str]) -> list[Code]:
    """Codes that agree on all these verdicts are one, and sure if any of them is."""
    codes: dict[tuple[float | None, ...], Code] = {}
    for each in best:
        codes.setdefault(tuple(map(each.code.share, keys)), each.code)
    # A code under which one side never wins is no rival to one that has both results.
    two_sided = {said: code for said, code in codes.items() if {0.0, 1.0} <= set(said)}
    codes = two_sided or codes
    sure = {tuple(map(each.code.share, keys)) for each in best if each.is_sure}
    if len(codes) > 1 or not sure >= codes.keys():
        for said, code in list(codes.items()):
            if said not in sure:
                codes.setdefault(tuple(map(code.turned().share, keys)), code.turned())
    return list(codes.values())[:MOST_CHOICES]


def _candidates(body: Body, met: Counter[str], right_is_home: bool) -> Iterator[_Candidate]:
    titles = [body.titles[column] for column in side_columns(body.layout)]
    left, right = telling_words(titles)
    if names_a_home(titles):  # Whoever is given the edge, an H is for the side headed "Home".
        right_is_home = right_comes_first(titles)
    own = [{verdict_key(title), *words} for title, words in zip(titles, (left, right), strict=True)]
    by_headers = Code(left=tuple(sorted(own[0] - own[1])), right=tuple(sorted(own[1] - own[0])))
    is_by_headers = all(not met.keys().isdisjoint(words) for words in own)
    yield _Candidate(by_headers, is_sure=True)
    for listed in wordlists("results")["codes"]:
        first, second, draw = (
            tuple(filter(None, split_words(listed.get(part, ""))))
            for part in ("first", "second", "draw")
        )
        code, is_sure = Code(left=first, right=second, draw=draw), not listed.get("doubtful")
        if "needs" in listed and not any(key.startswith(listed["needs"]) for key in met):
            continue
        if listed["of"] == "about":
            is_turned, is_sure = _subject(body, titles, met, right_is_home, is_plain=is_sure)
        elif (left & {*second} and right & {*first}) or (left & {*first} and right & {*second}):
            is_turned = bool(left & {*second})
        else:
            is_turned = listed["of"] == "home" and right_is_home
        code = code.turned() if is_turned else code
        # Beside "player 1" and "player 2", a 1 and a 2 can mean nothing else.
        if not is_by_headers or all(by_headers.share(k) in (None, code.share(k)) for k in met):
            yield _Candidate(code, is_sure)


def _subject(
    body: Body, titles: list[str], met: Counter[str], right_is_home: bool, *, is_plain: bool
) -> tuple[bool, bool]:
    """Whether a "won" or a 1 is the right side's, and whether that is sure."""
    title = body.titles[body.column(Role.OUTCOME)]
    said = set(tokens(title))
    says = {kind: bool(said & result_words(kind)) for kind in ("won", "lost", "chosen", "scored")}
    is_loss = names_the_loser(title, titles) and not is_plain
    if says["lost"] and not (is_loss or is_plain or says["won"]):
        return False, False
    if (side := side_named_by(title, titles)) is not None:
        return (side == 1) != is_loss, True
    if Role.OPPONENT in body.layout.roles:
        return is_loss, is_plain or not says["chosen"]
    if says["chosen"] and not is_plain:  # Programs number the sides from 0.
        return True, False
    is_told = is_plain or says["won"] or is_loss or (says["scored"] and "0.5" in met)
    return right_is_home != is_loss, is_told and not right_is_home
