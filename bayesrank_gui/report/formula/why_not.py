"""Why no formula on the table's own columns gave the ranking's scores."""

from bayesrank_gui.analysis.adjustments import phrases_in
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.report.formula.sums import name_column, number_columns
from bayesrank_gui.report.formula.trying import passes_for_number
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.shapes.body import Body


def why_not(analysis: Analysis, results: Results, body: Body, wrong_rows: Ints) -> str:
    """`wrong_rows` are those of the most careful formula, if there was any to try."""
    layout, whole = body.layout, analysis.narrowed.whole
    if made := phrases_in(results):
        return f"{made[0].subject} are allowed for, which no formula on your own rows can do."
    if len(whole.copies) and not layout.counts_copies:
        return "A formula on your own rows would count the copies among them."
    if whole.criteria and (not whole.criteria.beside or layout.naming_column is not None):
        return "Criteria are combined, which no short formula on your own rows can do."
    if not len(wrong_rows):
        return "Your table has no column of plain numbers for each part of the formula."
    for column in number_columns(body):
        cells = body.sheet.columns[column]
        odd = body.rows[
            body.numbers(column).are(State.NUMBER) & ~cells.cached(passes_for_number)[body.rows]
        ]
        if len(odd):
            example = quoted(cells.cell(odd[0]))
            return f"{quoted(body.titles[column])} has cells such as {example}, which are text."
    is_some = analysis.narrowed.passes is not None or body.sheet.marks[layout.body_start :].any()
    if is_some and name_column(body) is not None:
        return "A formula on your own rows would count those that are filtered or left out."
    item, row = analysis.reading.item_of_row[wrong_rows[0]], int(wrong_rows[0])
    if item < 0:
        return (
            f"A formula would give a score to line {row + 1:,} of the sheet, which cannot be used."
        )
    name = quoted(analysis.reading.names[item])
    return f"A formula on your own rows would give {name} another score."
