"""The columns of two periods, and of an update."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isinf

import numpy as np

from bayesrank_gui.analysis.columns import (
    CHANCE,
    WHOLE,
    WORD,
    Field,
    Format,
    ResultColumn,
    rating_format,
    worded,
)
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.since_update import Since
from bayesrank_gui.analysis.words import percent_chance
from bayesrank_gui.answers.change.update import earlier_table
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.dated.change import Change

MOVEMENTS = {1: "up", -1: "down"}
_EARLIER_RANK = Format(lambda r: "new" if isinf(r) else WHOLE.show(r), "%.0f", WHOLE.workbook)


def _of_change(listing: Listing, pick: Callable[[Change], Floats]) -> Floats:
    def of(results: Results) -> Floats:
        assert results.change
        return pick(results.change)

    return listing.joined(of)


def _update_columns(listing: Listing) -> Iterator[ResultColumn]:
    def joined(pick: Callable[[Since], Floats]) -> Floats:
        def of(results: Results) -> Floats:
            assert results.since
            return pick(results.since)

        return listing.joined(of)

    units, earlier = listing.first.terms.units, earlier_table(listing)
    ranks = joined(lambda since: np.where(since.is_new, np.inf, since.rank_before))
    yield ResultColumn(
        "Earlier rank",
        f"Its rank in {earlier}, by the choices that are now in force.",
        (Field("rank_before", ranks, _EARLIER_RANK),),
        follows="item",
    )
    yield ResultColumn(
        f"Added {units}",
        f"How many more {units} it has than in {earlier}. A real change is judged by these.",
        (Field("added_ratings", joined(lambda since: since.states.added), WHOLE),),
        is_for_scripts=False,
        is_idle=True,
    )


def _period_columns(listing: Listing, split: str) -> Iterator[ResultColumn]:
    joined = partial(_of_change, listing)
    results = listing.first
    rating = rating_format(results.measure, listing.digits.usual)
    average = "fair average" if results.adjustments.judged else results.terms.average
    for label, tip, values in (
        ("Before", f"The {average} before {split}.", joined(lambda change: change.before)),
        ("After", f"The {average} from {split} on.", joined(lambda change: change.after)),
    ):
        field = Field(label.lower(), values, rating)
        detail = split if label == "Before" else f"(from {split} on)"
        yield ResultColumn(
            label, tip, (field,), detail=detail, widest=rating.show(results.measure.from_axis(1.0))
        )


def _change_columns(listing: Listing) -> Iterator[ResultColumn]:
    """After an update they are beside the point until something has changed."""
    joined, results = partial(_of_change, listing), listing.first
    is_aside = not results.periods
    improved = joined(lambda change: change.p_improved)
    yield ResultColumn("Chance of improving", "", (Field("p_improved", improved, CHANCE),), True)
    changed = np.maximum(improved, joined(lambda change: change.p_worsened))
    yield ResultColumn(
        "Chance it is real",
        "The chance of having truly risen or fallen, beyond any shift of the whole list.",
        (Field("p_changed", changed, CHANCE),),
        is_idle=is_aside,
        is_for_scripts=False,
        widest=percent_chance(1),
    )
    good, bad = ("down", "up") if results.settings.lower_is_better else ("up", "down")
    shown = {good: "Better", bad: "Worse", "": ""}
    movement = worded(joined(lambda change: change.movement.astype(np.float64)), MOVEMENTS)
    marked_first = np.where(movement != "", changed, 0)
    yield ResultColumn(
        "Real change",
        "Marked from a 90% chance of having truly moved that way. Noise is left unmarked.",
        (
            Field(
                "movement",
                movement,
                Format(shown.__getitem__, None, WORD.workbook, is_word=True),
                marked_first,
            ),
        ),
        is_idle=is_aside and not marked_first.any(),
        follows="rank_before" if is_aside else "",
        tones={"Better": "good", "Worse": "bad"},
    )


def change_columns(listing: Listing) -> Iterator[ResultColumn]:
    if periods := listing.first.periods:
        yield from _period_columns(listing, periods.name)
    if listing.first.since:
        yield from _update_columns(listing)
    yield from _change_columns(listing)
