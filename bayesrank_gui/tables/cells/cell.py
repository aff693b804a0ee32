"""One cell's text as a number, in whatever way it is written. The system's locale plays no part."""

import re
import unicodedata
from enum import IntEnum
from functools import cache
from math import inf, log10, nan
from typing import NamedTuple

from bayesrank_gui.tables.vocabulary import (
    RATING_CONCEPTS,
    fold,
    meaning,
    section,
    split_words,
    words,
)

LONGEST_VALUE = 200
_LARGEST = 1e100  # Sums of anything larger overflow.
DIGITS = r"(?:\d+(?:[.,']\d+| \d{3}(?!\d))*|[.,]\d+)"
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÄÖÜ/0_ ]{2,12}[!?]|#N/?[AVD]|#{3,}|Err:\d{3}")
_STARS = re.compile(r"(?P<full>[★⭐*]*)(?P<half>[½⯨⯪]?)(?P<empty>[☆✩]*)")
_PERCENT_ASIDE = re.compile(r"(?<=\d) ?\([\d.,]+ ?%\)$")
_SCORE = re.compile(r"(?<![\w.,])\d{1,3}(?:[.,]\d{1,2})?(?![\w%]|[.,]\d)")
_CAPTIONED = re.compile(r"\D+[\n·•|]\s*(\d.+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d{2})+_\d{3})")


class State(IntEnum):
    NUMBER = 0
    BLANK = 1
    NO_ANSWER = 2
    ERROR = 3
    TEXT = 4
    DATE = 5
    """A day and a month, which is what a spreadsheet makes of 4.5 in some regions."""


class Unit(IntEnum):
    NONE = 0
    PERCENT = 1
    STARS = 2
    RATINGS = 3
    UNKNOWN = 4


class Cell(NamedTuple):
    state: State
    value: float = nan
    places: int = 0
    """Digits after the decimal mark."""
    mark: int = 0
    """The code point of the decimal mark, if there is one."""
    thousands: float = nan
    """The other reading of a number such as "1,234", whose mark may also separate thousands."""
    unit: Unit = Unit.NONE
    out_of: float = nan


def read_cell(text: str) -> Cell:
    text = text.strip().replace("\ufe0f", "")
    if not text.strip("-–—"):  # Accountants write a dash for nothing.
        return Cell(State.BLANK)
    if len(text) > LONGEST_VALUE:
        return Cell(State.TEXT)
    if stars := _STARS.fullmatch(text.replace(" ", "")):
        value = len(stars["full"]) + 0.5 * len(stars["half"])
        return Cell(State.NUMBER, value, len(stars["half"]), unit=Unit.STARS)
    if _SPREADSHEET_ERROR.fullmatch(text):
        return Cell(State.ERROR)
    plain = plain_text(text)
    if plain in words("no_answer") or plain.endswith(("(n/a)", " 없음")):
        return Cell(State.NO_ANSWER)
    if _day_and_month().fullmatch(plain):
        return Cell(State.DATE)
    return _read_plain(plain) or _read_repeated(plain) or _read_captioned(text) or Cell(State.TEXT)


def plain_text(text: str) -> str:
    text = text.replace("½", ".5").replace("−", "-").replace("٫", ".").replace("٬", ",")
    return fold(unicodedata.normalize("NFKC", text)).replace("٪", "%")


def _read_plain(plain: str) -> Cell | None:
    found = _number_pattern().fullmatch(_PERCENT_ASIDE.sub("", plain))
    return _read_number(found) if found else None


def _read_repeated(plain: str) -> Cell | None:
    """A page gives its score once for the eye and once for screen readers: "Scored 8.4 8.4"."""
    numbers = list(_SCORE.finditer(plain))
    if not 2 <= len(numbers) <= 3 or not any(map(str.isalpha, plain)):  # "8 8" is two ratings.
        return None
    first, again = numbers[0], next((n for n in numbers[1:] if n[0] == numbers[0][0]), None)
    if not again or (first[0].isdecimal() and again.start() > first.end() + 1):
        return None
    for spare in (again, first):
        cell = _read_plain(" ".join((plain[: spare.start()] + plain[spare.end() :]).split()))
        is_score = cell and (cell.unit is Unit.STARS or cell.out_of > 0 or first.start() > 0)
        if cell and cell.unit is not Unit.RATINGS and (is_score or cell.unit is Unit.NONE):
            return cell
    return None


def _read_captioned(text: str) -> Cell | None:
    """A count under a word of praise: "Very good", and then "5,476 reviews"."""
    found = _CAPTIONED.fullmatch(text)
    cell = _read_plain(plain_text(found[1])) if found else None
    return cell if cell and cell.unit is Unit.RATINGS else None


