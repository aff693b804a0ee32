"""Looks up words in resources/vocabulary.toml."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

RATING_CONCEPTS = frozenset({"rating", "score", "answer", "rate"})
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[%#★☆⭐👍👎$€£]")
_ACCENT = re.compile("[\u0300-\u036f\ufe0f]")
_SHORTEST_IN_COMPOUND, _JOINT = 5, 2  # Letters that may join or end the parts of a compound.
_HEADS = ("rating", "ratings", "score")
FIRST_UNSPACED_SCRIPT = "\u2e80"


@dataclass(frozen=True)
class Meaning:
    """What a header says: the concepts of its known words, and how many words are unknown."""

    concepts: frozenset[str]
    unknown: int
    length: int


def fold(text: str) -> str:
    """Without case, accents or extra spaces."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.casefold().split())


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(_CAMEL_JOINT.sub(" ", text)))


def split_words(listing: str) -> list[str]:
    return [fold(word) for word in listing.split(",")]


@cache
def section(name: str) -> dict[str, Any]:
    found: dict[str, Any] = _vocabulary()[name]
    return found


@cache
def words(kind: str) -> frozenset[str]:
    return frozenset(split_words(section("words")[kind]))


_STATED_TOP = re.compile(r"(?<=\w)\W+out of \d+", re.I)  # “Taste (out of 10)” is no total.


@lru_cache(maxsize=4096)
def meaning(header: str) -> Meaning:
    known, text = _concept_of_word(), _STATED_TOP.sub("", header[:300])
    parts = [token for token in tokens(text) if not token.isdigit()]
    found: list[str] = []
    unknown = index = 0
    while index < len(parts):
        pair = " ".join(parts[index : index + 2])
        word = pair if pair in known else parts[index]
        index += word.count(" ") + 1
        concepts, has_unknown_part = _concepts_of(word)
        # Before another word, as in "no defects", these deny it.
        found += ["not"] if word in ("no", "non") and index < len(parts) else concepts
        unknown += has_unknown_part
    return Meaning(_with_denial(set(found)) - {"filler"}, unknown, len(parts))


def noun_for(header: str) -> str:
    """What the things named under this header are, in the singular."""
    nouns = {fold(noun): noun.strip() for noun in section("words")["nouns"].split(",")}
    parts = tokens(header)
    forms = (" ".join(parts), *(form for part in parts for form in (part, part.removesuffix("s"))))
    return next((nouns[form] for form in forms if form in nouns), "item")


@lru_cache(maxsize=4096)
def event_noun(word: str) -> str:
    """ "deaths" from "Died". Empty for a word that names no known event."""
    nouns = section("event_nouns").items()
    return next((noun for noun, others in nouns if fold(word) in (noun, *split_words(others))), "")


def _concepts_of(word: str) -> tuple[list[str], bool]:
    """And whether part of the word is unknown."""
    known = _concept_of_word()
    if word in known or (len(word) > 3 and (word := _singular(word)) in known):
        return [known[word]], False
    for ending in ("id", "name"):
        if word.endswith(ending) and (start := word.removesuffix(ending)) in known:
            return [ending, known[start]], False
    inner = _compound_parts().findall(word)
    has_rest = not inner or len(word) - sum(map(len, inner)) > _JOINT
    # "Interesting" is no "interest", but a "trustscore" is a score.
    if has_rest and word[0] < FIRST_UNSPACED_SCRIPT:
        inner = [part for part in inner[-1:] if word.endswith(part) and known[part] in _HEADS]
    return [known[part] for part in inner], has_rest


def _singular(word: str) -> str:
    return word[:-1] if word.endswith("s") and word[:-1] in _concept_of_word() else word


def _with_denial(concepts: set[str]) -> frozenset[str]:
    """ "Not satisfied" is negative, and "without defects" is positive."""
    opposite = {"positive": "negative", "negative": "positive", "harm": "positive"}
    if "not" in concepts:
        return frozenset(opposite.get(concept, concept) for concept in concepts - {"not"})
    return frozenset(concepts)


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((files("bayesrank_gui.resources") / "vocabulary.toml").read_text("utf-8"))


@cache
def _concept_of_word() -> dict[str, str]:
    concepts = reversed(section("concepts").items())  # The first concept to list a word keeps it.
    return {word: concept for concept, listing in concepts for word in split_words(listing)}


@cache
def _compound_parts() -> re.Pattern[str]:
    """Finds the words in "sellerratings", "Durchschnittsbewertung" or "评论数"."""
    usable = [
        word
        for word in _concept_of_word()
        if len(word) >= _SHORTEST_IN_COMPOUND or word[0] >= FIRST_UNSPACED_SCRIPT
    ]
    return re.compile("|".join(map(re.escape, sorted(usable, key=len, reverse=True))))
