"""The cells of the prior, beside a chart of the leaders that moves with them."""

from math import isfinite
from typing import Any

import numpy as np

from bayesrank_gui.analysis.columns import rating_format
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import plural
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.saving.opening import PRIOR
from bayesrank_gui.report.formula.score import estimate_expression, in_sheet_units
from bayesrank_gui.report.workbook.cells import HEADING, fit_to_page, height_for, write_text
from bayesrank_gui.report.workbook.ranking_sheet import FIRST_PRIOR_ROW, RankingSheet

_LEADERS, _MOST_GROUPS_CHARTED = 10, 20
_WIDTHS = (34, 17, 17, 17)
_INPUT = {"bg_color": "#FFF4CC", "border": 1, "border_color": "#D9C77A"}


def write_prior(book: Any, ranking: RankingSheet) -> None:
    sheet, listing = book.add_worksheet(PRIOR), ranking.listing
    for column, width in enumerate(_WIDTHS):
        sheet.set_column(column, column, width)
    sheet.hide_gridlines(2)
    fit_to_page(sheet)
    rating = rating_format(listing.first.measure, listing.digits.usual).workbook
    row = _write_cells(book, sheet, ranking, rating) if ranking.has_prior else 0
    advice = (
        "Type in the yellow cells to try another starting assumption. " if ranking.has_prior else ""
    )
    sheet.set_row(row, height_for(advice + ranking.what_is_alive, sum(_WIDTHS)))
    wrapped = book.add_format({"text_wrap": True, "valign": "top", "font_color": "#5A6575"})
    sheet.merge_range(row, 0, row, len(_WIDTHS) - 1, "", wrapped)
    write_text(sheet, row, 0, advice + ranking.what_is_alive, wrapped)
    _write_leaders(book, sheet, ranking, row + 2, rating)


def _write_cells(book: Any, sheet: Any, ranking: RankingSheet, rating: str) -> int:
    """Gives the next free row."""
    listing, results = ranking.listing, ranking.listing.first
    units = results.terms.units
    titles = (
        "Starting assumption",
        f"Before any {units}, assume",
        f"Count that as this many {plural(results.terms.prior_unit)}",
    )
    sheet.set_row(0, 48)
    for column, title in enumerate(titles):
        align = "right" if column else "left"
        write_text(sheet, 0, column, title, book.add_format({**HEADING, "align": align}))
    mean, weight = (book.add_format({**_INPUT, "num_format": code}) for code in (rating, "General"))
    for row, group in enumerate(listing.groups, 1):
        prior = group.results.prior
        write_text(sheet, row, 0, "For all" if listing.group_title is None else group.label)
        sheet.write_number(row, 1, group.results.prior_mean / results.measure.sheet_unit, mean)
        sheet.write_number(row, 2, prior.weight, weight)
    return len(listing.groups) + 2


def _leaders(ranking: RankingSheet) -> tuple[str, Ints]:
    """And what to call them."""
    listing = ranking.listing
    items = ranking.items[listing.values("rank", ranking.items) > 0]
    if not listing.is_overview:
        return "The leaders", items[:_LEADERS]
    firsts = items[np.unique(listing.group_numbers(items), return_index=True)[1]]
    if len(firsts) <= _MOST_GROUPS_CHARTED:
        return "The leader of each group", firsts
    return f"The leaders of the first {_MOST_GROUPS_CHARTED} groups", firsts[:_MOST_GROUPS_CHARTED]


def _write_leaders(book: Any, sheet: Any, ranking: RankingSheet, top: int, rating: str) -> None:
    """They have formulas of their own, which still hold once the ranking has been sorted."""
    listing, (title, items) = ranking.listing, _leaders(ranking)
    number, keys = book.add_format({"num_format": rating}), (*ranking.inputs, "estimate")
    write_text(sheet, top, 0, title, book.add_format(HEADING))
    for column, key in enumerate(keys, 1):
        heading = book.add_format({**HEADING, "align": "right"})
        write_text(sheet, top, column, ranking.label(key), heading)
    priors = listing.group_numbers(items) + FIRST_PRIOR_ROW
    for row, (item, prior) in enumerate(zip(items.tolist(), priors, strict=True), top + 1):
        count, average, estimate = (listing.value(key, item) for key in keys)
        average, estimate = (x / listing.first.measure.sheet_unit for x in (average, estimate))
        write_text(sheet, row, 0, listing.names[item])
        sheet.write_number(row, 1, count)
        sheet.write_number(row, 2, average, number)
        cells = f"B{row + 1}", f"C{row + 1}", f"$B${prior}", f"$C${prior}"
        results = listing.groups[prior - FIRST_PRIOR_ROW].results
        if formula := in_sheet_units(estimate_expression, results, *cells):
            sheet.write_formula(row, 3, f"={formula}".replace(" ", ""), number, estimate)
        else:
            sheet.write_number(row, 3, estimate, number)
    chart = _chart(book, listing, f"{title}, by {listing.first.terms.adjusted}", rating)
    chart.add_series(
        {
            "categories": [PRIOR, top + 1, 0, top + len(items), 0],
            "values": [PRIOR, top + 1, 3, top + len(items), 3],
            "fill": {"color": "#1667B8"},
            "gap": 60,
            "data_labels": {"value": True, "num_format": rating},
        }
    )
    chart.set_size({"width": 620, "height": 120 + 26 * len(items)})
    sheet.insert_chart(0, len(_WIDTHS) + 1, chart)


def _chart(book: Any, listing: Listing, title: str, rating: str) -> Any:
    chart, results = book.add_chart({"type": "bar"}), listing.first
    chart.set_title({"name": title, "name_font": {"size": 12}})
    chart.set_legend({"none": True})
    chart.set_y_axis({"reverse": True, "label_position": "low"})
    # Bars start at the foot of the scale, or small gaps would look large.
    axis: dict[str, object] = {"major_gridlines": {"visible": False}, "num_format": rating}
    axis |= {"min": results.measure.low} if isfinite(results.measure.low) else {}
    if results.measure.is_bounded and not (results.is_rare and results.overall_average < 0.5):
        axis |= {
            "max": results.measure.high,
            "num_format": "0%" if results.measure.sign == "%" else "General",
        }
    chart.set_x_axis(axis)
    return chart
