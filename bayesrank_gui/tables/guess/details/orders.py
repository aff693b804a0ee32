"""The order of answers in words, in cells or in headers."""

import re
from collections import Counter
from collections.abc import Iterable

from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key, known_scale
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_key, level_titles
from bayesrank_gui.tables.vocabulary import meaning, section, split_words

_ENOUGH_TO_SEE_ALL_ANSWERS = 40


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
    """A start for the user: by any numbers in the answers, or by the words that are known."""
    listed = list(answers)
    numbers = [re.search(r"\d{1,6}", answer) for answer in listed]
    if all(numbers):
        pairs = (
            (int(found[0]), answer) for found, answer in zip(numbers, listed, strict=True) if found
        )
        return [answer for _, answer in sorted(pairs)]
    keys = [key for key in map(answer_key, listed) if known_scale({key: 1})]
    words = known_scale(dict.fromkeys(keys, 1))
    if words:
        return words.in_order(listed)
    severity = split_words(section("words")["severity"])
    if set(map(answer_key, listed)) <= set(severity):
        return sorted(listed, key=lambda answer: severity.index(answer_key(answer)))
    if layout.shape is not Shape.LEVELS:  # They come commonest first, which is seldom the worst.
        listed.reverse()
    return sorted(listed, key=_goodness)


def _goodness(answer: str) -> int:
    said = meaning(answer).concepts
    return ("positive" in said) - ("negative" in said)