def _read_number(found: re.Match[str]) -> Cell | None:
    digits, lead = _read_digits(found["digits"]), found["lead"]
    if digits is None or (lead and not _leads_a_number(lead)):
        return None
    value, places, mark, thousands = digits
    if lead and " " in lead and not (places or found["out_of"]):
        return None  # "Overall rating 2026" is a header.
    if found["glued"] and _unit(found["glued"]) is not Unit.RATINGS:
        return None
    if found["exponent"] or found["multiplier"]:
        factor = float("1" + found["exponent"]) if found["exponent"] else 1.0
        factor *= multipliers().get(found["multiplier"], 1.0)
        value, mark, thousands = float(f"{value * factor:.15g}"), 0, nan
        places = max(places - round(log10(factor)), 0) if 0 < factor < inf else 0
    if found["sign"] == "-":
        value, thousands = -value, -thousands
    out_of = float(found["out_of"].replace(",", ".")) if found["out_of"] else nan
    unit = (
        Unit.PERCENT
        if found["percent"] or found["percent_first"]
        else _unit(found["words"] or found["glued"])
    )
    return (
        Cell(State.NUMBER, value, places, mark, thousands, unit, out_of)
        if abs(value) < _LARGEST
        else None
    )


def _leads_a_number(lead: str) -> bool:
    """As in "Guest rating 4.5". In "Review 12" the number is a name, but Korean has no plural."""
    word = lead.rpartition(" ")[2]
    concepts = meaning(word).concepts
    counts = "ratings" in concepts and not word.isascii()
    return word in words("lead_in") or not concepts.isdisjoint(RATING_CONCEPTS) or counts


def _read_digits(digits: str) -> tuple[float, int, int, float] | None:
    """The value, its decimal places, its decimal mark, and its reading as thousands."""
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0 or digits.count(digits[last]) > 1:
        whole = _read_whole(digits)
        return None if whole is None else (whole, 0, 0, nan)
    whole, fraction = _read_whole(digits[:last] or "0"), digits[last + 1 :]
    if whole is None or not fraction.isdecimal():
        return None
    two_ways = len(fraction) == 3 and last <= 3 and whole >= 1
    thousands = whole * 1000 + int(fraction) if two_ways else nan
    return float(f"{whole:.0f}.{fraction}"), len(fraction), ord(digits[last]), thousands


def _read_whole(digits: str) -> float | None:
    joined = re.sub(r"[ .,']", "_", digits)
    return float(joined) if joined.isdecimal() or _GROUPED.fullmatch(joined) else None


def _unit(after: str | None) -> Unit:
    if not after or not after.strip(" .") or after.lstrip()[0] in "-–:=(":  # "5 - Excellent"
        return Unit.NONE
    concepts = meaning(after).concepts
    if "ratings" in concepts or after.strip() in ("review", "rating", "vote"):
        return Unit.RATINGS
    return Unit.UNKNOWN if concepts.isdisjoint(RATING_CONCEPTS) else Unit.STARS


def any_of(options: frozenset[str] | dict[str, float]) -> str:
    return "|".join(map(re.escape, sorted(options, key=lambda word: (-len(word), word))))


@cache
def multipliers() -> dict[str, float]:
    factors = section("multipliers").items()
    return {word: float(factor) for factor, listing in factors for word in split_words(listing)}


@cache
def _day_and_month() -> re.Pattern[str]:
    month = rf"(?:{any_of(words('months'))})\.?"
    return re.compile(rf"\d{{1,2}}[-. ]{{1,2}}{month}|{month}[- ]\d{{1,2}}")


@cache
def _number_pattern() -> re.Pattern[str]:
    # Letters glued to digits are a typing mistake ("1O"), except in scripts with no spaces,
    # and in "45reviews" from a scraped page.
    return re.compile(
        rf"[(\[~≈']? ?(?:(?P<lead>[^\W\d_]+(?: [^\W\d_]+){{0,2}})[ .:=]+|[★⭐] ?)?"
        rf"(?P<percent_first>%)?(?P<sign>[-+])?(?P<digits>{DIGITS})"
        rf"(?P<exponent>e[-+]?\d{{1,3}})?(?: ?(?P<multiplier>{any_of(multipliers())})(?![a-z]))?"
        rf"(?:\+|st|nd|rd|th)?(?P<percent> ?%)?"
        rf"(?: ?(?:{any_of(words('out_of'))}) ?(?P<out_of>\d+(?:[.,]\d{{1,2}})?))?"
        rf"(?P<words>(?:[ .*★⭐\u2e80-\ud7af]|[-:=](?= ?[a-z]))\D*?)?"
        rf"(?(words)|(?P<glued>[^\W\d_]{{4,}})?)[)\]]?"
    )
