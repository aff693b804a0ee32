"""The columns that raters, age, criteria, two periods and an update add to the ranking."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isinf

import numpy as np

from bayesrank_gui.analysis.added_columns import unused_key, worded
from bayesrank_gui.analysis.fields import Field, ResultColumn
from bayesrank_gui.analysis.formats import CHANCE, TEXT, WHOLE, WORD, Format, rating_format
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.since_update import Since
from bayesrank_gui.analysis.text.criteria import APART, share_text
from bayesrank_gui.analysis.text.raters import move_text
from bayesrank_gui.analysis.text.update import earlier_table
from bayesrank_gui.analysis.text.words import percent_chance, plural, roughly
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.dated.change import Change
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import blank_texts

_EFFECTIVE = Format(
    lambda n: "<0.1" if n < 0.1 else roughly(n) if n < 10 else f"{n:,.0f}", "%.10g", "#,##0.0"
)
_EARLIER_RANK = Format(lambda r: "new" if isinf(r) else WHOLE.show(r), "%.0f", WHOLE.workbook)
MOST_EXPLAINED = 1000  # The first so many of each ranking.


def fair_columns(listing: Listing, taken: set[str]) -> Iterator[ResultColumn]:
    """`taken` holds the headers that files use already."""
    fairness = listing.first.fairness
    if fairness.is_asked:
        yield from _adjusted_columns(listing)
    if fairness.periods:
        yield from _period_columns(listing, fairness.periods.name)
    if listing.first.since:
        yield from _update_columns(listing)
    if listing.first.change:
        yield from _change_columns(listing)
    for index, criterion in enumerate(fairness.criteria):
        values = _estimates(listing, index)
        tip = f"The adjusted rating for {quoted(criterion.name)} alone"
        if criterion.share is not None:
            tip += f", which is {share_text(criterion.share)} of the total. "
            tip += APART.removesuffix(".")
        if criterion.is_reversed:
            tip += (
                f". {'High' if listing.first.settings.lower_is_better else 'Low'} is better on it"
            )
        style = rating_format(criterion.scale, criterion.scale.decimals)
        field = Field(unused_key(criterion.name, taken, "criterion"), values, style)
        yield ResultColumn(
            f"{criterion.label} (reversed)" if criterion.is_reversed else criterion.label,
            f"{tip}.",
            (field,),
            follows="low",
            widest=style.show(criterion.scale.high),
        )


def _estimates(listing: Listing, index: int) -> Floats:
    is_known = all(g.results.fairness.criteria[index].alone.is_worked_out for g in listing.groups)
    if listing.defers_criteria and not is_known:
        return np.full(len(listing.names), np.nan)
    return listing.joined(lambda results: results.fairness.criteria[index].estimate)


def explaining_column(listing: Listing) -> Iterator[ResultColumn]:
    """For files that people read. It takes a moment to write."""
    if not (fairness := listing.first.fairness).judged:
        return
    said = blank_texts(len(listing.names))
    for group in listing.groups:
        for item in group.results.ranked[:MOST_EXPLAINED].tolist():
            said[group.start + item] = move_text(group.results, item)
    label = f"Allowing for the {plural(fairness.rater_noun)}"
    yield ResultColumn(label, "", (Field("why_moved", said, TEXT),), True, is_for_scripts=False)


def _adjusted_columns(listing: Listing) -> Iterator[ResultColumn]:
    results, numbers = listing.first, listing.numbers
    fairness, units = results.fairness, results.terms.units
    rating = rating_format(results.measure, listing.digits.usual)
    steps = [f"as the typical {fairness.rater_noun} would have given it"] if fairness.judged else []
    steps += [f"with recent {units} counting more"] if fairness.fades else []
    if fairness.discounts_repeats:
        steps.append(f"with no {fairness.rater_noun} counting as several")
    yield ResultColumn(
        "Recent average" if fairness.fades and not fairness.judged else "Fair average",
        f"The average {', and '.join(steps) or 'as it is'}. The method starts from this.",
        (Field("fair_average", numbers["fair_average"], rating),),
        is_idle=not steps or not _moves_any(listing),
        follows="average",
        widest=rating.show(results.measure.high),
    )
    yield ResultColumn(
        "Counts as",
        f"The effective number of {units}: how many fresh, separate ones would say as much.",
        (Field("effective_ratings", numbers["effective_ratings"], _EFFECTIVE),),
        is_idle=not (fairness.fades or _discounts_much(listing)),
        follows="fair_average",
    )


def _discounts_much(listing: Listing) -> bool:
    if not listing.first.fairness.discounts:
        return False
    given, worth = (listing.values(key, listing.order) for key in ("ratings", "effective_ratings"))
    return bool((worth < given / 2).any())


def _moves_any(listing: Listing) -> bool:
    """Where every judge rates every entry, their harshness cancels."""
    plain, fair = (listing.values(key, listing.order) for key in ("average", "fair_average"))
    return not np.allclose(plain, fair, rtol=0, atol=1e-9, equal_nan=True)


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
    average = "fair average" if results.fairness.judged else results.terms.named("average")
    for label, tip, values in (
        ("Before", f"The {average} before {split}.", joined(lambda change: change.before)),
        ("After", f"The {average} from {split} on.", joined(lambda change: change.after)),
    ):
        field = Field(label.lower(), values, rating)
        detail = split if label == "Before" else f"(from {split} on)"
        yield ResultColumn(
            label, tip, (field,), detail=detail, widest=rating.show(results.measure.high)
        )


def _change_columns(listing: Listing) -> Iterator[ResultColumn]:
    """After an update they are beside the point until something has changed."""
    joined, results = partial(_of_change, listing), listing.first
    is_aside = not results.fairness.periods
    improved = joined(lambda change: change.p_improved)
    yield ResultColumn("Chance of improving", "", (Field("p_improved", improved, CHANCE),), True)
    changed = np.maximum(improved, joined(lambda change: change.p_worsened))
    yield ResultColumn(
        "Chance it is real",
        "The probability of having truly risen, or fallen, beyond any shift of the whole list. "
        "Most do not move, so it takes more than a difference that luck would often give.",
        (Field("p_changed", changed, CHANCE),),
        is_idle=is_aside,
        is_for_scripts=False,
        widest=percent_chance(1),
    )
    good, bad = ("down", "up") if results.settings.lower_is_better else ("up", "down")
    shown = {good: "Better", bad: "Worse", "": ""}
    movement = worded(
        joined(lambda change: change.movement.astype(np.float64)), {1: "up", -1: "down"}
    )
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
