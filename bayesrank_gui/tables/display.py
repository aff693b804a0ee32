"""Users' text stays text: in a label, a drawing or a terminal, and when a spreadsheet reads it."""

import re
from unicodedata import bidirectional

# Embeddings, overrides and isolates reach past the text that holds them, and turn 91% into %19.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# What XML forbids, and what a terminal would obey.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LEFT_TO_RIGHT = "\u200e"
_FORMULA = r"\s*+[=+\-@]|[\t\r]"
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_FORMULA_START = re.compile(rf"(?!-[\d.,]*%?$)(?:{_FORMULA})")
# Plain whole numbers survive the trip. 007, 1E5, 3-4, 1.10, MAR1 and TRUE do not.
_WOULD_CHANGE = re.compile(
    rf"{_FORMULA}|(?![1-9]\d{{0,10}}$|0$)\s*+(?:[$€£(]?[\d.,][\d.,:/% )-]*+(?:e[-+]?\d+|[ap]m)?"
    rf"|true|false|{_MONTH}[ -]?\d+|\d+[ -]?{_MONTH})\s*+$",
    re.IGNORECASE,
)


def legible(text: str) -> str:
    """With no control characters but tabs and line breaks."""
    if text.isprintable():
        return text
    return _CONTROLS.sub("\ufffd", _DIRECTION_CONTROLS.sub("", text.replace("\r\n", "\n")))


def one_line(text: str) -> str:
    return legible(" ".join(text.split()))


def isolated(text: str) -> str:
    """Right-to-left letters would otherwise draw the numbers beside them into their own run."""
    runs_backward = any(bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}" if runs_backward else text


def without_formula(text: str) -> str:
    return "'" + text if _FORMULA_START.match(text) or looks_guarded(text) else text


def guarded_as_text(text: str) -> str:
    """With an apostrophe before anything that would become a formula, a number or a date."""
    return "'" + text if _WOULD_CHANGE.match(text.lstrip("'")) else text


def looks_guarded(text: str) -> bool:
    """As '007 does, and '71 and 'Tis do not. Such a name gets a second apostrophe."""
    return text[:1] == "'" and bool(_WOULD_CHANGE.match(text.lstrip("'")))
