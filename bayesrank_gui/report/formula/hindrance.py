"""Why no formula on the table's own columns would give the ranking's scores."""

import re

import numpy as np

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import plural
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body

_SHEET_NUMBER = re.compile(r"\s*[-+]?[\d.,' \xa0\u202f]+(?:[eE][-+]?\d+)? ?%?\s*")


def hindrance(analysis: Analysis, results: Results, body: Body) -> str:
    """Empty where there is nothing in the way."""
    layout, whole, fairness = body.layout, analysis.narrowed.whole, results.fairness
    if results.ratings.plain:
        what = f"Harsh {plural(fairness.rater_noun)}" if fairness.judged else "The ratings’ dates"
        return f"{what} are allowed for, which no formula on your own rows can do."
    if (whole.criteria and not whole.criteria.beside) or Role.CRITERION_NAME in layout.roles:
        return "Criteria are combined, which no short formula on your own rows can do."
    if layout.packing or layout.shape in (Shape.SUMMARY, Shape.SURVEY):
        return "Your table has no column of plain numbers for each part of the formula."
    if layout.names_carry_down or (layout.pools_rows and layout.shape is not Shape.REVIEWS):
        return "Several of your rows make up one item."
    if layout.shape is not Shape.LEVELS and (layout.answers or layout.no_answers):
        return "Your table has words or codes where a formula needs ratings."
    is_some = analysis.narrowed.passes is not None or body.sheet.marks[layout.body_start :].any()
    if len(whole.problems) and layout.shape is Shape.PANEL:
        return "A formula on your own rows would count the cells that cannot be used."
    if layout.shape is Shape.REVIEWS and (is_some or len(whole.problems)):
        return "A formula on your own rows would count those that are filtered or left out."
    return _written_number(body)


def _written_number(body: Body) -> str:
    """A sheet takes 73k for text, and a database for 73."""
    for column in (*body.layout.rated_columns, *body.layout.columns(Role.COUNT)):
        codes, distinct = body.sheet.columns[column].distinct
        used = np.unique(codes[body.rows[body.numbers(column).are(State.NUMBER)]])
        if odd := next((text for text in distinct[used] if not _SHEET_NUMBER.fullmatch(text)), ""):
            return f"{quoted(body.titles[column])} has cells such as {quoted(odd)}, which are text."
    return ""
