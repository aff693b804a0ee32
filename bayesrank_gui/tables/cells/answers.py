"""Answers in words, put in order from worst to best."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.degrees import YES, readings
from bayesrank_gui.tables.cells.grading import graded_levels
from bayesrank_gui.tables.cells.wordlists import wordlists
from bayesrank_gui.tables.sheet import Column
from bayesrank_gui.tables.vocabulary import fold, split_words

_ASIDE = re.compile(r" ?\(.*\)$|[\U0001f3fb-\U0001f3ff]|[.!]+$")
_MIDDLE = "neutral"
_AMOUNTS = ("never", "yes", "five")
_OUTCOMES = "outcomes"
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


@dataclass(frozen=True)
class _Listing:
    place: int
    """The first wins a tie."""
    name: str
    levels: list[_Level]

    def applies_to(self, used: Collection[str]) -> bool:
        ends = self.levels[0], self.levels[-1]
        return self.name != _OUTCOMES or not any(end.words.isdisjoint(used) for end in ends)


_Index = dict[str, list[_Listing]]


def known_scale(uses: Mapping[str, float], *, complete: bool = False) -> AnswerScale | None:
    """The scale that knows most of these answers, if it knows nearly all of them.

    `uses` counts each answer key. `complete` says that there are enough answers to conclude that
    a neutral one was not on offer if nobody gave it.
    """
    return _if_nearly_all(closest_scale(uses, complete=complete), uses)


def closest_scale(uses: Mapping[str, float], *, complete: bool = False) -> AnswerScale | None:
    """However few of the answers it knows."""
    found = [_listed(uses, complete, _scales_of_word())]
    if _known(found[0], uses) < sum(uses.values()):
        found.append(_listed(uses, complete, _ladders_of_word()))
        name, graded = graded_levels(uses, complete=complete)
        found.append(replace(AnswerScale.of(graded, str), name=name) if graded else None)
    return max(found, key=lambda scale: _known(scale, uses))


def says_how_much(keys: Collection[str]) -> bool:
    """As "often" and "yes" do, of something good or bad. Other answers say how good it is."""
    if any(key in _AMOUNTS for key in keys):
        return True
    scale = known_scale(dict.fromkeys(keys, 1))
    is_yes = any(said.topic == YES for key in keys for said in readings(key).values())
    return scale is not None and (scale.name == "frequency" or is_yes)


def format_1_scale(uses: Mapping[str, float], *, complete: bool = False) -> AnswerScale | None:
    """`known_scale` among the scales that such files were saved with."""
    return _if_nearly_all(_listed(uses, complete, _scales_of_word()), uses)


def _known(scale: AnswerScale | None, uses: Mapping[str, float]) -> float:
    return sum(uses[word] for word in scale.level_of.keys() & uses.keys()) if scale else 0


def _if_nearly_all(scale: AnswerScale | None, uses: Mapping[str, float]) -> AnswerScale | None:
    known = _known(scale, uses)
    return scale if known and sum(uses.values()) - known <= max(0.1 * known, known >= 3) else None


def _listed(uses: Mapping[str, float], complete: bool, index: _Index) -> AnswerScale | None:
    def known(listing: _Listing) -> float:
        return sum(uses[word] for level in listing.levels for word in level.words & uses.keys())

    met = {listing.place: listing for word in uses for listing in index.get(word, ())}
    possible = [met[place] for place in sorted(met) if met[place].applies_to(uses.keys())]
    if not possible:
        return None
    best = max(possible, key=known)
    kept = _levels_on_offer(best.levels, uses.keys(), complete)
    level_of = {word: index for index, level in enumerate(kept) for word in level.words}
    name = "yes_no" if best.name == _OUTCOMES and len(kept) == 2 else best.name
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
def _scales_of_word() -> _Index:
    patterns = wordlists("answers")["answer_patterns"]
    listed = wordlists("answers")["answers"] | {
        quality: [level.replace("_", quality) for level in patterns["levels"]]
        for quality in split_words(patterns["qualities"])
    }
    return _indexed(listed.items())


@cache
def _ladders_of_word() -> _Index:
    kinds = wordlists("answers")["ladders"].items()
    return _indexed(
        (name, re.split(r"\s*\|\s*", ladder)) for name, ladders in kinds for ladder in ladders
    )


def _indexed(scales: Iterable[tuple[str, list[str]]]) -> _Index:
    index: _Index = {}
    for place, (name, texts) in enumerate(scales):
        listing = _Listing(place, name, list(map(_level, texts)))
        for word in (word for level in listing.levels for word in level.words):
            index.setdefault(word, []).append(listing)
    return index


def _level(text: str) -> _Level:
    keys = map(answer_key, text.lstrip("?+").split(","))
    return _Level(frozenset(keys), text[0] in "?+", text[0] == "+")
