"""Sentences about games: whom each side met, and the edge of the first side."""

from collections.abc import Iterator

import scipy

from bayesrank_gui.analysis.adjustments.base import Adjustment, Fact
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, counted, listed
from bayesrank_gui.core.games import Record

UNEVEN_FROM, _FAR_FROM = 0.15, 0.6  # In log odds, or about 4 and 15 points in an even game.


def record_text(record: Record) -> str:
    """ "3 wins, 1 draw and 2 losses"."""
    kinds = zip(record, ("win", "draw", "loss"), strict=True)
    return listed([counted(count, kind) for count, kind in kinds if count or kind != "draw"])


def _opposition(results: Results, item: int) -> str:
    """Follows "against"."""
    assert results.rivalry
    schedule = results.rivalry.schedule[item]
    if abs(schedule) < UNEVEN_FROM:
        return "opponents of typical strength"
    stem = "strong" if schedule > 0 else "weak"
    if schedule in results.rivalry.schedule_ends:
        return f"the {stem}est opponents"
    return f"{'far ' if abs(schedule) > _FAR_FROM else ''}{stem}er opponents than is typical"


def edge_text(results: Results) -> str:
    """Empty where there is no edge."""
    if not (results.rivalry and (edge := results.rivalry.edge)):
        return ""
    share, side = scipy.special.expit(abs(edge)), results.terms.sides[edge < 0]
    return f"{capitalised(side)} wins {share:.0%} between equals, which is allowed for."


def _facts(results: Results) -> Iterator[Fact]:
    if not (rivalry := results.rivalry):
        return
    model = "Bradley-Terry: the log odds of a win are the gap between the two strengths"
    yield "Model", f"{model}. A draw is half a win."
    if rivalry.edge:
        yield "First side’s edge", f"{rivalry.edge:.4g}, added to the log odds where it applies."
    elif rivalry.has_first_side:
        why = "as chosen" if results.settings.home is False else "as the table shows none"
        yield "First side’s edge", f"None, {why}."
    yield "Spread of strengths", f"A standard deviation of {rivalry.league.spread:.4g} in log odds."
    if (phi := rivalry.league.fit.phi) < 1:
        yield "Draws (φ)", f"They leave a result {phi:.3g} of the variance of a win or a loss."


def _reason(results: Results, item: int) -> str:
    if not results.rivalry:
        return ""
    won = results.value("average", item)
    share = results.digits.short(won) if won else "none"
    games = results.terms.count(results.value("ratings", item))
    return f"{results.label(item)} won {share} of {games}, against {_opposition(results, item)}."


ADJUSTMENT = Adjustment(lambda listing: edge_text(listing.first), _facts, _reason)
