"""Small pieces of English that the sentences share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from os.path import commonprefix

from numpy import format_float_positional

from bayesrank_gui.tables.display import isolated, one_line

_SPELLED = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
_LONGEST_NAME, _LONG_WORD = 48, 10


def plural(noun: str) -> str:
    if noun.endswith(("ch", "sh", "s")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("y") and noun[-2:-1] not in "aeou" else noun + "s"


def counted(count: float, noun: str) -> str:
    """ "1 rating", "2,535 ratings"."""
    return f"{count:,.0f} {noun if round(count) == 1 else plural(noun)}"


def figure(amount: float) -> str:
    """An amount that need not be whole: "0.604", "70.7", "1,250"."""
    return (
        f"{amount:,.0f}"
        if amount >= 99.95
        else format_float_positional(amount, 3, fractional=False, trim="-")
    )


def is_or_are(count: int) -> str:
    return "is" if count == 1 else "are"


def spelled(count: int) -> str:
    return _SPELLED[count] if count < len(_SPELLED) else f"{count:,}"


def ordinal(rank: float) -> str:
    number = int(rank)
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{'th' if 11 <= number % 100 <= 13 else ending}"


def listed(parts: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {joint} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def first_few(named: Sequence[str], total: int) -> str:
    """ "A, B and three more"."""
    rest = total - len(named)
    return listed([*named, f"{spelled(rest)} more"] if rest else named)


def roughly(number: float) -> str:
    """Two significant digits."""
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:g}"


def percent_chance(chance: float) -> str:
    """Never 0% or 100%: the numbers behind it are not that sure."""
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def a_chance(chance: float) -> str:
    """ "a 45% chance", "an 80% chance", "less than a 1% chance"."""
    shown = percent_chance(chance)
    hedge = {"<": "less than ", ">": "more than "}.get(shown[0], "")
    shown = shown.lstrip("<>")
    article = "an" if shown[0] == "8" or shown in ("11%", "18%") else "a"
    return f"{hedge}{article} {shown} chance"


def odds(chance: float) -> str:
    """For a chance of at least a half: "about a 7 in 10 chance"."""
    if chance >= 0.93:
        return a_chance(chance)
    tenths = round(chance * 10)
    if tenths == 5:
        return "about an even chance"
    return f"about {'an' if tenths == 8 else 'a'} {tenths} in 10 chance"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def shortened(text: str, most: int) -> str:
    start = one_line(text[:most])
    return start if len(text) <= most else f"{start}…"


class LongNames:
    """A list's names by how they start, worked out when a long one is first cut."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = names

    @cached_property
    def _by_start(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for name in self._names:
            if len(name) > _LONGEST_NAME:
                line = one_line(name)
                found[_start_of(line)].add(line)
        return found

    def telling_part(self, name: str) -> str:
        """From the word at which it parts from the others that start alike. Empty if none does."""
        if not (others := self._by_start.get(_start_of(name), set()) - {name}):
            return ""
        shared = max(len(commonprefix([name, other])) for other in others)  # noqa: RUF071
        word = name.rfind(" ", 0, shared) + 1
        return shortened(name[max(word, shared - _LONG_WORD) :], _LONGEST_NAME // 2)


def short_name(name: str, among: LongNames | None = None) -> str:
    """A name that fits in a sentence, and cannot turn the sentence from right to left."""
    name = one_line(name)
    if len(name) > _LONGEST_NAME:
        name = f"{_start_of(name)}…{among.telling_part(name) if among else ''}"
    return isolated(name)


def _start_of(name: str) -> str:
    words = name[: _LONGEST_NAME + 1].rpartition(" ")[0]
    start = words if len(words) >= _LONGEST_NAME - _LONG_WORD else name[:_LONGEST_NAME]
    return start.rstrip(" ,;:-–(")
