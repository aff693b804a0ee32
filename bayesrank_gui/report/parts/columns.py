"""The result columns. The window and every export show whatever `all_columns` declares."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil, log10
from operator import itemgetter

import numpy as np

from bayesrank_gui.analysis.columns import (
    CHANCE,
    ROW_NUMBER,
    TEXT,
    WHOLE,
    Field,
    Format,
    ResultColumn,
    amount_format,
    rating_format,
    unused_key,
    worded,
)
from bayesrank_gui.analysis.method_words import percentile_name, score_label
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, percent_chance
from bayesrank_gui.answers import answers_to, looks_past_leaders
from bayesrank_gui.answers.change.columns import MOVEMENTS
from bayesrank_gui.report.parts.adjusted_columns import (
    adjusted_columns,
    criterion_columns,
    explaining_column,
)
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import texts

_EASILY_FOUND = 12  # Items, whose rows are all in view.
_MIRRORED = {"low": "high", "high": "low"} | {
    key: key for key in ("average", "estimate", "score", "fair_average", "before", "after")
}
_GROUP_ORDER, _ADJUSTED_ORDER = 30, 60


def all_columns(listing: Listing) -> list[ResultColumn]:
    added = [(answer.file_order, answer.columns) for answer in answers_to(listing.first)]
    added += [(_GROUP_ORDER, _group_column), (_ADJUSTED_ORDER, adjusted_columns)]
    own = [*_rating_columns(listing), *_chance_columns(listing)]
    own += (each for _, of in sorted(added, key=itemgetter(0)) for each in of(listing))
    taken = {field.key for column in own for field in column.fields}
    return [*own, *criterion_columns(listing, taken), *_carried_columns(listing, taken)]


def workbook_columns(listing: Listing) -> list[ResultColumn]:
    """Beside the chance that a change is real, that of improving would only confuse."""
    columns = [column for column in all_columns(listing) if column.key != "p_improved"]
    return [*columns, *explaining_column(listing)]


def telling_columns(listing: Listing) -> list[ResultColumn]:
    """In the order of the files."""
    return [column for column in all_columns(listing) if not column.is_idle]


def shown_columns(listing: Listing) -> list[ResultColumn]:
    return list(_placed("", telling_columns(listing)))


def _placed(after: str, columns: list[ResultColumn]) -> Iterator[ResultColumn]:
    for column in (each for each in columns if each.follows == after):
        yield column
        yield from _placed(column.key, columns)


def script_fields(listing: Listing) -> list[Field]:
    fields = [
        field for each in all_columns(listing) if each.is_for_scripts for field in each.fields
    ]
    return _of_the_rest(fields) if listing.first.terms.is_mirrored else fields


def _of_the_rest(fields: list[Field]) -> list[Field]:
    """Programs rely on getting the share without a bad outcome."""
    values = {field.key: field.values for field in fields}
    every = np.arange(len(values["item"]))  # type: ignore[arg-type]

    def turned(field: Field) -> Field:
        if field.key == "movement":
            own = field.values[every]
            return replace(field, values=worded((own == "down") * 1.0 - (own == "up"), MOVEMENTS))
        if field.key not in _MIRRORED:
            return field
        return replace(field, values=(1 - values[_MIRRORED[field.key]][every]).round(14))

    return list(map(turned, fields))


def sorted_key(results: Results) -> str:
    return "score" if score_label(results) else "estimate"


def _fields(listing: Listing, style: Format, *keys: str) -> tuple[Field, ...]:
    return tuple(Field(key, listing.numbers[key], style) for key in keys)


def _rating_columns(listing: Listing) -> list[ResultColumn]:
    results, fields = listing.first, partial(_fields, listing)
    measure, digits = results.measure, listing.digits
    rating = rating_format(measure, digits.usual)
    level, full = f"{results.settings.level * 100:g}%", rating.show(measure.from_axis(1.0))
    guess = f"{capitalised(results.terms.guess)} (the posterior mean)."
    terms, has_formula = results.terms, results.formula and not listing.is_overview
    formula = f"\n{results.formula}" if has_formula else ""
    return [
        ResultColumn("Rank", "Equal scores share a rank.", fields(WHOLE, "rank")),
        ResultColumn(
            results.noun.capitalize(),
            "± marks a name whose raters are split." if measure.has_camps else "",
            (Field("item", listing.names, TEXT),),
        ),
        ResultColumn(
            terms.count_heading or capitalised(terms.units),
            f"The number of {terms.units} (n).",
            fields(_exposure_format(listing) if terms.per else WHOLE, "ratings"),
        ),
        *_events(listing),
        ResultColumn(
            terms.heading,
            f"{capitalised(terms.definition or 'the plain average')} (R).",
            fields(rating, "average"),
            widest=full,
        ),
        ResultColumn(
            capitalised(terms.adjusted),
            guess + formula if results.prior_decides else guess,
            fields(rating, "estimate"),
        ),
        ResultColumn(
            score_label(results) or "Score",
            _score_tip(results, formula),
            fields(rating, "score"),
            is_idle=score_label(results) is None,
        ),
        ResultColumn(
            f"Likely range ({level})",
            f"The credible interval: there is a {level} chance that the true {terms.rating} is "
            "in it.",
            fields(rating, "low", "high"),
            dash=" – ",
            widest=f"{full[1:]} – {full}",
        ),
    ]


def _exposure_format(listing: Listing) -> Format:
    """With the decimals that a small one needs."""
    amounts = listing.values("ratings", listing.order)
    small = np.quantile(amounts[amounts > 0], 0.1)
    is_whole = np.allclose(amounts, amounts.round(), rtol=1e-9, atol=0)
    decimals = 0 if is_whole else min(max(ceil(1.5 - log10(small)), 0), 6)
    return Format(f"{{:,.{decimals}f}}".format, "%.12g", f"#,##0.{'0' * decimals}".rstrip("."))


def _events(listing: Listing) -> Iterator[ResultColumn]:
    if (terms := listing.first.terms).events:
        every = np.arange(len(listing.names))
        counts = (listing.values("ratings", every) * listing.values("average", every)).round()
        field = Field("bad_outcomes", counts, WHOLE)
        yield ResultColumn(
            terms.outcomes[1], "How many there were.", (field,), is_for_scripts=False
        )


def _chance_columns(listing: Listing) -> list[ResultColumn]:
    """What was asked, and any criteria, take the room of the chances that matter less."""
    results, fields, ranked = listing.first, partial(_fields, listing), listing.longest_ranking
    tops = sorted({group.results.top for group in listing.groups})
    top, is_cut = " or ".join(map(str, tops)), results.settings.top is not None
    level = f"{results.settings.level * 100:g}%"
    is_busy = looks_past_leaders(results)
    has_criteria = bool(results.criteria)
    return [
        ResultColumn(
            "Likely rank",
            f"There is a {level} chance that the true rank is among these.",
            fields(WHOLE, "rank_low", "rank_high"),
            is_idle=ranked < 2 or is_busy or has_criteria,
            widest=f"{ranked:,}–{ranked:,}",
        ),
        ResultColumn(
            "Chance of best",
            "The chance of truly being the best.",
            fields(CHANCE, "p_best"),
            is_idle=ranked < 2 or ((is_busy or (has_criteria and is_cut)) and tops != [1]),
            widest=percent_chance(1),
        ),
        ResultColumn(
            f"Chance of top {top}",
            f"The chance of truly being among the best {top}.",
            fields(CHANCE, "p_top"),
            is_idle=not 1 < tops[0] < ranked
            or (not is_cut and (is_busy or has_criteria or listing.is_overview)),
            widest=percent_chance(1),
        ),
    ]


def _score_tip(results: Results, formula: str) -> str:
    if results.settings.percentile is not None:
        return f"What the list is sorted by: the {percentile_name(results)} of the posterior."
    return f"What the list is sorted by.{formula}"


def _carried_columns(listing: Listing, taken: set[str]) -> Iterator[ResultColumn]:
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


def _group_column(listing: Listing) -> Iterator[ResultColumn]:
    if listing.group_title is not None:
        labels = texts(group.label for group in listing.groups)
        field = Field("group", labels[listing.group_numbers(np.arange(len(listing.names)))], TEXT)
        yield ResultColumn(listing.group_title, "The group.", (field,), is_idle=True)
