"""Keeps a name as text when a spreadsheet reads it from a CSV file or the clipboard."""

import re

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


def without_formula(text: str) -> str:
    return "'" + text if _FORMULA_START.match(text) or looks_guarded(text) else text


def guarded_as_text(text: str) -> str:
    """With an apostrophe before anything that would become a formula, a number or a date."""
    return "'" + text if _WOULD_CHANGE.match(text.lstrip("'")) else text


def looks_guarded(text: str) -> bool:
    """As '007 does, and '71 and 'Tis do not. Such a name gets a second apostrophe."""
    return text[:1] == "'" and bool(_WOULD_CHANGE.match(text.lstrip("'")))
