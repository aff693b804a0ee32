"""Cells that hold both a rating and a count, such as "4.5 (1,234)" or "96% of 50"."""

import re
from functools import cache

from bayesrank_gui.tables.cells.cell import DIGITS, LONGEST_VALUE, any_of, multipliers, plain_text
from bayesrank_gui.tables.vocabulary import meaning, words

_USUAL_TOPS = ("5", "10", "100")
_YEAR = re.compile(r"(?:19|20)\d\d")
_VOTES = re.compile(rf"[+👍▲↑] ?({DIGITS}k?)[ /|,;]{{0,3}}[-👎▼↓] ?({DIGITS}k?)")


def split_summary(text: str) -> tuple[str, str] | None:
    """The rating and the count, in whichever order they were written."""
    text = re.sub(r"± ?[\d.,]+", "", plain_text(text[:LONGEST_VALUE]))
    if drawn := re.match(r"[★⭐☆]{2,}", text):
        text = f"{len(drawn[0].replace('☆', ''))} stars{text[drawn.end() :]}"
    numbers = [
        n
        for n in _pattern().finditer(text)
        if "date" not in meaning(n["after"]).concepts or n["percent"]
    ]
    if len(numbers) != 2 or re.search(r"\d[-:/]\d+[-:/]\d|\d-\d", text):
        return None
    for rating, count in (numbers, numbers[::-1]):
        if _is_rating(rating, count, text) and _is_count(count, rating, text):
            return rating["value"], count["value"]
    return None


def split_votes(text: str) -> tuple[str, str] | None:
    """The votes for and against in "+48 / -2"."""
    found = _VOTES.fullmatch(plain_text(text[:LONGEST_VALUE]))
    return (found[1], found[2]) if found else None


def _is_rating(number: re.Match[str], count: re.Match[str], text: str) -> bool:
    """A bare whole number is one only at the very start, as in "5 (12)"."""
    has_decimals = re.fullmatch(r"\d{1,2}[.,]\d{1,2}", number["digits"])
    in_range = len(re.split(r"[.,]", number["digits"])[0]) <= 3 and not number["multiplier"]
    # "12 Angry Men (1957)" is a title.
    is_title = re.search(r"[^\W\d]", number["after"]) and _YEAR.fullmatch(count["value"])
    is_counted = _names_ratings(count) or (_is_bracketed(count, text) and not is_title)
    leads = number.start() == 0 and is_counted
    return (
        in_range
        and bool(_is_marked(number) or has_decimals or leads)
        and not _names_ratings(number)
    )


def _is_count(number: re.Match[str], rating: re.Match[str], text: str) -> bool:
    if number["percent"] or number["top"]:
        return False
    return (
        _is_bracketed(number, text)
        or _names_ratings(number)
        or (_is_marked(rating) and not number["after"].strip(" .)]"))
        or _follows_in_words(number, rating)
    )


def _follows_in_words(number: re.Match[str], rating: re.Match[str]) -> bool:
    """Each site has its own word for reviews: "91% 12 Patient Stories". "40% 70 cl" has none."""
    is_next = rating.start() == 0 and not re.search(r"\w", rating["after"].replace("stars", ""))
    noun = re.fullmatch(r"(?: [^\W\d_]+){0,2} [^\W\d_]{5,}", number["after"])
    is_unit = not meaning(number["after"]).concepts.isdisjoint(("other", "price"))
    is_whole = not re.search(r"[.,]\d\d?$", number["value"])
    return _is_marked(rating) and is_next and bool(noun) and is_whole and not is_unit


def _is_marked(number: re.Match[str]) -> bool:
    return bool(
        number["percent"]
        or number["top"]
        or number["after"].lstrip().startswith(("star", "★", "⭐"))
    )


def _is_bracketed(number: re.Match[str], text: str) -> bool:
    return bool(re.search(r"[(\[][^)\]\d]*$", text[: number.start()]))


def _names_ratings(number: re.Match[str]) -> bool:
    after = re.split(r"[(\[]", number["after"])[0]
    says_so = (
        "ratings" in meaning(after).concepts or "review" in after or after.strip(" )") == "rating"
    )
    return says_so and not number["percent"]


@cache
def _pattern() -> re.Pattern[str]:
    out_of = rf" ?(?:{any_of(words('out_of'))}) ?(?P<top>{'|'.join(_USUAL_TOPS)})(?![.,]?\d)"
    return re.compile(
        rf"(?<![a-z\d])(?P<value>(?P<digits>{DIGITS})"
        rf"(?: ?(?P<multiplier>{any_of(multipliers())})(?![a-z]))?"
        rf"(?:(?P<percent> ?%)|{out_of})?)(?P<after>\D*)"
    )
