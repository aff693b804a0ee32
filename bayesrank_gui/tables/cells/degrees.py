"""Takes an answer such as "not very useful" apart, by resources/degrees.toml."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any

from bayesrank_gui.tables.cells.wordlists import wordlists
from bayesrank_gui.tables.vocabulary import split_words

# Chinese, Japanese and Korean join their words, so each of their letters is a token.
_TOKEN = re.compile(r"[\u2e80-\ud7af]|[^\W\u2e80-\ud7af]+")
_GENDER = re.compile(r"[(/·]\w{1,2}\)?(?= |$)")  # As in "satisfeito(a)".
_LONGEST_ANSWER, _LONGEST_PHRASE, _LONGEST_ENDING = 70, 9, 3
YES = "yes"


class Strength(IntEnum):
    SLIGHT = 1
    SOME = 2
    MODERATE = 3
    PLAIN = 4
    QUITE = 5
    VERY = 6
    UTTER = 7


_DEGREES = {each.name.lower(): each for each in Strength}
_KINDS = (*_DEGREES, "not", "low", "none", "at_all", "middle", "nor", "filler")


@dataclass(frozen=True)
class _Word:
    kind: str
    """One of `_KINDS`, "good", "bad" or "unknown"."""
    text: str
    topic: str = ""
    sided: bool = False


@dataclass(frozen=True)
class Graded:
    position: int
    """A `Strength`, which is negative on the bad side, or 0 for the middle."""
    topic: str = ""
    """Empty where the answer would suit any, as "neutral" or "partly" do."""
    sided: bool = False
    """Whether that topic usually has two sides."""
    form: str = "good"
    """How it is said: "good", "bad", "denied" or "low"."""
    degree: str = ""
    doubtful: bool = False
    """It can be read in two ways, so the position is only the likelier."""


@lru_cache(maxsize=4096)
def readings(key: str) -> Mapping[str, Graded]:
    """In each language that knows all the words of this answer key."""
    tokens = _tokens(key) if len(key) <= _LONGEST_ANSWER else ()
    found = {}
    for language, lexicon in _lexicons().items():
        words = []
        for word in _words(tokens, lexicon):
            if word.kind == "unknown":
                break
            words.append(word)
        else:
            if graded := _graded(words):
                found[language] = graded
    return found


def rough_positions(keys: Sequence[str], is_bad: Callable[[str], bool]) -> dict[str, int]:
    """Also around a word that is not known, which is taken to be good unless `is_bad`."""
    tokens = {key: _tokens(key[:_LONGEST_ANSWER]) for key in keys}
    split = {
        language: {key: list(_words(tokens[key], lexicon)) for key in keys}
        for language, lexicon in _lexicons().items()
    }
    language = max(
        split,
        key=lambda name: sum(
            len(word.text)
            for words in split[name].values()
            for word in words
            if word.kind != "unknown"
        ),
    )
    unknown = [w.text for words in split[language].values() for w in words if w.kind == "unknown"]
    prefixes = _listed(wordlists("degrees")[language], "un")
    opposites = {prefix + text for prefix in prefixes for text in unknown}
    shared = {text for text in unknown if unknown.count(text) > 1}
    found = {}
    for key, words in split[language].items():
        known = [word for word in words if word.kind != "unknown"]
        rest = {word.text for word in words if word.kind == "unknown"}
        if rest & (shared | opposites) and not any(word.topic not in ("", YES) for word in known):
            turned = bool(rest & opposites) or any(map(is_bad, rest & shared))
            known.append(_Word("bad" if turned else "good", "", "unknown"))
        if graded := _graded(known):
            found[key] = graded
    # In "not at all, somewhat, very difficult", the bare degrees are of the bad word.
    forms = {graded.form for graded in found.values() if graded.topic and graded.position}
    turn = -1 if forms == {"bad"} else 1
    return {key: graded.position * (1 if graded.topic else turn) for key, graded in found.items()}


def _graded(words: list[_Word]) -> Graded | None:
    words = _without_lead([word for word in words if word.kind != "filler"])
    kinds = [word.kind for word in words]
    heads = [word for word in words if word.topic]
    if not words or len({head.topic for head in heads}) > 1:
        return None
    about = Graded(0, heads[0].topic, heads[0].sided) if heads else Graded(0)
    if "nor" in kinds or "middle" in kinds:
        is_middle = kinds == ["middle"] or ("nor" in kinds and len(heads) + kinds.count("not") >= 2)
        return about if is_middle and _DEGREES.keys().isdisjoint(kinds) else None
    is_bad = "bad" in kinds
    said = _modified(about, [word for word in words if not word.topic], kinds)
    if said is None or len(heads) > 1:
        return None
    if not heads and "not" in kinds and said.degree not in ("", "at_all"):
        return replace(said, topic=YES, sided=True)  # "Probably not"
    if is_bad:  # "Not difficult" need not be easy.
        doubtful = said.doubtful or said.position < 0
        return replace(said, position=-said.position, form="bad", doubtful=doubtful)
    return said


def _without_lead(words: list[_Word]) -> list[_Word]:
    """ "Yes, very useful" and "No, not useful" say the same without their first word."""
    if len(words) > 1:
        lead, *rest = words
        if lead.topic == YES and any(word.topic not in ("", YES) for word in rest):
            return rest
        if lead.kind == "not" and any(word.kind in ("not", "low", "none") for word in rest):
            return rest
    return words


def _modified(about: Graded, modifiers: list[_Word], order: list[str]) -> Graded | None:
    """What degrees and denials make of a good word. `order` has the kinds of all the words."""
    degree = " ".join(word.text for word in modifiers if word.kind != "not")
    about = replace(about, degree=degree)
    match sorted((word.kind for word in modifiers), key=_KINDS.index):
        case []:
            return replace(about, position=Strength.PLAIN)
        case ["not"]:
            return replace(about, position=-Strength.PLAIN, form="denied")
        case ["low"]:
            return replace(about, position=-Strength.SOME, form="low")
        case ["none"] | ["not", "none"]:
            return replace(about, position=-Strength.UTTER, form="denied")
        case ["not", "at_all"]:
            return replace(about, position=-Strength.UTTER, form="denied", degree="at_all")
        case ["at_all"] if "bad" in order:  # The denial is part of the word.
            return replace(about, position=Strength.UTTER)
        case [kind] if kind in _DEGREES:
            return replace(about, position=_DEGREES[kind])
        case [kind, "not"] if kind in _DEGREES:
            strength, gap = _DEGREES[kind], order.index("not") - order.index(kind)
            if gap == -1 and strength > Strength.PLAIN:  # "Not very" is milder than "very not".
                return replace(about, position=-Strength.SOME, form="low", doubtful=not about.topic)
            doubtful = gap != 1 and strength > Strength.PLAIN
            return replace(about, position=-strength, form="bad", doubtful=doubtful)
    return None


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(_GENDER.sub("", text).replace("ı", "i")))


def _words(tokens: tuple[str, ...], lexicon: Mapping[tuple[str, ...], _Word]) -> Iterator[_Word]:
    """The longest phrase wins."""
    while tokens:
        first = tokens[0]
        phrases = [tokens[:n] for n in range(min(len(tokens), _LONGEST_PHRASE), 0, -1)]
        stems = [(first[: len(first) - n] + "*",) for n in range(_LONGEST_ENDING + 1)]
        phrase = next((each for each in (*phrases, *stems) if each in lexicon), (first,))
        yield lexicon.get(phrase) or _Word("unknown", first)
        tokens = tokens[len(phrase) :]


def _listed(table: Mapping[str, Any], kind: str) -> list[str]:
    return list(filter(None, split_words(table.get(kind, ""))))


@cache
def _lexicons() -> dict[str, dict[tuple[str, ...], _Word]]:
    return {language: _lexicon(table) for language, table in wordlists("degrees").items()}


def _lexicon(table: Mapping[str, Any]) -> dict[tuple[str, ...], _Word]:
    words = [_Word(kind, text) for kind in _KINDS for text in _listed(table, kind)]
    for index, sides in enumerate(table["sided"]):
        for kind, side in zip(("bad", "good"), sides.split(">"), strict=True):
            texts = filter(None, split_words(side))
            words += [_Word(kind, text, sides if index else YES, True) for text in texts]
    words += [_Word("good", text, text) for text in _listed(table, "qualities")]
    opposites = [
        replace(word, kind="bad", text=prefix + word.text)
        for word in words
        if word.kind == "good" and word.topic != YES
        for prefix in _listed(table, "un")
    ]
    return {
        (word.text,) if word.text.endswith("*") else _tokens(word.text): word
        for word in (*opposites, *words)
    }
