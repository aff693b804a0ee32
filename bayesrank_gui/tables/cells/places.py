"""One cell as a finishing place."""

import re
from math import nan
from unicodedata import normalize

from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.vocabulary import fold

_ENDING = r"(?:st|nd|rd|th|er|re|e|eme|o|a|°|位|위|\.)"
_PLACE = re.compile(
    rf"(?:=|t-?|p|#|no\.?|第|rank|place|platz)? ?(\d{{1,6}}(?:[.,]50*|\.0+)?)\.?{_ENDING}?"
    rf"(?: ?[-–] ?(\d{{1,6}}){_ENDING}?)? ?(?:=|t|\*|名|place|platz|choice|\(\D*\))?"
)
_SPELLED = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def read_place(text: str) -> float:
    """From "1st", "2.", "=3" or "T4". Those who share "5-6" have 5.5. NaN for anything else."""
    plain = fold(normalize("NFKC", text[:40]))
    if (word := plain.removesuffix(" place").removesuffix(" choice")) in _SPELLED:
        return _SPELLED.index(word) + 1.0
    if not (found := _PLACE.fullmatch(plain)):
        return nan
    first = float(found[1].replace(",", "."))
    last = float(found[2] or first)
    return (first + last) / 2 if 1 <= first <= last else nan


def says_unplaced(text: str) -> bool:
    """As "DNF" and "DQ" do. A blank says nothing."""
    is_listed = fold(text).replace(".", "") in result_words("unplaced")
    return is_listed or read_cell(text).state is State.NO_ANSWER
