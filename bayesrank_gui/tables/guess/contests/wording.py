"""What the headers of games and places say, by [contests] in resources/vocabulary.toml."""

import re
from collections.abc import Set
from functools import cache, lru_cache

from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.vocabulary import FIRST_UNSPACED_SCRIPT, section, split_words, tokens

_NOUNS = "team|player|score|goals|points|pts|name|wins|rank"
_GLUED = re.compile(rf"^(.+?)({_NOUNS})$|^({_NOUNS})([a-z])$")
_FOOTBALL_CODE = re.compile(r"(ft|ht)?([ha])g|(ft|ht)r")  # As FTHG, for full-time home goals.
_SIDE_WORDS = ("home", "away", "first", "second", "won", "lost", "opponent", "conceded", "scored")
_OF_THE_READER = ("home", "away", "neutral")
_ENDINGS = ("st", "nd", "rd", "th", "er", "e", "o", "a")


def words_of(column: Profile) -> tuple[str, ...]:
    """Without the letter that tells it from another column of the same name."""
    return _words(column.title.removesuffix(f" ({column_letter(column.index)})")[:300])


def says(column: Profile, *kinds: str) -> bool:
    return any(is_of(" ".join(words_of(column)), kind) for kind in kinds)


@lru_cache(maxsize=16384)
def is_of(text: str, kind: str) -> bool:
    """`text` is folded."""
    if kind in _OF_THE_READER:
        return not result_words(kind).isdisjoint(text.split())
    return bool(_pattern(section("contests")[kind]).search(text))


def says_only(column: Profile, *kinds: str) -> bool:
    words = [word for word in words_of(column) if len(word) > 1 or not word.isascii()]
    return bool(words) and all(any(is_of(word, kind) for kind in kinds) for word in words)


def fortune(column: Profile) -> int:
    """1 under "Winner", -1 under "Loser" or "Not chosen", and otherwise 0."""
    said = says(column, "won") - says(column, "lost")
    return -abs(said) if says(column, "denial") else said


def marks(one: Profile, other: Profile) -> tuple[frozenset[str], frozenset[str]]:
    """The words that each header has and the other lacks."""
    first, second = frozenset(words_of(one)), frozenset(words_of(other))
    return first - second, second - first


def are_twins(one: Profile, other: Profile, of_sides: Set[str] = frozenset()) -> bool:
    """Whether the headers differ only in whose they are, as "Home goals" and "Away goals" do."""

    def is_mark(word: str) -> bool:
        is_short = len(word) == 1 and word.isascii()
        return is_short or word in of_sides or any(is_of(word, kind) for kind in _SIDE_WORDS)

    first, second = marks(one, other)
    is_one_sides = not {"home", "away"}.isdisjoint(set(words_of(one)) & set(words_of(other)))
    is_near = max(len(first), len(second)) <= 1 and bool(one.title and other.title)
    return is_near and all(map(is_mark, first | second)) and not is_one_sides


def turn_of(column: Profile) -> int | None:
    """2 for "2nd", "Second choice" and "Q4 Rank 2 (45)"."""
    words = words_of(column)
    numbers = [at for at, word in enumerate(words) if word.isdecimal() and len(word) < 3]
    if numbers := [at for at in numbers if at and is_of(words[at - 1], "choice")] or numbers:
        return int(words[numbers[-1]])
    turns = enumerate(section("contests")["turns"], 1)
    return next((n for n, listing in turns if _pattern(listing).search(" ".join(words))), None)


def is_only_a_turn(column: Profile) -> bool:
    """As "1st" and "Silver" are."""
    words = words_of(column)
    return turn_of(column) is not None and len([w for w in words if w not in _ENDINGS]) == 1


@lru_cache(maxsize=4096)
def _words(title: str) -> tuple[str, ...]:
    return tuple(part for word in tokens(title) for part in _parts(word) if part)


def _parts(word: str) -> tuple[str | None, ...]:
    if code := _FOOTBALL_CODE.fullmatch(word):
        side = {"h": "home", "a": "away"}.get(code[2])
        return (code[1], side, "goals") if side else (code[3], "result")
    return glued.groups() if (glued := _GLUED.match(word)) else (word,)


@cache
def _pattern(listing: str) -> re.Pattern[str]:
    def pattern(word: str) -> str:
        if word[0] >= FIRST_UNSPACED_SCRIPT:
            return re.escape(word)
        return rf"\b{re.escape(word[:-1])}" if word[-1] == "-" else rf"\b{re.escape(word)}\b"

    return re.compile("|".join(map(pattern, split_words(listing))))
