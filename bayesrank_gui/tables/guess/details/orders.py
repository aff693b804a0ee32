"""The order of answers in words, in cells or in headers."""

import re
from collections import Counter
from collections.abc import Iterable

from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key, closest_scale, known_scale
from bayesrank_gui.tables.cells.degrees import Strength, rough_positions
from bayesrank_gui.tables.cells.wordlists import wordlists
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_key, level_titles
from bayesrank_gui.tables.vocabulary import meaning

_ENOUGH_TO_SEE_ALL_ANSWERS = 40
_NUMBER = re.compile(r"(?:^[-−])?\d{1,6}")


def scale_of_answers(met: Counter[str], no_answers: Iterable[str]) -> AnswerScale | None:
    skipped = {"none", *map(answer_key, no_answers)}
    uses = {key: n for answer, n in met.items() if (key := answer_key(answer)) not in skipped}
    words = known_scale(uses, complete=sum(uses.values()) >= _ENOUGH_TO_SEE_ALL_ANSWERS)
    return words if words and words.size >= 2 else None


def scale_of_levels(body: Body) -> AnswerScale | None:
    """Where some headers are unknown or mean the same, the columns' own order fills the gaps."""
    unused = set(map(level_key, body.layout.no_answers))
    keys = [key for key in map(level_key, level_titles(body).values()) if key not in unused]
    words = known_scale(dict.fromkeys(keys, 1), complete=True) or known_scale(
        {key: 1 for key in keys if known_scale({key: 1})}, complete=True
    )
    known = [words.level_of[key] for key in keys if key in words.level_of] if words else []
    if len(set(known)) in (0, 1, len(keys)) or known not in (sorted(known), sorted(known)[::-1]):
        return words if len(known) == len(keys) else None
    return AnswerScale.of([[key] for key in (keys if known[0] < known[-1] else keys[::-1])])


def likely_order(answers: Iterable[str], layout: Layout) -> list[str]:
    """A start for the user, worst first: by any numbers in the answers, or by their words."""
    listed = list(answers)
    numbers = {a: int(found[0].replace("−", "-")) for a in listed if (found := _NUMBER.search(a))}
    if numbers.keys() == set(listed):
        return sorted(listed, key=lambda answer: (numbers[answer], answer))
    if layout.shape is not Shape.LEVELS:  # They come commonest first, which is seldom the worst.
        listed.reverse()
    keys = list(dict.fromkeys(map(answer_key, listed)))
    ordered = _by_hint(keys) or _by_words(keys)
    return sorted(listed, key=lambda answer: ordered.index(answer_key(answer)))


def _by_hint(keys: list[str]) -> list[str]:
    for ladder in wordlists("answers")["hints"]["ladders"]:
        hint = AnswerScale.of([level.split(",") for level in ladder.split("|")])
        if hint.level_of.keys() >= set(keys):
            return hint.in_order(keys)
    return []


def _by_words(keys: list[str]) -> list[str]:
    """Those on the closest scale keep its order, and the rest go where they lean."""
    by_degree = rough_positions(keys, is_bad=lambda key: _goodness(key) < 0)
    leaning = {key: by_degree[key] if key in by_degree else _leaning(key) for key in keys}
    scale = closest_scale(dict.fromkeys(keys, 1))
    ordered = scale.in_order(key for key in keys if key in scale.level_of) if scale else []
    if len(ordered) < len(by_degree):
        ordered = []
    for key in keys:
        if key not in ordered:
            above = (at for at, other in enumerate(ordered) if leaning[other] > leaning[key])
            ordered.insert(next(above, len(ordered)), key)
    return ordered


def _leaning(key: str) -> float:
    """On the axis of `rough_positions`."""
    if scale := known_scale({key: 1}):
        return Strength.UTTER * (2 * scale.level_of[key] / max(scale.size - 1, 1) - 1)
    first, *rest = key.split() or [""]
    return Strength.PLAIN * _goodness(key) or (_leaning(first) if rest else 0)


def _goodness(answer: str) -> int:
    said = meaning(answer).concepts
    return ("positive" in said) - bool(said & {"negative", "harm"})
