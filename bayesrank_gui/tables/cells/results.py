"""One cell as the result of a game: a score, a verdict, or a sign that it was not played."""

import re
from functools import cache
from unicodedata import normalize

from bayesrank_gui.tables.cells.cell import LONGEST_VALUE, State, read_cell
from bayesrank_gui.tables.cells.wordlists import wordlists
from bayesrank_gui.tables.vocabulary import fold, split_words, tokens

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_POINTS = r"\d{1,3}(?:\.\d{1,2})?"
_SCORE = re.compile(rf"(?<![\d.:/-])({_POINTS}) ?(?:[-:x×]|to) ?({_POINTS})(?![\d:/-]|\.\d)")
_ASIDE = re.compile(r"\([^()]*\)")
_HALF = re.compile(r"(\d*)(?:½|(?<!\d)1/2(?![\d/]))")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ t].*)?|\d\d?:\d\d:\d\d(?: [ap]m)?|[34]\d{4}")
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d+)?")
_HOW = re.compile(r" (?:(?:won|wins|win) (?:(?:by|on|in|after)\b|\d).*|won|wins)$")
_LONGEST_REMARK = 12  # Letters beside a score, as in "after pens".


@cache
def result_words(kind: str) -> frozenset[str]:
    return frozenset(split_words(wordlists("results")["words"][kind]))


def read_score(text: str) -> tuple[float, float] | None:
    """Both sides' points, from "2 - 1", "3:1 (aet)" or "½-½". Of "6-4 3-6 7-5", their sets."""
    if len(text) > LONGEST_VALUE:
        return None
    plain = _HALF.sub(lambda half: f"{half[1] or 0}.5", text)
    plain = fold(normalize("NFKC", plain)).translate(_DASHES)
    plain = re.sub(r"(?<![-:\d])(\d+),5(?=\s?[-:]|$)|(?<=[-:])(\d+),5$", r"\1\2.5", plain)
    plain = _ASIDE.sub(" ", plain).strip() or plain
    scores = [(float(first), float(second)) for first, second in _SCORE.findall(plain)]
    rest = _SCORE.sub(" ", plain)
    if not scores or any(map(str.isdigit, rest)) or sum(map(str.isalpha, rest)) > _LONGEST_REMARK:
        return None
    is_shootout = scores[0][0] == scores[0][1] and any(map(str.isalpha, rest))
    if len(scores) == 1 or is_shootout:
        return scores[0]
    return float(sum(a > b for a, b in scores)), float(sum(a < b for a, b in scores))


def is_turned_into_date(text: str) -> bool:
    """A spreadsheet makes "02-Jan" of 2-1, or "01-Feb", so the score cannot be had back."""
    return bool(_DATE.fullmatch(fold(text))) or read_cell(text).state is State.DATE


def verdict_key(text: str) -> str:
    """What a verdict says, in the form that codes list: "a" for "Model A wins", "w" for "W 3-1"."""
    plain = fold(text[:LONGEST_VALUE]).translate(_DASHES)
    if _NUMBER.fullmatch(plain):
        return f"{float(plain.replace(',', '.')):z.10g}"
    if plain in result_words("draw") or not any(map(str.isalpha, plain)):
        return plain
    said = tokens(_HOW.sub("", _SCORE.sub(" ", _ASIDE.sub(" ", plain)).strip()))
    return " ".join([word for word in said if word not in result_words("filler")] or said)


def named_side(text: str) -> str:
    """The name in a verdict such as "India won by 5 wickets"."""
    return _HOW.sub("", text)


def says_draw(text: str) -> bool:
    key = verdict_key(text)
    return key in result_words("draw") or key.removeprefix("match ").split(" ")[0] in _DRAWN


_DRAWN = ("tie", "tied", "draw", "drawn")  # Whatever follows, as in "Draw by repetition".


def says_unplayed(text: str) -> bool:
    """As a blank does, or "postponed", or "6-4 2-0 ret"."""
    said = tokens(text[:LONGEST_VALUE])
    if not any(map(str.isalnum, text)):
        return not says_draw(text) and text.strip() not in ("○", "●", "△", "<", ">")
    is_listed = " ".join(said).removeprefix("match ") in result_words("unplayed")
    is_cut_short = not result_words("unfinished").isdisjoint(said) and bool(read_score(text))
    return is_listed or is_cut_short
