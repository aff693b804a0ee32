"""Answers in words, put in order from worst to best."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bayesrank_gui.core.scale import YES_NO, Scale
from bayesrank_gui.tables.vocabulary import fold, section, split_words

_ASIDE = re.compile(r" ?\(.*\)$|[\U0001f3fb-\U0001f3ff]|[.!]+$")
_MIDDLE = "neutral"


@dataclass(frozen=True)
class AnswerScale:
    name: str
    level_of: Mapping[str, int]
    """From `answer_key` to 0 for the worst, 1 for the next, and so on."""
    size: int

    def as_scale(self, answers: Mapping[str, str]) -> Scale:
        """`answers` gives the table's own spelling of each key that it uses."""
        spelled = {
            self.level_of[key]: text for key, text in answers.items() if key in self.level_of
        }
        words = tuple(spelled.get(level, str(level + 1)) for level in range(self.size))
        return replace(YES_NO if self.size == 2 else Scale.stepped(1, self.size), words=words)


@dataclass(frozen=True)
class _Level:
    words: frozenset[str]
    optional: bool
    usual: bool


def answer_key(text: str) -> str:
    """The same for "Agree", "agree." and "AGREE (4)"."""
    folded = fold(text.replace("_", " "))
    return _ASIDE.sub("", folded) or folded


def ordered_by_user(order: Sequence[str]) -> AnswerScale:
    return AnswerScale("own", {answer_key(word): i for i, word in enumerate(order)}, len(order))


def known_scale(uses: Mapping[str, float], *, complete: bool = False) -> AnswerScale | None:
    """The scale that knows most of these answers, if it knows nearly all of them.

    `uses` counts each answer key. `complete` says that there are enough answers to conclude that
    a neutral one was not on offer if nobody gave it.
    """

    def known(levels: list[_Level]) -> float:
        return sum(uses[word] for level in levels for word in level.words & uses.keys())

    name, levels = max(_scales().items(), key=lambda scale: known(scale[1]))
    unknown = sum(uses.values()) - known(levels)
    if not known(levels) or unknown > max(0.1 * known(levels), known(levels) >= 3):
        return None
    kept = _levels_on_offer(levels, uses.keys(), complete)
    level_of = {word: index for index, level in enumerate(kept) for word in level.words}
    return AnswerScale(name, level_of, len(kept))


def _levels_on_offer(levels: list[_Level], used: Collection[str], complete: bool) -> list[_Level]:
    seen = [not level.words.isdisjoint(used) for level in levels]
    middle = len(levels) // 2
    if _MIDDLE not in levels[middle].words or levels[0].optional != levels[-1].optional:
        pairs = list(zip(levels, seen, strict=True))
        if complete and sum(seen) >= 4:
            return [level for level, on in pairs if on]
        as_usual = not complete and not any(
            on and level.optional and not level.usual for level, on in pairs
        )
        return [
            level for level, on in pairs if on or not level.optional or (level.usual and as_usual)
        ]
    # A two-sided scale is symmetric. Where "somewhat agree" is used and "agree" is not, the one
    # takes the place of the other.
    seen = [one or other for one, other in zip(seen, reversed(seen), strict=True)]
    spare = sum(on and level.optional for level, on in zip(levels[:middle], seen, strict=False))
    offered = []
    for level, on in zip(levels[:middle], seen, strict=False):
        replaced = not on and not level.optional and (complete or spare > 0)
        spare -= replaced
        offered.append(on or not (level.optional or replaced))
    offered = [*offered, seen[middle] or not complete, *reversed(offered)]
    return [level for level, on in zip(levels, offered, strict=True) if on]


@cache
def _scales() -> dict[str, list[_Level]]:
    return {
        name: [
            _Level(frozenset(split_words(text.lstrip("?+"))), text[0] in "?+", text[0] == "+")
            for text in levels
        ]
        for name, levels in section("answers").items()
    }
