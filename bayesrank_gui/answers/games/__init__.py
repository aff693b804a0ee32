"""What a ranking from games adds to any question."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bayesrank_gui.analysis.columns import WHOLE, Field, Format, ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers.base import Answer, Verdict
from bayesrank_gui.answers.games import circles
from bayesrank_gui.answers.games.meetings import next_games, next_games_in_full
from bayesrank_gui.core.arrays import Floats

_LOG_ODDS = Format("{:z.2f}".format, "%.10g", "0.00")


def _results(kind: int, results: Results) -> Floats:
    assert results.rivalry
    return np.asarray(results.rivalry.results[kind])


def _strength(results: Results) -> Floats:
    assert results.rivalry
    return results.rivalry.strength


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    yield ResultColumn(
        "Strength",
        "In log odds. The gap between two is about the log odds that one beats the other.",
        (Field("strength", listing.joined(_strength), _LOG_ODDS),),
        is_idle=True,
    )
    for kind, key in enumerate(("wins", "draws", "losses")):
        counts = listing.joined(partial(_results, kind))
        yield ResultColumn(
            key.capitalize(),
            f"The number of {key}.",
            (Field(key, counts, WHOLE),),
            is_idle=key == "draws" and not np.nansum(counts),
            follows="ratings",
        )
    yield from circles.columns(listing)


def _verdict(listing: Listing) -> Verdict | None:
    if len(listing.groups) > 1:
        return None
    return circles.divided_verdict(listing.first, next_games(listing.first))


def _aside(listing: Listing) -> str:
    return "" if listing.is_overview else next_games(listing.first)


def _brief(results: Results) -> str:
    return "Not all are linked by games" if circles.is_divided(results) else ""


ANSWER = Answer(
    applies=lambda results: results.rivalry is not None,
    verdict=_verdict,
    warning=lambda listing: "" if listing.is_overview else circles.warning(listing.first),
    aside=_aside,
    notes=circles.notes,
    brief=_brief,
    rank_remark=circles.remark,
    next_steps=next_games_in_full,
    columns=_columns,
    line=circles.line,
    file_order=70,
)
