"""Answers in words, put in order from worst to best."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.wordlists import wordlists
from bayesrank_gui.tables.sheet import Column
from bayesrank_gui.tables.vocabulary import fold, split_words

_ASIDE = re.compile(r" ?\(.*\)$|[\U0001f3fb-\U0001f3ff]|[.!]+$")
_MIDDLE = "neutral"
_LONGEST_ANSWER = 300
Key = Callable[[str], str]


def answer_key(text: str) -> str:
    """The same for "Agree", "agree." and "AGREE (4)"."""
    folded = fold(text.replace("_", " "))
    return folded if len(folded) > _LONGEST_ANSWER else _ASIDE.sub("", folded) or folded


def answer_keys(column: Column) -> list[str]:
    """Of its distinct texts."""
    distinct = column.distinct[1]
    return [answer_key(text) for part in chunks(len(distinct)) for text in distinct[part]]


@dataclass(frozen=True)
class AnswerScale:
    name: str
    level_of: Mapping[str, int]
    """From `answer_key` to 0 for the worst, 1 for the next, and so on."""
    size: int

    @classmethod
    def of(cls, levels: Sequence[Sequence[str]], key: Key = answer_key) -> "AnswerScale":
        level_of = {key(word): index for index, level in enumerate(levels) for word in level}
        return cls("own", level_of, len(levels))

    @property
    def levels(self) -> tuple[tuple[str, ...], ...]:
        pairs = sorted(self.level_of.items())
        return tuple(tuple(w for w, at in pairs if at == level) for level in range(self.size))

    def in_order(self, answers: Iterable[str], key: Key = answer_key) -> list[str]:
        """Worst first, and then any that are not on this scale."""
        return sorted(answers, key=lambda answer: self.level_of.get(key(answer), self.size))

    def as_scale(self, answers: Iterable[str], key: Key = answer_key) -> Scale:
        """Its levels are called as these answers spell them."""
        spelled = {self.level_of.get(key(answer)): answer for answer in answers}
        words = tuple(spelled.get(level, str(level + 1)) for level in range(self.size))
        return replace(YES_NO if self.size == 2 else Scale.stepped(1, self.size), words=words)


@dataclass(frozen=True)
class _Level:
    words: frozenset[str]
    optional: bool
    usual: bool


def known_scale(uses: Mapping[str, float], *, complete: bool = False) -> AnswerScale | None:
    """The scale that knows most of these answers, if it knows nearly all of them.

    `uses` counts each answer key. `complete` says that there are enough answers to conclude that
    a neutral one was not on offer if nobody gave it.
    """

    def known(levels: list[_Level]) -> float:
        return sum(uses[word] for level in levels for word in level.words & uses.keys())

    names = {name for word in uses for name in _scales_of_word().get(word, ())}
    if not names:
        return None
    possible = (scale for scale in _scales().items() if scale[0] in names)
    name, levels = max(possible, key=lambda scale: known(scale[1]))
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
    patterns = wordlists("answers")["answer_patterns"]
    listed = wordlists("answers")["answers"] | {
        quality: [level.replace("_", quality) for level in patterns["levels"]]
        for quality in split_words(patterns["qualities"])
    }
    return {
        name: [
            _Level(frozenset(split_words(text.lstrip("?+"))), text[0] in "?+", text[0] == "+")
            for text in levels
        ]
        for name, levels in listed.items()
    }


@cache
def _scales_of_word() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for name, levels in _scales().items():
        for word in (word for level in levels for word in level.words):
            index.setdefault(word, []).append(name)
    return index
