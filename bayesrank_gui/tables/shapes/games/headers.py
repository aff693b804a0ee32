"""What the headers of a table of games say about which side is which."""

from collections.abc import Sequence

from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.vocabulary import tokens


def telling_words(titles: Sequence[str]) -> tuple[set[str], set[str]]:
    """Of two headers, the words that each has and the other lacks."""
    left, right = (set(tokens(title)) for title in titles)
    return left - right, right - left


def _ground(words: set[str]) -> int:
    return bool(words & result_words("home")) - bool(words & result_words("away"))


def names_a_home(sides: Sequence[str]) -> bool:
    left, right = telling_words(sides)
    return _ground(left) != _ground(right)


def right_comes_first(sides: Sequence[str]) -> bool:
    """As where the visitors are listed before the home side, or black before white."""
    left, right = telling_words(sides)
    return _ground(right) > _ground(left) or ("black" in left and "white" in right)


def side_named_by(title: str, sides: Sequence[str]) -> int | None:
    """0 or 1 for a header such as "home_win" or "score2", which is about one of these sides."""
    said, telling = set(tokens(title)), telling_words(sides)
    named = [index for index, words in enumerate(telling) if said & words]
    if len(named) == 1:
        return named[0]
    if ground := _ground(said):
        return int((ground > 0) == right_comes_first(sides))
    return None


def names_the_loser(title: str, sides: Sequence[str]) -> bool:
    """As "Loser" and "home_lost" do. Any other word may change that, as in "WINorLOSS"."""
    said = set(tokens(title)).difference(*map(tokens, sides), result_words("of_a_name"))
    return bool(said) and said <= result_words("lost")


def are_crossed(scores: Sequence[str], sides: Sequence[str], *, is_own: bool) -> bool:
    """Whether the first of two columns of scores is plainly the right side's.

    With `is_own`, the left side is the row's own, and the right one its opponent.
    """
    first, second = telling_words(scores)
    if is_own:
        theirs = result_words("against") | result_words("lost") | telling_words(sides)[1]
        return bool(first & theirs) and not second & theirs
    named = [side_named_by(" ".join(sorted(words)), sides) for words in (first, second)]
    return named in ([1, 0], [1, None], [None, 0])
