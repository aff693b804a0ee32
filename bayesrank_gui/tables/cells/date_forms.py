"""Which digits of a written date are its year, its month and so on.

A text's form is the text with 0 for every digit, such as "00 March 0000". A column has few forms
however long it is, so each is worked out once.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from bayesrank_gui.tables.vocabulary import fold, split_words

# Latin, Arabic, Persian and full-width digits. Each set starts at a multiple of 16.
AS_ZEROS = {zero + digit: "0" for zero in (0x30, 0x660, 0x6F0, 0xFF10) for digit in range(10)}
_LONGEST = 120
_MORNING, _AFTERNOON = r"a\.? ?m\b\.?|上午|午前|오전", r"p\.? ?m\b\.?|下午|午後|오후"
_IS_MORNING, _IS_AFTERNOON = re.compile(_MORNING), re.compile(_AFTERNOON)
_NUMBER = re.compile(r"(?!0000\.00$|00\.0000$)(?P<number>0{1,19})(?:[.,](?P<decimals>0+))?")
_TIME = re.compile(
    rf"(?:(?<=0)t|\b(?:at|um|om|kl\.?|a las|alle|as|a|в) |(?<!0))(?:(?:{_MORNING}|{_AFTERNOON}) ?)?"
    r"(?P<hour>00?)(?:[:h时時]|시 ?|(?<=t00)|(?<= 00)\.(?=00(?:\.00)?$)(?<=0{4} 00\.))"
    r"(?P<minute>00)[分분]?(?:[:.]? ?(?P<second>00)(?!0)[秒초]?(?:[.,]0+)?)??"
    rf" ?(?:{_MORNING}|{_AFTERNOON}|uhr)?"
    r" ?(?:z|utc|msk|[a-z]{2,3}t)? ?(?:[-+]00?(?::?00)?)?"
    r"(?P<zone> ?[(\[][^0]*[)\]]| [^\W\d_][^0]*?)??(?=$| 0000$)"
)
_REMARK = re.compile(r"(?<=0) \([^0]*\)$|(?<=日)に[^0]*$")
_EASTERN_WEEKDAY = re.compile(r"\(\D\)|(?:星期|周)\D|\D(?:曜日|요일)")
_WORD = re.compile(r"[^\W\d_]+")
_GAP, _YEAR = r"[ ,./'-]*", r"(?P<year>0000|00)"
_NAME = r"(?P<name>[^\W\d_]{3,})"
_QUARTER, _WEEK = r"(?:q|t|qtr|quarter|quartal)", r"(?:w|wk|kw|week)"
_DATES = [
    re.compile(rf"{_GAP}{pattern}{_GAP}")
    for pattern in (
        r"(?P<year>0000)(?P<mark>[-/.]) ?(?P<month>00?)(?P=mark) ?(?P<day>00?)",
        r"(?P<first>00?)(?P<mark>[-/.]) ?(?P<middle>00?)(?P=mark) ?(?P<year>0000|00)",
        r"(?P<year>0000)(?P<month>00)(?P<day>00)",
        r"(?P<year>0000)(?:[-/.]|[- ]?m)(?P<month>00)",
        r"(?P<year>0000)[-/](?P<month>0)",
        r"(?P<year>0000) ?[-/–] ?(?P<next_year>0000|00)",
        r"(?P<month>00|0(?!\.))[-/.](?P<year>0000)",
        rf"{_YEAR} ?[年년](?: ?(?P<month>00?) ?[月월](?: ?(?P<day>00?) ?[日일号])?)?",
        rf"(?:(?P<day>00?) )?thang (?P<month>00?)(?: nam |{_GAP})(?P<year>0000)",
        rf"(?P<day>00?){_GAP}{_NAME}{_GAP}{_YEAR}",
        rf"{_NAME}{_GAP}(?P<day>00?)(?!0){_GAP}{_YEAR}",
        rf"(?P<year>0000){_GAP}{_NAME}(?:{_GAP}(?P<day>00?))?",
        rf"{_NAME}{_GAP}(?P<year>0000|(?<=[-'])00)",  # "Jan 18" may well be a day with no year.
        rf"(?P<year>0000){_GAP}{_QUARTER} ?(?P<quarter>0)",
        rf"{_QUARTER} ?(?P<quarter>0)(?!0){_GAP}{_YEAR}",
        rf"(?P<quarter>0){_GAP}{_QUARTER}{_GAP}{_YEAR}",
        rf"(?P<year>0000){_GAP}{_WEEK} ?(?P<week>00?)(?:-(?P<weekday>0))?",
        rf"{_WEEK} ?(?P<week>00?)(?!0){_GAP}(?P<year>0000)",
    )
]


@dataclass(frozen=True)
class Form:
    digits: dict[str, slice]
    """Where each field is among the text's digits. "first" and "middle" are a day and a month,
    in an order that the form does not tell."""
    named_month: int = 0
    is_dotted: bool = False
    clock_starts: int | None = None
    """0 for AM and 12 for PM."""


def read_form(written: str) -> Form | None:
    if len(written) > _LONGEST or "0" not in written:
        return None
    form = fold(written)
    if form.count("0") != written.count("0"):
        return None
    if number := _NUMBER.fullmatch(form):
        return Form(_places(number, form))
    time = _TIME.search(form)
    rest = _EASTERN_WEEKDAY.sub(_blank, _TIME.sub(_blank, form))
    rest = _lead_in().sub(_blank, _REMARK.sub(_blank, rest))
    # "Mar" is also a Tuesday, so a weekday is taken out only if the date makes no sense with it.
    for idle in (_fillers(), _fillers() | _weekdays() if _WORD.search(rest) else frozenset()):
        if date := _date_in(rest, idle):
            return Form(
                _places(date, form) | (_places(time, form) if time else {}),
                _months().get(date.groupdict().get("name", ""), 0),
                date.groupdict().get("mark") == ".",
                _clock_start(time[0].removesuffix(time["zone"] or "")) if time else None,
            )
    return None


def month_name(month: int) -> str:
    listing: str = _calendar()["months"][str(month)]
    return listing.partition(",")[0].capitalize()


def _date_in(form: str, idle: frozenset[str]) -> re.Match[str] | None:
    """Only an idle word at the start can be taken for a weekday if it is also a month."""

    def kept(word: re.Match[str]) -> str:
        is_idle = word[0] in idle and (word.start() == 0 or word[0] not in _months())
        return _blank(word) if is_idle else word[0]

    form = _WORD.sub(kept, form)
    for pattern in _DATES:
        found = pattern.fullmatch(form)
        if found and ("name" not in pattern.groupindex or found["name"] in _months()):
            return found
    return None


def _blank(found: re.Match[str]) -> str:
    """Spaces, so that the rest of the form stays in its place."""
    return " " * len(found[0])


def _places(found: re.Match[str], form: str) -> dict[str, slice]:
    return {
        field: slice(form.count("0", 0, found.start(field)), form.count("0", 0, found.end(field)))
        for field, text in found.groupdict().items()
        if text and text[0] == "0"
    }


def _clock_start(time: str) -> int | None:
    if _IS_AFTERNOON.search(time):
        return 12
    return 0 if _IS_MORNING.search(time) else None


@cache
def _calendar() -> dict[str, Any]:
    return tomllib.loads((files("bayesrank_gui.resources") / "calendar.toml").read_text("utf-8"))


@cache
def _fillers() -> frozenset[str]:
    return frozenset(split_words(_calendar()["fillers"]))


@cache
def _lead_in() -> re.Pattern[str]:
    return re.compile(rf"^[^0]*\b(?:{'|'.join(split_words(_calendar()['lead_ins']))}):? ")


@cache
def _weekdays() -> frozenset[str]:
    names = split_words(_calendar()["weekdays"])
    return frozenset(start for name in names for start in _starts(name, 2))


@cache
def _months() -> dict[str, int]:
    names = {int(month): split_words(listing) for month, listing in _calendar()["months"].items()}
    meant: dict[str, set[int]] = {}
    for month, forms in names.items():
        for start in (start for name in forms for start in _starts(name, 3)):
            meant.setdefault(start, set()).add(month)
    return (
        {start: min(months) for start, months in meant.items() if len(months) == 1}
        | {start: month for month, forms in names.items() for start in _starts(forms[0], 3)}
        | {name: month for month, forms in names.items() for name in forms}
    )


def _starts(name: str, shortest: int) -> list[str]:
    return [name[:length] for length in range(shortest, len(name) + 1)]
