"""Users' text as it may stand among other words, in a label, a drawing or a terminal."""

import re
from unicodedata import bidirectional

# Embeddings, overrides and isolates reach past the text that holds them, and turn 91% into %19.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# What XML forbids, and what a terminal would obey.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LEFT_TO_RIGHT = "\u200e"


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
