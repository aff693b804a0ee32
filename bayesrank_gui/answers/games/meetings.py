"""Two sides against each other: what to expect, and who should meet next."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.adjustments.rivals import record_text
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, capitalised, listed, ordinal, percent_chance
from bayesrank_gui.answers.games.circles import is_divided

_IN_A_SENTENCE = 2


def why_incomparable(results: Results, first: int, second: int) -> list[str]:
    """Empty where the two can be compared."""
    rivalry = results.rivalry
    if not rivalry or rivalry.circle[first] == rivalry.circle[second]:
        return []
    met = "have barely met" if rivalry.circles.games_across else "never met"
    one, other = results.label(first), results.label(second)
    said = f"The table cannot tell whether {one} or {other} is better: their groups {met}."
    return [said, past_meetings(results, first, second)]


def next_meeting(results: Results, first: int, second: int) -> str:
    rivalry = results.rivalry
    assert rivalry
    chance = a_chance(rivalry.chance_of_winning(first, second))
    terms = ["with no edge for either"] if rivalry.edge else []
    terms += ["with a draw as half a win"] if rivalry.league.games.drawn.any() else []
    said = f"{results.label(first)} has {chance} of beating {results.label(second)} next time"
    return f"{said}, {listed(terms)}." if terms else f"{said}."


def past_meetings(results: Results, first: int, second: int) -> str:
    assert results.rivalry
    if not any(record := results.rivalry.record(first, second)):
        return "They have not met."
    return f"Against {results.label(second)}, {results.label(first)} has {record_text(record)}."


def purpose(results: Results) -> str:
    """Of the next games. It follows "To"."""
    if is_divided(results):
        return "link the groups"
    return "settle the cut" if results.asks_cut and results.top > 1 else "settle who is best"


def _pairs(results: Results, most: int | None = None) -> list[str]:
    pairs = results.next_pairs[:most].tolist()
    return [f"{results.label(one)} v {results.label(other)}" for one, other in pairs]


def next_games(results: Results) -> str:
    if not (pairs := _pairs(results, _IN_A_SENTENCE)):
        return ""
    return f"To {purpose(results)}, start with {listed(pairs)}."


def next_games_heading(results: Results) -> str:
    if len(results.next_pairs):
        terms = results.terms
        these = f"these {terms.units}" if len(results.next_pairs) > 1 else f"this {terms.unit}"
        return f"To {purpose(results)}, {these} would tell most."
    what = "The cut" if results.asks_cut else "First place"
    return f"{what} is clear, so no further {results.terms.unit} is needed to settle it."


def pair_rows(results: Results) -> list[tuple[str, str, str, str]]:
    """The two names, their ranks, the first's chance and the first's record."""
    rivalry, rows = results.rivalry, []
    assert rivalry
    for name, (one, other) in zip(_pairs(results), results.next_pairs.tolist(), strict=True):
        ranks = " v ".join(ordinal(results.value("rank", each)) for each in (one, other))
        is_known, record = rivalry.circle[one] == rivalry.circle[other], rivalry.record(one, other)
        chance = percent_chance(rivalry.chance_of_winning(one, other)) if is_known else "Unknown"
        rows.append((name, ranks, chance, record_text(record) if any(record) else "Not met"))
    return rows


def next_games_in_full(results: Results) -> Iterator[Fact]:
    if pairs := _pairs(results):
        said = f"to {purpose(results)}, these would tell most: {'; '.join(pairs)}."
        yield "Which pairs should meet next?", capitalised(said)
