"""Whether the installed fonts can write a report's names. Any thread, once there is an app."""

import unicodedata
from collections.abc import Iterable

from PySide6.QtGui import QFontMetricsF

from bayesrank_gui.analysis.words import first_few, short_name
from bayesrank_gui.render.theme import paper_font
from bayesrank_gui.tables.problems import quoted

_MOST_NAMED = 3


def font_warning(names: Iterable[str]) -> str:
    """Empty where every letter is in some font. Qt draws any other as a box, and says nothing."""
    foreign = [name for name in dict.fromkeys(names) if not name.isascii()]
    metrics = QFontMetricsF(paper_font(11))
    lacking = {
        letter
        for letter in set("".join(foreign))
        if _leaves_ink(letter) and not metrics.inFontUcs4(ord(letter))
    }
    spoiled = [name for name in foreign if not lacking.isdisjoint(name)]
    if not spoiled:
        return ""
    named = first_few([quoted(short_name(name)) for name in spoiled[:_MOST_NAMED]], len(spoiled))
    return (
        f"No font on this computer has all the letters of {named}, so the PDF shows boxes. "
        "Install a font for that script, such as one of the Noto fonts, and export again."
    )


def _leaves_ink(letter: str) -> bool:
    """Spaces, controls, joiners and variation selectors need no shape of their own."""
    kind = unicodedata.category(letter)
    is_selector = "VARIATION SELECTOR" in unicodedata.name(letter, "")
    return not (is_selector or kind.startswith("Z") or kind in ("Cc", "Cf"))
