"""The columns that a question or the user's own table adds to the ranking."""

from collections.abc import Iterator, Mapping
from math import isinf

import numpy as np

from bayesrank_gui.analysis.fields import Field, ResultColumn, Tone
from bayesrank_gui.analysis.formats import (
    CHANCE,
    ROW_NUMBER,
    TEXT,
    WHOLE,
    WORD,
    Format,
    amount_format,
)
from bayesrank_gui.analysis.funnel_data import FunnelData, looks_for_outliers
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.text.cut import PLACES, places
from bayesrank_gui.analysis.text.target import STANDINGS, target_name
from bayesrank_gui.analysis.text.value import best_value_meaning
from bayesrank_gui.analysis.text.words import percent_chance, roughly
from bayesrank_gui.core.arrays import Floats, Texts
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import blank_texts, texts

_EASILY_FOUND = 12  # Items, whose rows are all in view.
_LATER_KEYS = ("row", "filter", "why_moved", "fair_average", "effective_ratings")
_TO_TELL = Format(lambda more: "too near" if isinf(more) else roughly(more), "%.0f", WHOLE.workbook)
_TONES: dict[str, Tone] = {
    "Meets": "good",
    "Misses": "bad",
    "Unclear": "faint",
    "Safely in": "good",
    "Borderline": "warning",
    "Likely out": "faint",
    "Yes": "good",
}


def asked_columns(listing: Listing) -> Iterator[ResultColumn]:
    results, every = listing.first, np.arange(len(listing.names))
    if results.settings.top is not None and listing.longest_ranking > 1:
        place = places(listing.values("agreed_top", every))
        yield ResultColumn(
            "The cut",
            f"Safely in from a 90% chance of truly being among the best {results.top:,}, and "
            "likely out under 10%.",
            (Field("cut", worded(place, PLACES), WORD, place),),
            is_for_scripts=False,
            widest=max(PLACES.values(), key=len),
            tones=_TONES,
        )
    if results.target is not None:
        yield from _target_columns(listing, listing.values("standing", every))
    if listing.group_title is not None:
        labels = texts(group.label for group in listing.groups)
        field = Field("group", labels[listing.group_numbers(every)], TEXT)
        yield ResultColumn(listing.group_title, "The group.", (field,), is_idle=True)
    if results.against and results.weighs_value:
        marks = listing.is_best_value.astype(np.float64)
        yield ResultColumn(
            "Best value",
            best_value_meaning(results.against),
            (Field("best_value", worded(marks, {1: "yes"}), WORD, marks),),
            is_idle=not results.against.is_chosen and not _has_bargain(listing),
            is_for_scripts=results.against.is_chosen,
            tones=_TONES,
        )


def outcome_columns(listing: Listing) -> Iterator[ResultColumn]:
    """For counted bad outcomes: their number, and who has too many or few for it to be luck."""
    results, terms = listing.first, listing.first.terms
    if not terms.bad:
        return
    every = np.arange(len(listing.names))
    counts = (listing.values("ratings", every) * (1 - listing.values("average", every))).round()
    field, title = Field("bad_outcomes", counts, WHOLE), terms.outcomes[0]
    yield ResultColumn(
        title, "As your table counts them.", (field,), is_for_scripts=False, follows="ratings"
    )
    if not listing.is_overview and looks_for_outliers(results):
        data, sides = FunnelData(results), np.zeros(len(every))
        sides[results.rated] = (data.alarms == 2) * np.where(data.is_good, 1, -1)
        good, bad = ("high", "low") if results.settings.lower_is_better else ("low", "high")
        yield ResultColumn(
            "Out of line",
            f"The share of {terms.bad} is outside the funnel's outer limits.",
            (Field("out_of_line", worded(sides, {1: good, -1: bad}), WORD, sides),),
            is_idle=not sides.any(),
            is_for_scripts=False,
            tones={good.capitalize(): "good", bad.capitalize(): "bad"},
        )


def carried_columns(listing: Listing, taken: set[str]) -> Iterator[ResultColumn]:
    """`taken` holds the headers that files use already."""
    for each in listing.carried:
        key = unused_key(each.title, taken, "carried")
        form = TEXT if each.amounts is None else amount_format(each.currency)
        field = Field(key, each.cells, form, each.amounts)
        yield ResultColumn(each.title, f"{quoted(each.title)}, from your table.", (field,))
    if listing.source_rows is not None:
        yield ResultColumn(
            "Source row",
            "The number of its first row in your data.",
            (Field("row", listing.source_rows, ROW_NUMBER),),
            is_idle=not listing.is_row_asked and len(listing.names) <= _EASILY_FOUND,
            is_for_scripts=listing.is_row_asked,
        )
    if listing.filter_text:  # A bare table has no other place to say it.
        said = np.broadcast_to(texts([listing.filter_text]), len(listing.names))
        field = Field("filter", said, TEXT)
        yield ResultColumn("Filter", "", (field,), is_idle=True, is_for_scripts=False)


def _target_columns(listing: Listing, calls: Floats) -> Iterator[ResultColumn]:
    results, numbers = listing.first, listing.numbers
    target, units = target_name(results), results.terms.units
    yield ResultColumn(
        "Chance of meeting",
        f"The probability of truly meeting the target of {target}.",
        (Field("p_target", numbers["p_target"], CHANCE),),
        widest=percent_chance(1),
    )
    yield ResultColumn(
        "Against target",
        f"Meeting or missing {target} takes the whole likely range, and the average, on that side.",
        (Field("standing", worded(calls, STANDINGS), WORD, numbers["p_target"]),),
        detail=f"({target})",
        widest=WORD.show(max(STANDINGS.values(), key=len)),
        tones=_TONES,
    )
    yield ResultColumn(
        f"More {units} to tell",
        f"About how many more {units} at today's average would make an unclear one clear.",
        (Field("to_tell", numbers["to_tell"], _TO_TELL),),
        is_for_scripts=False,
        widest=_TO_TELL.show(np.inf),
    )


def _has_bargain(listing: Listing) -> bool:
    """Where all are the best for their price, or only the first is, the mark says nothing."""
    ranks = listing.values("rank", np.flatnonzero(listing.is_best_value))
    return bool((ranks > 1).any()) and len(ranks) < listing.ranked_count


def unused_key(title: str, taken: set[str], kind: str) -> str:
    """It is added to those that are taken."""
    while title in taken or title in _LATER_KEYS:
        title += f" ({kind})"
    taken.add(title)
    return title


def worded(codes: Floats, words: Mapping[int, str]) -> Texts:
    cells = blank_texts(len(codes))
    for code, word in words.items():
        cells[codes == code] = word
    return cells
