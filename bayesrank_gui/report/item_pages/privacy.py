"""Finds the names of items and raters in text that the user wrote, such as a title or a header."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category, normalize

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.vocabulary import fold, meaning, split_words, words

# Thai, Lao, Myanmar, Khmer, Japanese and Chinese have no spaces, and Korean joins its endings on.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PIECE = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\d+|[^\w\s]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_QUOTED = re.compile("“[^”]*”")
_FULL_NAME = re.compile(r"[^\d\s]+( [^\d\s]+){1,2}")
_EVERYDAY = frozenset(split_words("an, my, on, at, it, we, no, our, you, your, this, new, team"))
_LONGEST_NAME = 40  # In pieces. A longer one is known by so many.
_PLAIN_FROM = 3  # Letters or digits. "Top 10" names nobody, though "Entry 10" does.
_MOST_WORDS, _MOST_SHARING = 4, 2  # A word of a short name points to someone if few have it.
_MOST_SOUGHT = 2000  # Among more names, any word would be part of someone's.


class _Mention(NamedTuple):
    start: int
    end: int
    key: str
    is_part: bool
    is_sure: bool
    """It is not where a header could hold the word by chance, as "Impact" or "B"."""


class Names:
    """Everyone in a table. Case, accents, spacing and punctuation do not hide a name."""

    def __init__(self, *kinds: tuple[str, Sequence[str]]) -> None:
        """Each kind is a noun, and the names of those that it stands for. The items come first."""
        self._whole, self._parts, self._sure_parts = set[str](), set[str](), set[str]()
        self._found: dict[str, list[_Mention]] = {}
        for noun, names in kinds:
            for some in chunks(len(names)):
                self._whole.update(key for name in names[some] for key in _keys(name, noun))
            rare = _rare_words(names) - {fold(noun)} if len(names) <= _MOST_SOUGHT else set()
            strange = {word for word in rare if not meaning(word).concepts}
            # A person may well be called Mark or Price.
            are_people = _are_people(noun, names)
            self._parts |= rare if are_people else strange
            self._sure_parts |= strange if are_people else set()
        self._whole -= {"", "a", "i"}
        self._noun = kinds[0][0]

    def others_in(self, text: str, own: str = "") -> list[str]:
        """The words in this text that name anyone but `own`."""
        text = normalize("NFC", text)
        return [text[each.start : each.end] for each in self._others(text, own)]

    def masked(self, text: str, own: str) -> str:
        """For a label, which cannot be done without."""
        text = normalize("NFC", text)
        for each in self._others(text, own)[::-1]:
            if each.is_sure:
                text = f"{text[: each.start]}…{text[each.end :]}"
        return text

    def masked_in_quotes(self, sentence: str, own: str) -> str:
        """In the app's sentences only headers can name anyone: a shop may be called Target."""
        return _QUOTED.sub(lambda found: self.masked(found[0], own), sentence)

    def without_others(self, text: str, own: str) -> str:
        """Without each sentence that names someone else, since its rest may still point to them."""
        text = normalize("NFC", text)
        if not (others := self._others(text, own)):
            return text
        ends = [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
        kept = (
            text[start:end]
            for start, end in zip([0, *ends], ends, strict=False)
            if not any(each.start < end and start < each.end for each in others)
        )
        return "".join(kept).strip()

    def _others(self, text: str, own: str) -> list[_Mention]:
        if text not in self._found:
            self._found[text] = self._mentions(text)
        if not (found := self._found[text]):
            return found
        keys, parts = _keys(own, self._noun), [key for key, _ in _pieces(own)]
        return [each for each in found if each.key not in (parts if each.is_part else keys)]

    def _mentions(self, text: str) -> list[_Mention]:
        """The longest at each place, so that "Ann Lee" is not taken for Ann."""
        pieces, found = _pieces(text), list[_Mention]()
        for first, (word, opening) in enumerate(pieces):
            key, longest = "", None
            if word in self._parts and opening[0][0].isupper():
                longest = _Mention(*opening.span(), word, True, word in self._sure_parts)
            for piece, closing in pieces[first : first + _LONGEST_NAME]:
                if (key := key + piece) in self._whole:
                    is_sure = len(key) > 1 or not key.isascii()
                    longest = _Mention(opening.start(), closing.end(), key, False, is_sure)
            covered = found[-1].end if found else 0
            if longest and longest.end > covered:
                found.append(longest._replace(start=max(longest.start, covered)))
        return found


def _pieces(text: str) -> list[tuple[str, re.Match[str]]]:
    """Words, numbers and symbols, each folded and with its place."""
    return [
        (fold(found[0]), found)
        for found in _PIECE.finditer(text)
        if found[0][0].isalnum() or category(found[0][0]) in ("So", "Mn", "Mc")
    ]


def _keys(name: str, noun: str) -> tuple[str, ...]:
    pieces = _pieces(normalize("NFC", name))[:_LONGEST_NAME]
    key = "".join(piece for piece, _ in pieces)
    if len(key) >= _PLAIN_FROM or not key:
        return (key,)
    with_noun = fold(noun).replace(" ", "") + key
    return (with_noun,) if key.isdecimal() else (key, with_noun)


def _are_people(noun: str, names: Sequence[str]) -> bool:
    """Under a header such as "Name", by whether all look like "Ann Lee"."""
    if noun == "item":
        return all(_FULL_NAME.fullmatch(name) and name.istitle() for name in names)
    return noun == "rater" or noun in words("people") or noun in words("rater_nouns")


def _rare_words(names: Sequence[str]) -> set[str]:
    """Such as first names and surnames."""
    uses = Counter[str]()
    for name in names:
        if len(name.split()) <= _MOST_WORDS:
            pieces = _pieces(normalize("NFC", name))
            uses.update({word for word, _ in pieces if len(word) > 1 and word.isalpha()})
    rare = {word for word, count in uses.items() if count <= _MOST_SHARING}
    fillers = {word for word in rare if not (meaning(word).unknown or meaning(word).concepts)}
    return rare - _EVERYDAY - fillers
